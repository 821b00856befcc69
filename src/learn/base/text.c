#include "text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n\f\v"

const char *format(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    const size_t size = (size_t)vsnprintf(NULL, 0, pattern, arguments) + 1;
    va_end(arguments);
    char *text = pool_alloc(size);
    va_start(arguments, pattern);
    vsnprintf(text, size, pattern, arguments);
    va_end(arguments);
    return text;
}

const char *slice(const char *start, const char *end) {
    const size_t length = (size_t)(end - start);
    return memcpy(pool_alloc(length + 1), start, length);
}

const char *trim_end(const char *text) {
    const char *end = text + strlen(text);
    while (end > text && isspace((unsigned char)end[-1])) {
        end--;
    }
    return slice(text, end);
}

const char *trim(const char *text) {
    return trim_end(text + strspn(text, BLANKS));
}

const char *replace(const char *text, const char *from, const char *to) {
    Buffer result = {0};
    for (const char *hit; (hit = strstr(text, from)) != NULL; text = hit + strlen(from)) {
        append_bytes(&result, text, (size_t)(hit - text));
        append(&result, to);
    }
    append(&result, text);
    return buffer_text(&result);
}

const char *without_bom(const char *text) {
    const char *rest = after(text, "\xEF\xBB\xBF");
    return rest != NULL ? rest : text;
}

const char *lower_case(const char *text) {
    char *copy = (char *)format("%s", text);
    for (char *at = copy; *at != '\0'; at++) *at = (char)tolower((unsigned char)*at);
    return copy;
}

bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

const char *as_utf8(const char *text) {
    Buffer result = {0};
    for (size_t length; *text != '\0'; text += length) {
        const unsigned char lead = (unsigned char)*text;
        const size_t wanted = 1 + (lead >= 0xC2) + (lead >= 0xE0) + (lead >= 0xF0);
        for (length = 1; length < wanted && continues_character(text[length]);) length++;
        const bool is_whole = lead < 0x80 || (wanted > 1 && length == wanted && lead <= 0xF4);
        append_bytes(&result, is_whole ? text : "?", is_whole ? length : 1);
    }
    return buffer_text(&result);
}

bool equal(const char *left, const char *right) {
    return strcmp(left, right) == 0;
}

bool contains(const char *text, const char *part) {
    return strstr(text, part) != NULL;
}

bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *text, const char *suffix) {
    return strlen(text) >= strlen(suffix) && equal(text + strlen(text) - strlen(suffix), suffix);
}

bool is_blank(const char *text) {
    return text[strspn(text, BLANKS)] == '\0';
}

const char *after(const char *text, const char *prefix) {
    return starts_with(text, prefix) ? text + strlen(prefix) : NULL;
}

size_t to_count(const char *text) {
    return isdigit((unsigned char)*text) ? strtoul(text, NULL, 10) : 0;
}

Strings split_lines(const char *text) {
    Strings lines = {0};
    for (text = without_bom(text); *text != '\0';) {
        const char *end = text + strcspn(text, "\n");
        PUSH(&lines, slice(text, end > text && end[-1] == '\r' ? end - 1 : end));
        text = *end == '\0' ? end : end + 1;
    }
    return lines;
}

static const char *take_word(const char **cursor) {
    Buffer word = {0};
    char quote = '\0';
    const char *at = *cursor;
    for (; *at != '\0' && (quote != '\0' || !isspace((unsigned char)*at)); at++) {
        if (*at == quote) {
            quote = '\0';
        } else if (quote == '\0' && (*at == '\'' || *at == '"')) {
            quote = *at;
        } else {
            at += *at == '\\' && quote != '\'' && at[1] != '\0';
            append_bytes(&word, at, 1);
        }
    }
    *cursor = at;
    return buffer_text(&word);
}

Strings split_words(const char *text) {
    Strings words = {0};
    while (!is_blank(text)) {
        text += strspn(text, BLANKS);
        PUSH(&words, take_word(&text));
    }
    return words;
}

const char *shell_quote(const char *word) {
    const char *at = word;
    while (*at != '\0' && (isalnum((unsigned char)*at) || strchr("_-./", *at) != NULL)) {
        at++;
    }
    return *at == '\0' && at > word ? word : format("'%s'", replace(word, "'", "'\\''"));
}

const char *shell_words(const char *start, Strings words) {
    EACH(word, words) start = format("%s %s", start, shell_quote(*word));
    return start;
}

const char *join(Strings strings, const char *separator) {
    Buffer joined = {0};
    EACH(string, strings) {
        append(&joined, string == strings.items ? "" : separator);
        append(&joined, *string);
    }
    return buffer_text(&joined);
}

bool has_string(Strings strings, const char *wanted) {
    EACH(string, strings) {
        if (equal(*string, wanted)) {
            return true;
        }
    }
    return false;
}

void push_all(Strings *strings, Strings more) {
    EACH(string, more) {
        PUSH(strings, *string);
    }
}

Strings strings_from(const char *const *until_null) {
    Strings strings = {0};
    for (; *until_null != NULL; until_null++) {
        PUSH(&strings, *until_null);
    }
    return strings;
}

void append_bytes(Buffer *buffer, const char *bytes, size_t length) {
    if (buffer->bytes == NULL || buffer->length + length >= buffer->capacity) {
        buffer->capacity = 2 * (buffer->length + length) + 16;
        buffer->bytes = memcpy(pool_alloc(buffer->capacity), buffer_text(buffer), buffer->length);
    }
    memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
}

void append(Buffer *buffer, const char *text) {
    append_bytes(buffer, text, strlen(text));
}

const char *buffer_text(const Buffer *buffer) {
    return buffer->bytes != NULL ? buffer->bytes : "";
}

uint64_t hash_text(uint64_t hash, const char *text) {
    hash ^= UINT64_C(0xcbf29ce484222325);
    for (size_t at = 0, length = strlen(text); at < length; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, text + at, length - at < sizeof word ? length - at : sizeof word);
        hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 32;
    }
    return hash;
}

const char *hash_name(uint64_t hash) {
    return format("%016" PRIx64, hash);
}
