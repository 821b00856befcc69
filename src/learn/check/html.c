#include "html.h"

#include "learn/base/fail.h"
#include "learn/base/file.h"
#include "learn/course/kit.h"
#include "make.h"

#include <stdlib.h>
#include <string.h>

static const char OPENING[] =
    "<!DOCTYPE html>\n<!-- Wakelings made this page, and may replace it. -->";

static bool may_replace(const char *path) {
    const char *old = file_read_or(path, NULL); // which only a plain file has
    return old != NULL && (!file_has_bytes(path) || starts_with(old, OPENING));
}

const char *html_path(const char *given) {
    if (given == NULL) return NULL;
    if (*given == '\0' || *given == '-' || ends_with(given, "/"))
        fail("--html takes the name of the page to write, such as run.html");
    const char *path = path_real(given)
                           ?: *given == '/' ? given
                                            : path_join(path_real(".") ?: ".", given);
    if ((file_exists(path) || is_link(path)) && !may_replace(path))
        fail("--html would replace %s, which it did not make. Name a new file, such as run.html",
             given);
    if (!is_writable(path_folder(path))) fail("you may not write in the folder of %s", given);
    return path;
}

// The result stays text in an element or an attribute.
static const char *escaped(const char *text) {
    return replace(replace(replace(text, "&", "&amp;"), "<", "&lt;"), "\"", "&quot;");
}

static const char *web_file(const char *name) {
    return file_read(in_kit(path_join("src/trace/viewer/web", name)));
}

static const char *file_element(SourceFile source) {
    return format("<div class=\"file\" data-name=\"%s\" data-path=\"%s%s\" hidden>%s</div>\n",
                  escaped(source.path), escaped(source.home ?: "/"), escaped(source.path),
                  escaped(source.code));
}

// The diagrams, or else why there are none. The viewer escapes all text, so none can end the
// element.
static const char *run_element(const char *log, SourceFiles sources) {
    if (log == NULL || !file_exists(log))
        return "<p class=\"notice\">The code did not run, so there are no steps to show.</p>\n";
    const char *viewer = kit_setting("viewer", "");
    const char *parts = format("%s.svg", log);
    bring_up_to_date(viewer);
    Strings words = STRINGS("sh", "-c", "exec \"$@\" >\"$0\"", parts, in_build(viewer), "--parts",
                            "--show=locks,atomics,queues");
    EACH(source, sources) PUSH(&words, format("--own=%s", source->path));
    PUSH(&words, log);
    const Outcome drawn = process_capture((Command){.words = words});
    if (!succeeded(drawn))
        return format("<p class=\"notice\">There is no diagram. %s</p>\n", escaped(drawn.output));
    return format("<script type=\"text/plain\" id=\"parts\">%s</script>\n", file_read(parts));
}

void html_write(const char *path, Page text, SourceFiles sources, const char *log) {
    const char *heading = escaped(text.lines.items[0]);
    const char *diagnosis = join((Strings){text.lines.items + 1, text.lines.count - 1}, "\n");
    Buffer html = {0};
    append(&html,
           format("%s\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                  "<title>%s</title>\n<style>\n%s%s</style>\n<h1>%s</h1>\n<pre>%s</pre>\n",
                  OPENING, heading, web_file("viewer.css"), web_file("run.css"), heading,
                  escaped(diagnosis)));
    EACH(source, sources) {
        if (source->code != NULL) append(&html, file_element(*source));
    }
    append(&html, run_element(log, sources));
    append(&html, format("<script>\n%s%s%s%s</script>\n</html>\n", web_file("source.js"),
                         web_file("diagnosis.js"), web_file("stepper.js"), web_file("run.js")));
    file_write(path, buffer_text(&html));
    fprintf(stderr, "The page is at %s\n", path_shown(path));
}

void html_write_trial(const char *path, Trial trial, const Verdict *verdict) {
    Page text = HTML_TEXT;
    page_add_trial_verdict(&text, trial, *verdict);
    const char *schedule = verdict->schedule;
    if (is_solved(verdict)) {
        schedule = trial.options.schedule ?: format("%zu-0", verdict->total);
        page_add(&text, PLAIN,
                 format("\nThe steps are those of one run%s: --schedule %s",
                        verdict->total > 1 ? " of one test" : "", schedule));
    }
    trial.options.schedule = schedule;
    html_write(path, text, trial.subjects, *schedule != '\0' ? log_of_trial(trial) : NULL);
}

const char *find_browser(void) {
    const Strings openers = STRINGS(getenv("BROWSER") ?: "xdg-open", "xdg-open", "wslview", "open");
    EACH(opener, openers) {
        if (is_installed(*opener)) return *opener;
    }
    return NULL;
}
