#include "names.h"

#include "fail.h"
#include "file.h"

#include <string.h>

enum { LONGEST_TYPO = 100 };

typedef enum { NO_FIT, PREFIX, EXACT } Fit;

// Lower case, with - for _, and no more of a path than its last folder and its name.
static const char *normalise(const char *typed) {
    const char *text = lower_case(replace(replace(typed, "\\", "/"), "_", "-"));
    const char *name = path_name(text);
    if (ends_with(name, ".c")) name = slice(name, strrchr(name, '.'));
    const char *folder = path_name(path_folder(text));
    if (equal(folder, "exercises") || equal(folder, "chapters")) return name;
    return equal(folder, ".") ? name : path_join(folder, name);
}

static bool is_chapter(const char *chapter, const char *typed) {
    if (typed[strspn(typed, "0123456789")] == '\0') return to_count(typed) == to_count(chapter);
    return starts_with(chapter, typed) || ends_with(chapter, format("-%s", typed));
}

static Fit fit(const char *name, const char *typed) {
    if (!contains(typed, "/") && starts_with(name, typed) && contains(name, "/")) return PREFIX;
    if (contains(typed, "/") && !is_chapter(path_folder(name), path_folder(typed))) return NO_FIT;
    if (equal(path_name(name), path_name(typed))) return EXACT;
    return starts_with(path_name(name), path_name(typed)) ? PREFIX : NO_FIT;
}

Strings matching_names(Strings names, const char *typed) {
    Strings matches[EXACT + 1] = {0};
    typed = normalise(typed);
    EACH(name, names) {
        const Fit quality = *typed != '\0' ? fit(normalise(*name), typed) : NO_FIT;
        PUSH(&matches[quality], *name);
    }
    return matches[matches[EXACT].count > 0 ? EXACT : PREFIX];
}

static size_t minimum(size_t left, size_t right) {
    return left < right ? left : right;
}

// How many letters must be added, removed, changed or swapped to turn one word into the other.
static size_t edit_distance(const char *from, const char *to) {
    const size_t rows = strlen(from) + 1;
    const size_t columns = strlen(to) + 1;
    size_t(*cost)[columns] = pool_alloc(rows * sizeof *cost);
    for (size_t i = 0; i < rows; i++) {
        for (size_t j = 0; j < columns; j++) {
            cost[i][j] = i + j;
            if (i == 0 || j == 0) continue;
            cost[i][j] = minimum(minimum(cost[i - 1][j], cost[i][j - 1]) + 1,
                                 cost[i - 1][j - 1] + (from[i - 1] != to[j - 1]));
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
                cost[i][j] = minimum(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[rows - 1][columns - 1];
}

const char *nearest_name(Strings names, const char *typed) {
    if (strlen(typed) > LONGEST_TYPO) return NULL;
    typed = normalise(typed);
    const char *nearest = NULL;
    size_t best = SIZE_MAX;
    EACH(name, names) {
        const size_t edits = edit_distance(path_name(typed), path_name(*name));
        const size_t rank =
            LONGEST_TYPO * edits + edit_distance(path_folder(typed), path_folder(*name));
        if (edits <= 1 + strlen(path_name(typed)) / 4 && rank < best) {
            nearest = *name;
            best = rank;
        }
    }
    return nearest;
}

size_t resolve_name(Strings names, const char *typed, const char *noun) {
    const Strings matches = matching_names(names, typed);
    if (matches.count > 1) {
        fail("'%s' could be any of these:\n  %s", typed, join(matches, "\n  "));
    }
    for (size_t i = 0; i < names.count && matches.count == 1; i++) {
        if (names.items[i] == matches.items[0]) return i;
    }
    const char *nearest = nearest_name(names, typed);
    if (nearest != NULL) fail("no %s is called '%s'. Did you mean %s?", noun, typed, nearest);
    fail("no %s is called '%s'. These are the %ss:\n  %s", noun, typed, noun, join(names, "\n  "));
}
