#include "game.h"

#include <string.h>

enum { NAME, PLACE, SOURCE, STATE }; // a thread's fields
enum { FEWEST_STEPS = 3 };

// A line that is too long is cut, so that the board keeps its shape.
static void add_row(Page *page, Style style, const char *text) {
    const size_t columns = page->screen.columns;
    if (columns > strlen("...") && strlen(text) > columns) {
        const char *end = text + columns - strlen("...");
        while (end > text && continues_character(*end)) end--;
        text = format("%s...", slice(text, end));
    }
    page_add(page, style, text);
}

// Each thread has a row for its line of source, and one for its wait and for each of its moves.
// Where rows are scarce, a thread's place stands for its source, and shares a row with those.
static void add_threads(Page *page, Strings lines, bool is_brief) {
    int width = 0, number = 0;
    EACH(line, lines) {
        const Strings thread = fields_of(*line, "thread");
        if (thread.count > 0 && (int)strlen(thread.items[NAME]) > width)
            width = (int)strlen(thread.items[NAME]);
    }
    const char *name = "", *place = "";
    EACH(line, lines) {
        const Strings thread = fields_of(*line, "thread"), move = fields_of(*line, "move");
        const char *words = move.count > 0 ? move.items[1] : "";
        if (thread.count > 0) {
            const char *const *field = thread.items;
            const bool has_row = !is_brief && *field[PLACE] != '\0';
            if (has_row) {
                add_row(
                    page, PLAIN,
                    format("    %-*s  %s  %s", width, field[NAME], field[PLACE], field[SOURCE]));
            }
            name = has_row ? "" : field[NAME];
            place = has_row ? "" : field[PLACE];
            words = field[STATE];
        }
        if (*words == '\0') continue;
        const char *key = move.count > 0 ? format("%d", ++number) : "";
        add_row(page, move.count > 0 ? STRONG : FAINT,
                trim_end(format("%3s %-*s  %-30s  %s", key, width, name, words, place)));
    }
}

void page_add_board(Page *page, const Position *position, size_t rows) {
    const Strings lines = split_lines(position->verdict.text);
    Strings steps = {0}, values = {0};
    EACH(line, lines) {
        // A step has no mark here, as there is no failure yet that it could be the key to.
        if (**line == ' ') PUSH(&steps, format("    %s", *line + strlen("  > ")));
        if (starts_with(*line, "value\t")) PUSH(&values, join(fields_of(*line, "value"), ": "));
    }
    Page now = {.screen = page->screen};
    if (values.count > 0) add_row(&now, GOOD, format("    %s", join(values, "   ")));
    if (values.count > 0) page_add(&now, PLAIN, "");
    Page full = {.screen = page->screen};
    add_threads(&full, lines, false);
    const size_t taken = page->lines.count + now.lines.count + 1;
    add_threads(&now, lines, rows != 0 && taken + FEWEST_STEPS + full.lines.count > rows);

    const size_t others = page->lines.count + now.lines.count + 1;
    const size_t room = rows == 0 ? steps.count : rows > others ? rows - others : 0;
    for (size_t i = steps.count > room ? steps.count - room : 0; i < steps.count; i++)
        add_row(page, PLAIN, steps.items[i]);
    if (steps.count > 0 && room > 0) page_add(page, PLAIN, "");
    push_all(&page->lines, now.lines);
}
