#include "filename.h"

#include "learn/base/file.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

const char *stem_of(const char *name) {
    char *stem = (char *)lower_case(name);
    if (ends_with(stem, ".txt")) *strrchr(stem, '.') = '\0';
    if (!ends_with(stem, ".c")) return NULL;
    *strrchr(stem, '.') = '\0';
    return stem;
}

bool has_suffix(const char *name, const char *suffix) {
    const size_t length = strlen(name);
    return length >= strlen(suffix) && strcasecmp(name + length - strlen(suffix), suffix) == 0;
}

bool is_work(const char *name) {
    return stem_of(name) != NULL || has_suffix(name, ".zip");
}

bool is_other_archive(const char *name) {
    return has_string(STRINGS(".7z", ".rar", ".tar", ".tgz", ".gz", ".bz2", ".xz"),
                      strrchr(name, '.') ?: "");
}

// The rest of `text`, or NULL if it starts otherwise. It may have _ or a space for a hyphen.
static const char *after_name(const char *text, const char *name) {
    for (; *name != '\0'; name++, text++) {
        if (*text != *name && !(*name == '-' && (*text == '_' || *text == ' '))) return NULL;
    }
    return text;
}

Fit fit_of(const char *stem, const Exercise *exercise) {
    const char *name = path_name(exercise->name);
    for (const char *at = stem; *at != '\0'; at++) {
        const char *rest = after_name(at, name);
        if (rest == NULL) continue;
        const bool is_first = at == stem;
        if (isalnum((unsigned char)*rest) || (!is_first && isalnum((unsigned char)at[-1])))
            continue;
        return is_first && rest[strspn(rest, "-() 0123456789abcdef")] == '\0' ? NAMED : AMONG_WORDS;
    }
    return UNNAMED;
}

bool names_an_exercise(const char *text, Exercises all) {
    const char *stem = lower_case(text);
    EACH(exercise, all) {
        if (fit_of(stem, exercise) != UNNAMED) return true;
    }
    return false;
}
