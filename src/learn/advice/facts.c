// What the rules of chapters/advice.list can learn about a place in a file. The list says what each
// fact means.
#include "rules.h"

#include "learn/base/file.h"
#include "learn/base/names.h"
#include "learn/course/kit.h"
#include "syntax.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static const Token *at(const Query *query) {
    return query->place;
}

static const Token *before(const Query *query) {
    return query->place - 1;
}

static const Token *call(const Query *query) {
    return call_at(query->place);
}

static const Token *statement(const Query *query) {
    const Token *token = query->place;
    while (!is_end(token - 1) && !starts_statement(token)) token--;
    return token;
}

// A compiler points at the operator, or at the token on either side of it.
static const Token *sign(const Query *query) {
    const Token *place = query->place;
    return is_any(place, ". -> =") ? place : is_any(place - 1, ". -> =") ? place - 1 : place + 1;
}

static const char *left(const Query *query) {
    const Token *first = sign(query) - 1;
    while (!is_end(first) && (is_any(first, "] ) . ->") || is_any(first - 1, ". ->")))
        first = step_back(first);
    first += !is_word(first);
    first -= is(sign(query), "=") && is(first - 1, "*") && starts_statement(first - 1);
    return span_text((Span){first, sign(query)});
}

static const char *right(const Query *query) {
    return sign(query)[1].text;
}

static const char *word(const Query *query) {
    return query->place->text;
}

static const char *capitals(const Query *query) {
    Buffer text = {0};
    for (const char *letter = word(query); *letter != '\0'; letter++)
        append(&text, format("%c", toupper((unsigned char)*letter)));
    return buffer_text(&text);
}

static const char *says(const Query *query) {
    return query->says;
}

static const char *foreign(const Query *query) {
    Strings words = {0};
    for (const Token *token = all_tokens_of(query->says); !is_end(token); token++) {
        if (is(token, ";")) break; // a guess or a note follows
        if (is_word(token) && !contains(query->subject.code, token->text))
            PUSH(&words, token->text);
    }
    return join(words, " ");
}

static Declaration enclosing_function(const Query *query) {
    EACH(declaration, query->scope.items->declarations) {
        if (declaration->body != NULL && declaration->body < query->place &&
            query->place <= declaration->last)
            return *declaration;
    }
    return (Declaration){0};
}

static const Token *function(const Query *query) {
    return enclosing_function(query).first ?: tokens_of("");
}

static const char *function_name(const Query *query) {
    return enclosing_function(query).name;
}

static const char *open_select(const Query *query) {
    const Token *token = query->place - 1;
    while (!is_end(token) && !is_any(token, "{ END_SELECT " SELECTS)) token = step_back(token);
    return is_any(token, SELECTS) ? token->text : NULL;
}

// gcc gives the argument's number, and clang its parameter's name. Either points at the argument,
// or else at a macro around it.
static const char *argument(const Query *query) {
    const Token *place = query->place;
    const char *parameter = value_of(query, "parameter");
    for (const Token *token = place; token < after_call(place); token++) {
        const Token *callee = is_call(token) ? function_named(query->scope, token->text) : NULL;
        const Spans parameters = callee != NULL ? arguments_of(callee) : (Spans){0};
        const Spans arguments = arguments_of(token);
        for (size_t i = 0; i < parameters.count && i < arguments.count; i++) {
            if (equal(parameter, format("%zu of %s", i + 1, callee->text)) ||
                (!is(callee, token->text) && is(parameters.items[i].end - 1, parameter)))
                return format("%s, %s", token->text, span_text(arguments.items[i]));
        }
    }
    const Token *open = open_bracket(place);
    const Spans arguments = open != NULL ? arguments_of(open - 1) : (Spans){0};
    EACH(span, arguments) {
        if (place < span->end) return format("%s, %s", open[-1].text, span_text(*span));
    }
    return NULL;
}

static const char *signature(const Query *query) {
    const char *name = call(query)->text;
    const Token *callee = function_named(query->scope, name);
    if (callee == NULL) return NULL;
    return format("%s%s", name, text_between(callee + 1, callee[1].partner));
}

// The facts from here on are about a blank that the rule has filled.

static const char *blank(const Query *query, const char *name) {
    return value_of(query, name) ?: "";
}

static const char *members(const Query *query) {
    return join(members_of(query->scope, blank(query, "type")), ", ");
}

static const char *alias(const Query *query) {
    const char *wanted = tokens_in(format("typedef %s", blank(query, "type")));
    EACH(header, query->scope) {
        EACH(declaration, header->declarations) {
            if (is(declaration->first, "typedef") &&
                equal(tokens_in(text_between(declaration->first, declaration->last - 2)), wanted))
                return declaration->name;
        }
    }
    return NULL;
}

static const char *output_type(const Query *query) {
    const Declaration *future = look_up(query->scope, blank(query, "type"));
    const Token *output = future ? find_in((Span){future->first, future->last}, "output") : NULL;
    if (output == NULL || is(output - 1, "}")) return NULL;
    const Token *first = output;
    while (first > future->first && !is_any(first - 1, "; {")) first--;
    return span_text((Span){first, output});
}

static const char *similar_member(const Query *query) {
    return nearest_name(members_of(query->scope, blank(query, "type")), blank(query, "name"));
}

// A prefix that was left out, or the wrong case, is likelier than what a compiler guesses.
static const char *similar_name(const Query *query) {
    const char *typed = blank(query, "name");
    const bool is_short = strlen(typed) <= 5; // and so is like too many others
    Strings names = split_words(value_of(query, "common_names"));
    EACH(header, query->scope) {
        for (const Token *token = all_tokens_of(header->text); !is_end(token); token++) {
            if (!is_name(token) || is(token, typed)) continue;
            const char *bare = strchr(token->text, '_');
            const bool has_prefix =
                strncasecmp(token->text, "wk", 2) == 0 || strncasecmp(token->text, "toy", 3) == 0;
            if (!has_prefix && header != query->scope.items) continue;
            if ((has_prefix && bare != NULL && strcasecmp(bare + 1, typed) == 0) ||
                (strcasecmp(token->text, typed) == 0 &&
                 (!is_short || isupper((unsigned char)*token->text))))
                return token->text;
            PUSH(&names, token->text);
        }
    }
    return is_short ? NULL : ask(query, "guess") ?: nearest_name(names, typed);
}

static const char *used_above(const Query *query) {
    const Token *first = function(query);
    const Token *use =
        is_end(first) ? NULL : find_in((Span){first, query->place}, blank(query, "name"));
    return use != NULL ? use->text : NULL;
}

static const char *declared_below(const Query *query) {
    EACH(declaration, query->scope.items->declarations) {
        if (declaration->first > query->place && equal(declaration->name, blank(query, "name")))
            return format("%zu, %s", declaration->first->line, declaration->macro);
    }
    return NULL;
}

static const char *missing_header(const Query *query) {
    const char *header = ask(query, "standard_header") ?: header_with(blank(query, "name"));
    return header != NULL && !scope_contains(query->scope, header) ? header : NULL;
}

static const char *kit_header(const Query *query) {
    return header_called(path_name(blank(query, "name")));
}

static const char *own_header(const Query *query) {
    const char *name = blank(query, "name"), *folder = path_folder(in_kit(query->subject.path));
    return query->subject.home == NULL && file_exists(path_join(folder, name)) ? name : NULL;
}

#define CODE(fact) \
    { #fact, .code = (fact) }
#define TEXT(fact) \
    { #fact, .text = (fact) }

static const Fact FACTS[] = {
    CODE(at),
    CODE(before),
    CODE(call),
    CODE(statement),
    CODE(sign),
    CODE(function),
    TEXT(says),
    TEXT(word),
    TEXT(capitals),
    TEXT(left),
    TEXT(right),
    TEXT(open_select),
    TEXT(argument),
    TEXT(signature),
    TEXT(members),
    TEXT(similar_member),
    TEXT(similar_name),
    TEXT(used_above),
    TEXT(declared_below),
    TEXT(missing_header),
    TEXT(kit_header),
    TEXT(own_header),
    TEXT(foreign),
    TEXT(function_name),
    TEXT(alias),
    TEXT(output_type),
    {0},
};

Query query_about(SourceFile subject) {
    const Scope scope = scope_of(subject);
    // Read now, so that a caller may release what one question has allocated.
    EACH(header, scope) header->declarations = source_declarations(header->text);
    const Declarations own = scope.items->declarations;
    return (Query){read_rules(), FACTS, subject, scope,
                   .place = own.count > 0 ? own.items->first : tokens_of("")};
}
