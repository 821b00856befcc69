#include "skeleton.h"

#include "kit.h"
#include "learn/base/fail.h"
#include "learn/base/file.h"
#include "learn/base/page.h"
#include "lesson.h"

enum { COMMENT_COLUMNS = 97 }; // 100, with the slashes

const char *reference_of(const Exercise *exercise) {
    return file_read(in_kit(exercise->reference));
}

const char *blank_functions(const char *code, Strings names, const char *origin) {
    const Declarations declarations = source_declarations(code);
    EACH(name, names) {
        if (find_function(declarations, *name) == NULL) {
            fail("%s has no function or ASYNC body called %s", origin, *name);
        }
    }
    Buffer result = {0};
    EACH(declaration, declarations) {
        if (declaration->body == NULL || !has_string(names, declaration->name)) continue;
        append(&result, format("%s{\n    wk_todo();\n}", slice(code, declaration->body->start)));
        code = declaration->body->partner->end;
    }
    append(&result, code);
    return buffer_text(&result);
}

const char *task_comment(const Exercise *exercise) {
    const Lesson lesson = lesson_of(exercise);
    Strings lines = STRINGS(lesson.title, "");
    push_all(&lines, fill(lesson.task, COMMENT_COLUMNS));
    push_all(&lines, STRINGS("", format("Read:   %s", lesson.section),
                             format("Check:  ./learn check %s", exercise->name)));
    Buffer comment = {0};
    EACH(line, lines) append(&comment, format("//%s%s\n", **line != '\0' ? " " : "", *line));
    return buffer_text(&comment);
}

const char *skeleton_code(const Exercise *exercise) {
    const char *reference = without_bom(reference_of(exercise));
    if (exercise->kind == WRITE) {
        return blank_functions(reference, exercise->blanked, exercise->reference);
    }
    if (exercise->kind == PROJECT) {
        const bool has_header = file_exists(in_kit(format("chapters/%s.h", exercise->name)));
        return has_header ? format("#include \"%s.h\"\n", exercise->name) : "";
    }
    const char *bug = format("chapters/%s.bug", exercise->name);
    return apply_hunks(reference, split_lines(file_read(in_kit(bug))), bug);
}

const char *skeleton_of(const Exercise *exercise) {
    const char *code = skeleton_code(exercise);
    return format("%s%s%s", task_comment(exercise), *code != '\0' ? "\n" : "", code);
}

bool is_withheld(const Exercise *exercise) {
    return lesson_of(exercise).hints.count == 0;
}

static const char *body_of(const Declaration *function) {
    return text_between(function->body, function->body->partner);
}

Declarations learners_functions(const Exercise *exercise, const char *reference) {
    const Declarations given = source_declarations(skeleton_code(exercise));
    const Declarations solved = source_declarations(reference);
    Declarations differing = {0};
    EACH(function, solved) {
        if (function->body == NULL) continue;
        const Declaration *before = find_function(given, function->name);
        if (before == NULL || !equal(body_of(before), body_of(function))) {
            PUSH(&differing, *function);
        }
    }
    return differing;
}

static const char *edits_file(const Exercise *exercise) {
    return format("tests/wrong/%s.edits", exercise->name);
}

Edits edits_of(const Exercise *exercise) {
    return parse_edits(file_read_or(in_kit(edits_file(exercise)), ""), edits_file(exercise));
}

const char *edited_solution(const Exercise *exercise, const char *id) {
    const Edits edits = edits_of(exercise);
    EACH(edit, edits) {
        if (!equal(edit->id, id)) continue;
        const char *origin = format("%s, %s", edits_file(exercise), id);
        return apply_hunks(reference_of(exercise), edit->hunks, origin);
    }
    fail("%s has no solution called %s", edits_file(exercise), id);
}
