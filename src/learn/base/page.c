#include "page.h"

#include <langinfo.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { PROSE_COLUMNS = 80, BAR_COLUMNS = 30 };

static const char *const COLOURS[] = {
    [STRONG] = "1", [FAINT] = "2", [GOOD] = "32", [BAD] = "1;31", [NOTE] = "36", [SELECTED] = "7",
};

static const char *const ASCII_SPELLINGS[][2] = {
    {"✓", "+"},  {"✗", "x"},  {"·", "."}, {"…", "..."}, {"→", "->"}, {"←", "<-"},
    {"×", "x"},  {"µ", "u"},  {"—", "-"}, {"–", "-"},   {"’", "'"},  {"‘", "'"},
    {"“", "\""}, {"”", "\""}, {"│", "|"}, {"─", "-"},   {"█", "#"},  {"░", "-"},
};

Screen screen_of(FILE *stream) {
    Screen screen = {.unicode = equal(nl_langinfo(CODESET), "UTF-8")};
    if (isatty(fileno(stream)) && !equal(getenv("TERM") ?: "", "dumb")) {
        struct winsize size = {0};
        ioctl(fileno(stream), TIOCGWINSZ, &size);
        screen.columns = size.ws_col ?: 80;
        screen.rows = size.ws_row ?: 24;
        screen.colour = equal(getenv("NO_COLOR") ?: "", "");
    }
    return screen;
}

Page page_for(FILE *stream) {
    return (Page){.screen = screen_of(stream)};
}

static const char *printable(Screen screen, const char *text) {
    for (size_t i = 0; i < COUNT_OF(ASCII_SPELLINGS) && !screen.unicode; i++) {
        if (contains(text, ASCII_SPELLINGS[i][0])) {
            text = replace(text, ASCII_SPELLINGS[i][0], ASCII_SPELLINGS[i][1]);
        }
    }
    Buffer safe = {0};
    for (const char *at = text; *at != '\0'; at++) {
        const unsigned char byte = (unsigned char)*at;
        if (byte == '\t') {
            append(&safe, "    ");
        } else if (byte < ' ' || byte == 0x7F || (byte > 0x7F && !screen.unicode)) {
            append(&safe, continues_character(*at) ? "" : "?");
        } else {
            append_bytes(&safe, at, 1);
        }
    }
    return buffer_text(&safe);
}

static const char *with_colour(Screen screen, Style style, const char *text) {
    return screen.colour && style != PLAIN ? format("\033[%sm%s\033[0m", COLOURS[style], text)
                                           : text;
}

// The length of a list item's "- " or "1. ", or 0.
static size_t bullet_length(const char *text) {
    const size_t digits = strspn(text, "0123456789");
    if (digits > 0) {
        return starts_with(text + digits, ". ") ? digits + 2 : 0;
    }
    return starts_with(text, "- ") || starts_with(text, "* ") ? 2 : 0;
}

// Where to end a line that has room for `columns` characters: at a blank, if there is one.
static const char *find_break(const char *text, size_t columns) {
    const char *end = text;
    for (size_t used = 0; *end != '\0' && used < columns; used++) {
        do {
            end++;
        } while (continues_character(*end));
    }
    const char *first_word = text + strspn(text, " ");
    for (const char *blank = end; *end != '\0' && blank > first_word; blank--) {
        if (*blank == ' ') {
            return blank;
        }
    }
    return end;
}

Strings wrap(const char *line, size_t columns) {
    size_t hang = strspn(line, " ");
    hang += bullet_length(line + hang) ?: hang;
    hang = hang < columns / 2 ? hang : 0;
    Strings lines = {0};
    size_t indent = 0;
    do {
        const char *end = find_break(line, columns != 0 ? columns - indent : SIZE_MAX);
        PUSH(&lines, trim_end(format("%*s%s", (int)indent, "", slice(line, end))));
        line = end + strspn(end, " ");
        indent = hang;
    } while (*line != '\0');
    return lines;
}

static void end_paragraph(Strings *lines, Strings *paragraph, size_t columns) {
    if (paragraph->count > 0) {
        push_all(lines, wrap(join(*paragraph, " "), columns));
    }
    *paragraph = (Strings){0};
}

Strings fill(const char *markdown, size_t columns) {
    Strings lines = {0};
    Strings paragraph = {0};
    bool fenced = false;
    const Strings source = split_lines(markdown);
    EACH(line, source) {
        const char *words = trim(*line);
        const bool fence = starts_with(words, "```");
        const bool indented = starts_with(*line, "    ") && paragraph.count == 0;
        const bool verbatim = fenced || indented || *words == '\0' || *words == '|';
        if (fence || verbatim || bullet_length(words) > 0) {
            end_paragraph(&lines, &paragraph, columns);
        }
        if (fence) {
            fenced = !fenced;
        } else if (verbatim) {
            PUSH(&lines, trim_end(format("%s%s", fenced ? "    " : "", *line)));
        } else {
            PUSH(&paragraph, words);
        }
    }
    end_paragraph(&lines, &paragraph, columns);
    return lines;
}

void page_add(Page *page, Style style, const char *text) {
    const Strings lines = *text != '\0' ? split_lines(text) : STRINGS("");
    const size_t columns = style == NOTE && !page->is_full_screen ? 0 : page->screen.columns;
    EACH(line, lines) {
        const Strings pieces = wrap(printable(page->screen, *line), columns);
        EACH(piece, pieces) {
            PUSH(&page->lines, with_colour(page->screen, style, *piece));
        }
    }
}

void page_add_prose(Page *page, const char *markdown) {
    const size_t columns = page->screen.columns;
    const bool narrow = columns != 0 && columns < PROSE_COLUMNS;
    page_add(page, PLAIN, join(fill(markdown, narrow ? columns : PROSE_COLUMNS), "\n"));
}

void page_print(const Page *page, FILE *stream) {
    EACH(line, page->lines) {
        fprintf(stream, "%s\n", *line);
    }
}

const char *progress_bar(Screen screen, const char *label, size_t done, size_t total) {
    const char *figures = format("%zu of %zu %s", done, total, label);
    const size_t room = screen.columns ?: PROSE_COLUMNS;
    if (room < strlen(figures) + 8 || total == 0) {
        return format("%.*s", (int)room, figures);
    }
    const size_t spare = room - strlen(figures) - 3;
    const size_t width = spare < BAR_COLUMNS ? spare : BAR_COLUMNS;
    Buffer full = {0};
    Buffer empty = {0};
    for (size_t i = 0; i < width; i++) {
        const bool reached = i < width * done / total || (i == 0 && done > 0);
        append(reached ? &full : &empty, reached ? "█" : "░");
    }
    return format("%s%s  %s", with_colour(screen, GOOD, printable(screen, buffer_text(&full))),
                  with_colour(screen, FAINT, printable(screen, buffer_text(&empty))), figures);
}
