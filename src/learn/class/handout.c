#include "handout.h"

#include "learn/base/fail.h"
#include "learn/base/file.h"
#include "learn/base/process.h"
#include "learn/course/kit.h"
#include "learn/course/skeleton.h"

#include <stdio.h>
#include <string.h>

enum { TELLING_LENGTH = 60 }; // shorter code turns up anywhere by chance

// Its reference, task, bug, edits and answers with slips, and an editor's copies of those. Not its
// header or suite.
static bool gives_away(const char *path, const Exercise *exercise) {
    if (equal(path, exercise->reference)) return true;
    const char *plain = replace(replace(path, "/#", "/"), "/.", "/");
    if (starts_with(plain, format("tests/slips/answers/%s.", replace(exercise->name, "/", "."))))
        return true;
    const char *kind = after(plain, format("chapters/%s.", exercise->name))
                           ?: after(plain, format("tests/wrong/%s.", exercise->name));
    return kind != NULL && !equal(kind, "h") && !equal(kind, "renames");
}

// Runs a script at the kit's root. Its $0 is a scratch file.
static const char *run_script(const char *script, Strings arguments) {
    Strings words = STRINGS("sh", "-ec", script, path_join(scratch_folder(), "file"));
    push_all(&words, arguments);
    const Outcome outcome = process_capture((Command){.words = words, .folder = kit_root()});
    if (!succeeded(outcome)) fail("cannot copy the kit: %s", trim(outcome.output));
    return outcome.output;
}

// Copies what git tracks, as it is now, and what is new under chapters/ and tests/. The secrets are
// left out from the start, so that a handout that is cut short holds none. Returns the paths.
static Strings copy_kit(Exercises withheld, const char *folder) {
    const char *list = "git ls-files -z >\"$0\"\n"
                       "git ls-files -z --others --exclude-standard chapters tests >>\"$0\"\n"
                       "tr '\\0' '\\n' <\"$0\" | uniq";
    const Strings all = split_lines(run_script(list, (Strings){0}));
    Strings arguments = STRINGS(folder);
    EACH(path, all) {
        bool is_secret = starts_with(*path, "exercises/");
        EACH(exercise, withheld) is_secret |= gives_away(*path, exercise);
        if (!is_secret && file_exists(in_kit(*path))) PUSH(&arguments, *path);
    }
    run_script(
        "to=$1; shift; tar -cf \"$0\" --no-recursion -- \"$@\"; cd \"$to\"; tar -xmof \"$0\"",
        arguments);
    return (Strings){arguments.items + 1, arguments.count - 1};
}

// A project's skeleton defines nothing, so its external functions are added, with no code.
static const char *with_stubs(const char *code, const char *reference) {
    const Declarations declarations = source_declarations(reference);
    EACH(function, declarations) {
        if (function->body == NULL || function->is_static || *function->macro != '\0') continue;
        code = format("%s\n%s{\n    __builtin_trap();\n}\n", code,
                      slice(function->first->start, function->body->start));
    }
    return code;
}

// What takes the reference's place must link, and compile, which the code of a repair may not.
static const char *stand_in(const Exercise *exercise) {
    const char *code = skeleton_code(exercise);
    if (exercise->kind == WRITE) return code;
    if (exercise->kind == PROJECT) return with_stubs(code, reference_of(exercise));
    Strings names = {0};
    const Declarations declarations = source_declarations(code);
    EACH(declaration, declarations) {
        if (declaration->body != NULL) PUSH(&names, declaration->name);
    }
    return format("#include <wakelings/fault.h>\n%s", blank_functions(code, names, exercise->file));
}

// The skeleton comes out the same as before, so that an untouched one is still todo.
static void withhold(const Exercise *exercise, const char *folder) {
    file_write(path_join(folder, exercise->reference), stand_in(exercise));
    const char *lesson = format("chapters/%s.md", exercise->name);
    const char *text = file_read(in_kit(lesson));
    const char *hints = strstr(text, "\n## Hint") ?: text + strlen(text);
    file_write(path_join(folder, lesson), slice(text, hints));
    if (exercise->kind != REPAIR) return;
    const char *whole_file = format("+%s\n", join(split_lines(skeleton_code(exercise)), "\n+"));
    file_write(format("%s/chapters/%s.bug", folder, exercise->name), whole_file);
}

static const char *without_blanks(const char *text) {
    const Strings blanks = STRINGS(" ", "\t", "\r", "\n");
    EACH(blank, blanks) text = replace(text, *blank, "");
    return text;
}

// A page of the book, or a stray copy, may hold an answer too.
static void point_out_leaks(Exercises withheld, Strings paths, const char *folder) {
    Strings texts = {0};
    EACH(path, paths) PUSH(&texts, without_blanks(file_read_or(path_join(folder, *path), "")));
    EACH(exercise, withheld) {
        const Declarations functions = learners_functions(exercise, reference_of(exercise));
        EACH(function, functions) {
            const char *body =
                without_blanks(slice(function->body->start, function->body->partner->end));
            for (size_t i = 0; i < texts.count && strlen(body) >= TELLING_LENGTH; i++) {
                if (!contains(texts.items[i], body)) continue;
                fprintf(stderr, "learn: %s still shows %s, from %s\n", paths.items[i],
                        function->name, exercise->name);
            }
        }
    }
}

void make_handout(const Course *course, Exercises withheld, const char *folder) {
    if (!file_exists(in_kit(".git"))) fail("a handout is made from a git clone, and this is none");
    EACH(exercise, withheld) {
        if (exercise->module == NULL) continue;
        fail("other code is built on the reference of %s, so it cannot be withheld. Only an "
             "exercise whose module is - in chapters/course.list can.",
             exercise->name);
    }
    if (withheld.count == 0) {
        EACH(exercise, course->exercises) {
            if (exercise->module == NULL) PUSH(&withheld, *exercise);
        }
    }
    make_folders(folder);
    if (!is_folder(folder)) fail("%s is not a folder. Nothing was written.", folder);
    // Hidden files count too.
    if (*run_script("ls -A \"$1\"", STRINGS(path_real(folder))) != '\0')
        fail("%s is not empty. Nothing was written.", folder);
    const Strings copied = copy_kit(withheld, path_real(folder));
    EACH(exercise, withheld) withhold(exercise, folder);
    EACH(exercise, course->exercises)
    file_write(path_join(folder, exercise->file), skeleton_of(exercise));
    printf("The handout is in %s. It has no answer or hint for:\n", folder);
    EACH(exercise, withheld) printf("  %s\n", exercise->name);
    if (withheld.count < course->exercises.count) puts("It has the references of all the others.");
    fflush(stdout);
    point_out_leaks(withheld, copied, folder);
}
