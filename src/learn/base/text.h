// Strings that never change, lists of them, and a buffer to build them in. All live in the pool.
#ifndef LEARN_TEXT_H
#define LEARN_TEXT_H

#include "pool.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char **items;
    size_t count;
} Strings;

typedef struct {
    char *bytes;
    size_t length;
    size_t capacity;
} Buffer;

const char *format(const char *pattern, ...) __attribute__((format(printf, 1, 2), returns_nonnull));
const char *slice(const char *start, const char *end) __attribute__((returns_nonnull));
const char *trim(const char *text);
const char *trim_end(const char *text);
const char *replace(const char *text, const char *from, const char *to);
const char *without_bom(const char *text);
const char *lower_case(const char *text); // always a new copy

// Whether this is a later byte of a UTF-8 character.
bool continues_character(char byte);

// `text`, with `?` in place of each stray byte, and of each UTF-8 character that is cut short.
const char *as_utf8(const char *text);

bool equal(const char *left, const char *right);
bool contains(const char *text, const char *part);
bool starts_with(const char *text, const char *prefix);
bool ends_with(const char *text, const char *suffix);
bool is_blank(const char *text);

// The rest of `text` after `prefix`, or NULL if it starts otherwise.
const char *after(const char *text, const char *prefix);

// The number that `text` starts with, or 0.
size_t to_count(const char *text);

// The lines of `text`, without their LF or CRLF and without a byte-order mark.
Strings split_lines(const char *text);

// The words of `text`, as a shell would split them: quotes and backslashes protect blanks.
Strings split_words(const char *text);

// `word`, written so that a shell reads it back as one word.
const char *shell_quote(const char *word);
const char *shell_words(const char *start, Strings words); // `start`, and then each word so

const char *join(Strings strings, const char *separator);
bool has_string(Strings strings, const char *wanted);
void push_all(Strings *strings, Strings more);

#define STRINGS(...) strings_from((const char *[]){__VA_ARGS__, NULL})
Strings strings_from(const char *const *until_null);

void append(Buffer *buffer, const char *text);
void append_bytes(Buffer *buffer, const char *bytes, size_t length);
const char *buffer_text(const Buffer *buffer) __attribute__((returns_nonnull));

// Folds `text` into a hash. Start from 0.
uint64_t hash_text(uint64_t hash, const char *text);
const char *hash_name(uint64_t hash);

#endif
