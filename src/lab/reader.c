#include <lab/reader.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const char *lab_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

// A file's name with its folder's: compilers disagree about the rest of a path.
static const char *tail_of(const char *path) {
    const char *tail = lab_base_name(path);
    if (tail > path) tail--;
    while (tail > path && tail[-1] != '/') tail--;
    return tail;
}

static bool is_the_labs(const char *file) {
    return strstr(file, "src/lab/") != NULL || strstr(file, "sanitizer") != NULL;
}

bool lab_is_own(const LabReader *reader, const char *file) {
    if (file == NULL) return false;
    if (reader->learner == NULL) return !is_the_labs(file);
    if (strchr(reader->learner, '/') == NULL)
        return strcmp(lab_base_name(file), reader->learner) == 0;
    return strcmp(tail_of(file), tail_of(reader->learner)) == 0;
}

static void print_frame(FILE *out, const char *label, const LabFrame *frame) {
    fprintf(out, "    %s in %s, %s:%d\n", label, frame->function, lab_base_name(frame->file),
            frame->line);
}

// The reader's innermost frame or, failing that, the innermost outside the lab and inline helpers.
static const LabFrame *best_frame(const LabReader *reader, const LabStack *stack) {
    const LabFrame *best = NULL;
    for (const LabFrame *frame = stack->frames; frame < stack->frames + stack->count; frame++) {
        if (is_the_labs(frame->file) || frame->file[strlen(frame->file) - 1] == 'h') continue;
        if (lab_is_own(reader, frame->file)) return frame;
        if (best == NULL) best = frame;
    }
    return best;
}

void lab_print_place(FILE *out, const LabReader *reader, const char *label,
                     const LabBacktrace *backtrace) {
    static LabStack stack;
    lab_backtrace_resolve(backtrace, &stack);
    const LabFrame *best = best_frame(reader, &stack);
    if (best == NULL) return;
    print_frame(out, label, best);
    for (int i = 0; reader->wants_full && i < stack.count; i++) {
        if (!is_the_labs(stack.frames[i].file)) print_frame(out, "   ", &stack.frames[i]);
    }
}

static bool starts_loop(const char *code) {
    const char *const keywords[] = {"while", "for", "do"};
    for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++) {
        const size_t length = strlen(keywords[i]);
        if (strncmp(code, keywords[i], length) != 0) continue;
        if (!isalnum((unsigned char)code[length]) && code[length] != '_') return true;
    }
    return false;
}

// Finds the outermost loop around a line, by indentation. Returns its first line, or zero.
static int enclosing_loop(const LabFrame *frame) {
    FILE *source = fopen(frame->file, "r");
    if (source == NULL) return 0;
    int loop = 0;
    size_t loop_indent = 0;
    char *text = NULL;
    size_t capacity = 0;
    for (int line = 1; line <= frame->line && getline(&text, &capacity, source) > 0; line++) {
        const size_t indent = strspn(text, " \t");
        const char *code = text + indent;
        if (indent <= loop_indent && strchr("\r\n{}/#", *code) == NULL) loop = 0;
        if (loop == 0 && starts_loop(code)) {
            loop = line;
            loop_indent = indent;
        }
    }
    free(text);
    fclose(source);
    return loop;
}

void lab_print_loop(FILE *out, const LabReader *reader, const LabBacktrace *backtrace) {
    static LabStack stack;
    lab_backtrace_resolve(backtrace, &stack);
    for (LabFrame *frame = stack.frames; frame < stack.frames + stack.count; frame++) {
        const int loop = lab_is_own(reader, frame->file) ? enclosing_loop(frame) : 0;
        if (loop == 0) continue;
        frame->line = loop;
        print_frame(out, "the loop is", frame);
        return;
    }
    const LabFrame *best = best_frame(reader, &stack);
    if (best == NULL) return;
    fprintf(out, "    the loop is in %s, %s\n", best->function, lab_base_name(best->file));
}
