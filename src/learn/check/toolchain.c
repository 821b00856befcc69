#include "toolchain.h"

#include "learn/advice/explain.h"
#include "learn/advice/scope.h"
#include "learn/base/fail.h"
#include "learn/base/file.h"
#include "learn/course/kit.h"
#include "make.h"

#include <string.h>
#include <unistd.h>

enum { TOOL_SECONDS = 120, TOOL_CPU_SECONDS = 20, COMPILER_MEGABYTES = 2048 };

static Strings build_setting(Build build, const char *key) {
    const char *value = kit_setting(format("%s.%s", build.name, key), NULL);
    if (value == NULL) fail("configure set up no build called '%s'", build.name);
    return split_words(value);
}

bool has_build(Build build) {
    return kit_setting(format("%s.target", build.name), NULL) != NULL;
}

// The archives to try, from the smallest to the whole kit; or the whole kit alone, once it is
// built.
static Strings archives_of(Build build) {
    const Strings archives = build_setting(build, "target");
    const char *whole = archives.items[archives.count - 1];
    return is_up_to_date(whole) ? STRINGS(whole) : archives;
}

void prepare_archives(Build build) {
    bring_up_to_date(archives_of(build).items[0]);
}

Outcome run_in(BuildDir dir, Command command) {
    push_all(&command.environment, tidy_environment(dir.folder));
    return process_capture(dir.confine != NULL ? dir.confine(command, dir.folder) : command);
}

static Command tool(const char *key, Strings arguments) {
    Strings words = split_words(kit_setting(key, key));
    push_all(&words, arguments);
    return (Command){.words = words,
                     .folder = kit_build_folder(),
                     .seconds = TOOL_SECONDS,
                     .cpu_seconds = TOOL_CPU_SECONDS};
}

static Outcome compile(BuildDir dir, const char *source, const char *output, Strings flags) {
    Strings arguments = build_setting(dir.build, "cflags");
    // A blank function uses none of its parameters, and a state machine falls through by design.
    push_all(&arguments, STRINGS("-Wno-unused-parameter", "-Wno-implicit-fallthrough"));
    push_all(&arguments, flags);
    push_all(&arguments, STRINGS("-pipe", source, "-o", output));
    PUSH(&arguments, dir.build.werror ? "-Werror" : "-Wno-error"); // $CC may have one
    Command compiler = tool("cc", arguments);
    compiler.megabytes = COMPILER_MEGABYTES;
    return run_in(dir, compiler);
}

// Shortens a path for a tool that runs in the build folder.
static const char *from_build_folder(const char *path) {
    return after(path, in_build("")) ?: path;
}

void bring_in(BuildDir dir, SourceFile subject) {
    if (subject.home == NULL) file_write(path_join(dir.folder, subject.path), subject.code);
}

const char *made_in(BuildDir dir, const char *name) {
    return format("%s/%s-%s", dir.folder, dir.build.name, name);
}

Outcome compile_copy(BuildDir dir, SourceFile subject, const char *output, Strings flags) {
    const char *prefix = subject.home ?: format("%s/", from_build_folder(dir.folder));
    // With that tab stop, gcc counts columns as clang does.
    Strings all =
        STRINGS("-ftabstop=1", "-fdiagnostics-color=never", dir.build.for_gdb ? "-g" : "-g1");
    // The lab reads lines of the code that it tests, so only gdb is given the short name for that.
    if (*prefix != '\0')
        PUSH(&all, format("-f%s-prefix-map=%s=", dir.build.for_gdb ? "file" : "macro", prefix));
    // A skeleton's helpers are unused until its blanks are filled.
    if (contains(subject.code, "wk_todo")) PUSH(&all, "-Wno-unused");
    push_all(&all, dir.build.flags);
    push_all(&all, flags);
    Outcome outcome = compile(dir, format("%s%s", prefix, subject.path), output, all);
    if (*prefix != '\0') outcome.output = replace(outcome.output, prefix, "");
    return outcome;
}

Outcome link_program(BuildDir dir, Strings objects, const char *program) {
    const Strings archives = archives_of(dir.build);
    const Strings libraries = build_setting(dir.build, "libs");
    Outcome linker = {0};
    EACH(archive, archives) {
        bring_up_to_date(*archive);
        Strings arguments = STRINGS("-o", program);
        push_all(&arguments, objects);
        EACH(library, libraries) {
            PUSH(&arguments, has_string(archives, *library) ? *archive : *library);
        }
        linker = run_in(dir, tool("cc", arguments));
        if (succeeded(linker)) break;
    }
    return linker;
}

// A slot keeps only the newest that was made from its file.
static const char *cached(Build build, const char *path, const char *how, const char *suffix) {
    const char *slot =
        in_cache(format("%s%s/%s%s", build.name, build.werror ? "-strict" : "", path, suffix));
    const uint64_t key = kit_hash() ^ hash_with_headers(path, file_read(in_kit(path)));
    const char *product = format("%s/%s%s", slot, hash_name(key), suffix);
    if (file_has_bytes(product)) return product;
    const int lock = file_lock(path_join(slot, ".lock"));
    if (!file_has_bytes(product)) {
        const BuildDir dir = {build, scratch_folder(), NULL};
        const char *draft = made_in(dir, format("draft%s", suffix));
        const Outcome outcome = compile(dir, from_build_folder(in_kit(path)), draft, STRINGS(how));
        if (!succeeded(outcome))
            fail("%s", explain_setup_error(format("%s does not compile", path), outcome.output));
        const Strings older = folder_names(slot);
        EACH(name, older) unlink(path_join(slot, *name));
        file_move(draft, product);
    }
    close(lock);
    return product;
}

const char *cached_object(Build build, const char *path) {
    return cached(build, path, "-c", ".o");
}

const char *cached_assembly(const char *path) {
    return cached(THREADS_BUILD, path, "-S", ".s");
}

#define QUOTED(text) #text
#define EXPANDED(macro) QUOTED(macro)

// Some systems put an underscore before each name. Any other that has one is the compiler's own.
static void add_name(Strings *names, const char *symbol) {
    const char *name = after(symbol, EXPANDED(__USER_LABEL_PREFIX__));
    if (name != NULL && *name != '_') PUSH(names, slice(name, name + strcspn(name, " \t\n")));
}

Strings names_in_assembly(const char *file) {
    static const char DIRECTIVE[] = "\t.glob"; // .globl or .global
    Strings names = {0};
    for (const char *at = file_read(file); (at = strstr(at, DIRECTIVE)) != NULL;) {
        at += 1 + strcspn(at + 1, " \t");
        add_name(&names, at + strspn(at, " \t"));
    }
    return names;
}

static Strings external_names(const char *file, bool are_undefined) {
    const Outcome nm = process_capture(tool("nm", STRINGS("-P", "-g", file)));
    if (!succeeded(nm))
        fail("%s", explain_setup_error("nm cannot list a program's names", nm.output));
    Strings names = {0};
    const Strings lines = split_lines(nm.output);
    EACH(line, lines) {
        if (contains(*line, " U") == are_undefined) add_name(&names, *line);
    }
    return names;
}

Strings names_in_program(const char *file) {
    return external_names(file, false);
}

Strings names_wanted_by(const char *file) {
    return external_names(file, true);
}
