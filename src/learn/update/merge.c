#include "merge.h"

#include "git.h"
#include "learn/advice/scope.h"
#include "learn/base/file.h"
#include "learn/course/kit.h"
#include "learn/course/source.h"

#include <string.h>

// A declaration, a directive, or all from an #if to its #endif. A file's last part has no code, and
// holds its closing comments.
typedef struct {
    const char *key;       // the same for each version of it
    Strings names;         // what it declares
    const char *above;     // comments and blank lines
    const char *signature; // "" unless it is a function
    const char *body;
    bool is_mine; // the learner's file has it
} Part;

typedef struct {
    Part *items;
    size_t count;
} Parts;

// The last item of the part that starts with `item`.
static const Declaration *end_of_part(const Declaration *item, Declarations items) {
    for (int depth = 0;; item++) {
        const char *directive = is(item->first, "#") ? item->first[1].text : "";
        depth += starts_with(directive, "if") - equal(directive, "endif");
        if (depth <= 0 || item == &items.items[items.count - 1]) return item;
    }
}

static Parts parts_of(const char *code) {
    Parts parts = {0};
    const Declarations items = source_items(code);
    for (size_t i = 0; i < items.count;) {
        const Declaration *item = &items.items[i], *last = end_of_part(item, items);
        const char *start = item->first->start, *end = last->last->end;
        const char *body = item->body != NULL ? item->body->start : start;
        Strings names = {0};
        while (items.items + i <= last) push_all(&names, names_of(&items.items[i++]));
        const char *key = item == last && names.count > 0
                              ? format("%s %s", kind_of(item), *names.items)
                              : tokens_in(slice(start, end));
        PUSH(&parts,
             (Part){key, names, slice(code, start), slice(start, body), slice(body, end), false});
        code = end;
    }
    PUSH(&parts, (Part){.key = "", .above = code, .signature = "", .body = ""});
    return parts;
}

// The names that the code declares, with those of the kit's headers that it includes.
static Strings visible_names(const char *code) {
    Strings names = {0};
    const Scope scope = scope_of((SourceFile){"src/merged.c", code, NULL});
    EACH(file, scope) {
        const Parts parts = parts_of(file->text);
        EACH(part, parts) push_all(&names, part->names);
    }
    return names;
}

static const char *renamed(const char *code, const char *renames) {
    const Strings lines = split_lines(renames);
    Buffer result = {0};
    for (const Token *token = all_tokens_of(code); !is_end(token); token++) {
        EACH(line, lines) {
            const char *name = is_word(token) ? after(*line, format("%s ", token->text)) : NULL;
            if (name == NULL) continue;
            append(&result, format("%s%s", slice(code, token->start), trim(name)));
            code = token->end;
            break;
        }
    }
    return format("%s%s", buffer_text(&result), code);
}

// The comments in `code`, less the // lines that are `given`.
static const char *own_comments(const char *code, const char *given) {
    Buffer comments = {0};
    for (const Token *token = all_tokens_of(code);; token++) {
        const Strings lines = split_lines(trim(slice(token[-1].end, token->start)));
        EACH(line, lines) {
            const bool is_given = starts_with(trim(*line), "//") && contains(given, trim(*line));
            if (!is_given && strspn(*line, " \\") < strlen(*line))
                append(&comments, format("%s\n", *line));
        }
        if (is_end(token)) return buffer_text(&comments);
    }
}

// Makes the kit's change to a body that the learner has changed too. Where they clash, theirs wins.
static const char *merge_file(const char *mine, const char *base, const char *new) {
    const char *folder = scratch_folder();
    file_write(path_join(folder, "mine"), mine);
    file_write(path_join(folder, "base"), base);
    file_write(path_join(folder, "new"), new);
    return git_text(GIT("-C", folder, "merge-file", "-p", "--ours", "mine", "base", "new"));
}

// What the older skeletons say about one of the learner's parts.
typedef struct {
    bool has_signature;
    bool has_body;
    const char *base; // the latest of its bodies, or NULL
} Origin;

// Whether the older skeletons came with its code, and none left it for the learner to write.
static bool was_given(const Part *part, Parts older) {
    bool is_known = false;
    EACH(old, older) {
        if (part->names.count == 0 || !has_string(old->names, *part->names.items)) continue;
        if (source_mentions(old->body, "wk_todo")) return false;
        is_known = true;
    }
    return is_known;
}

static Origin origin_of(const Part *part, Parts older, Changes kept) {
    if (kept == ONLY_THE_ANSWER && was_given(part, older)) return (Origin){true, true, NULL};
    Origin origin = {0};
    EACH(old, older) {
        if (!equal(old->key, part->key)) continue;
        origin.has_signature |= equal(tokens_in(old->signature), tokens_in(part->signature));
        origin.has_body |= equal(tokens_in(old->body), tokens_in(part->body));
        origin.base = old->body;
    }
    return origin;
}

// Puts the learner's changes into `new`, and returns the code of theirs that this leaves out.
static const char *merge_part(Part *new, const Part *mine, Origin origin) {
    const bool is_blank_now = source_mentions(new->body, "wk_todo");
    new->is_mine = true;
    if (!origin.has_signature) new->signature = mine->signature;
    const char *left_out = origin.has_signature ? mine->signature : "";
    if (origin.has_body && (!is_blank_now || source_mentions(mine->body, "wk_todo"))) {
        return format("%s%s", left_out, mine->body);
    }
    const bool has_base = origin.base != NULL && !is_blank_now;
    new->body = has_base ? merge_file(mine->body, origin.base, new->body) : mine->body;
    return left_out;
}

// The index of the first of the learner's parts that uses one of `names`, or else `limit`.
static size_t first_user(Parts parts, Strings names, size_t limit) {
    for (size_t i = 0; i < limit; i++) {
        const char *code = format("%s%s", parts.items[i].signature, parts.items[i].body);
        EACH(name, names) {
            if (parts.items[i].is_mine && source_mentions(code, *name)) return i;
        }
    }
    return limit;
}

// Whether a part that the new skeleton has dropped must stay. A system header always does.
static bool is_still_needed(const Part *part, Parts merged, Strings visible) {
    if (starts_with(part->key, "# include <") && !contains(part->key, "wakelings")) return true;
    const Strings names = visible_names(format("%s%s", part->signature, part->body));
    Strings lacking = {0};
    EACH(name, names) {
        if (!has_string(visible, *name)) PUSH(&lacking, *name);
    }
    return first_user(merged, lacking, merged.count) < merged.count;
}

static void insert_part(Parts *parts, size_t place, Part part) {
    PUSH(parts, part);
    Part *at = &parts->items[place];
    memmove(at + 1, at, (parts->count - 1 - place) * sizeof part);
    *at = part;
    at->is_mine = true;
    at->above = place == 0 ? at[1].above : *part.body == '#' ? "\n" : "\n\n";
    if (place == 0) at[1].above = "\n"; // the task stays at the top
}

// A function that the learner has only under an #if still fills its blank.
static void remove_filled_blanks(Parts merged, Parts mine) {
    EACH(blank, merged) {
        if (*blank->signature == '\0' || !source_mentions(blank->body, "wk_todo")) continue;
        bool is_under_if = false, is_plain = false;
        EACH(part, mine) {
            is_under_if |= *part->body == '#' && has_string(part->names, *blank->names.items);
            is_plain |= equal(part->key, blank->key);
        }
        if (is_under_if && !is_plain) blank->above = blank->signature = blank->body = "";
    }
}

// It goes from the last part to the first, so that whatever uses a helper is in place before it.
static Parts merge_parts(Parts mine, const char *older, const char *new, Changes kept) {
    const Parts old = parts_of(older);
    Parts merged = parts_of(new);
    remove_filled_blanks(merged, mine);
    const Strings visible = visible_names(new);
    const char *given = format("%s%s", older, new);
    for (size_t i = mine.count, place = 0; i-- > 0;) {
        const Part *part = &mine.items[i];
        const Origin origin = origin_of(part, old, kept);
        const char *left_out = "";
        Part *same = NULL;
        EACH(other, merged) same = !other->is_mine && equal(other->key, part->key) ? other : same;
        if (same != NULL) {
            place = (size_t)(same - merged.items);
            left_out = merge_part(same, part, origin);
        } else if (origin.has_body && !is_still_needed(part, merged, visible)) {
            left_out = format("%s%s", part->signature, part->body);
        } else {
            place = first_user(merged, part->names, place);
            while (starts_with(part->key, "# include") && place > 0 &&
                   *merged.items[place - 1].body != '#')
                place--;
            insert_part(&merged, place, *part);
        }
        const char *comments = own_comments(format("%s%s", part->above, left_out), given);
        merged.items[place].above = format("%s%s", merged.items[place].above, comments);
    }
    return merged;
}

const char *merge_code(const char *mine, Strings older, const char *new, const char *renames,
                       Changes kept) {
    bool has_changed = false;
    EACH(old, older) has_changed |= !equal(tokens_in(*old), tokens_in(new));
    if (!has_changed) return renamed(mine, renames);
    for (const Token *token = tokens_of(mine); !is_end(token); token++) {
        if (is_any(token, "{ }") && token->partner == NULL) return NULL;
    }
    const Parts own = parts_of(renamed(replace(without_bom(mine), "\r\n", "\n"), renames));
    const Parts merged = merge_parts(own, renamed(join(older, "\n"), renames), new, kept);
    Strings texts = {0};
    EACH(part, merged) push_all(&texts, STRINGS(part->above, part->signature, part->body));
    const char *text = join(texts, "");
    if (equal(tokens_in(text), tokens_in(mine))) return mine;
    if (contains(mine, "\r\n")) text = replace(text, "\n", "\r\n");
    return format("%s%s", slice(mine, without_bom(mine)), text);
}
