#include "archive.h"

#include "filename.h"
#include "learn/base/fail.h"
#include "learn/base/file.h"
#include "learn/base/process.h"
#include "learn/course/kit.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_ENTRIES = 100000, UNZIP_SECONDS = 60 };

// Some of unzip's exit statuses.
enum { WARNED = 1, MALFORMED = 2, CORRUPT = 3, NONE_MATCHED = 11, OVERLAPS = 12, CUT_SHORT = 51 };

static Outcome run_script(const char *script, Strings arguments) {
    Strings words = STRINGS("sh", "-c", script, "sh");
    push_all(&words, arguments);
    return process_capture((Command){.words = words,
                                     .environment = STRINGS("LC_ALL=C.UTF-8", "UNZIP=", "ZIPINFO="),
                                     .seconds = UNZIP_SECONDS});
}

static int compare_names(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

// Reads a line such as `-rw-r--r--  3.0 unx  412 tx defN 20260101.120000 a/b.c`.
static void add_entry(Archive *archive, const char *line) {
    char mode = 0;
    char text_or_binary = 0;
    char method[5] = "";
    int name_at = 0;
    sscanf(line, "%c%*s %*[0-9.] %*s %*[0-9] %c%*s %4s %*[0-9.] %n", &mode, &text_or_binary, method,
           &name_at);
    if (name_at == 0) return;
    const char *name = replace(line + name_at, "\\", "/"); // as Windows once wrote them
    PUSH(&archive->names, name);
    if (*name == '/' || contains(format("/%s/", name), "/../")) {
        archive->problem = format("is unsafe, as %s leads out of it", name);
    } else if (mode == 'l' && is_work(name)) {
        archive->problem = format("is unsafe, as %s is a link", name);
    } else if (isupper((unsigned char)text_or_binary)) {
        archive->problem = "is encrypted";
    } else if (!contains("stor defN defX defF defS d64N d64X d64F d64S bzp2", method)) {
        archive->problem = format("uses a compression that unzip cannot read (%s)", method);
        archive->is_sound = true;
    }
}

Archive archive_open(const char *path) {
    static bool has_unzip;
    has_unzip = has_unzip || contains(run_script("unzip -Z", (Strings){0}).output, "Info-ZIP");
    if (!has_unzip) {
        fail("%s needs Info-ZIP's unzip; BusyBox's will not do. On Debian: apt-get install unzip",
             path);
    }
    // unzip reads an archive's name as a pattern, so it is given a plain one.
    Archive archive = {.path = path_join(scratch_folder(), "archive.zip")};
    if (symlink(path_real(path) ?: path, archive.path) != 0) fail("cannot write %s", archive.path);
    const char *listing = format("%s.list", archive.path);
    const Outcome outcome =
        run_script("unzip -Z -T \"$1\" | head -n \"$2\" >\"$3\"",
                   STRINGS(archive.path, format("%d", MOST_ENTRIES + 3), listing));
    if (!succeeded(outcome)) fail("cannot list %s: %s", path, trim(outcome.output));
    const Strings lines = split_lines(file_read(listing));
    EACH(line, lines) add_entry(&archive, *line);
    const Strings names = archive.names;
    if (names.count == 0) return (Archive){.problem = "is empty, damaged or not a zip"};
    if (names.count > MOST_ENTRIES) {
        return (Archive){.problem = format("has more than the limit of %d files", MOST_ENTRIES)};
    }
    qsort(names.items, names.count, sizeof *names.items, compare_names);
    for (size_t i = 1; i < names.count; i++) {
        if (equal(names.items[i - 1], names.items[i]) && is_work(names.items[i])) {
            archive.problem = format("is ambiguous, as it holds %s twice", names.items[i]);
        }
    }
    return archive;
}

const char *archive_unpack(Archive *archive, Strings patterns, size_t *room) {
    if (archive->problem != NULL) return NULL;
    // The sizes that a zip declares may be false, so the bytes are counted before any is written.
    Strings arguments = STRINGS(format("%zu", *room + 1), archive->path);
    push_all(&arguments, patterns);
    const Outcome counted = run_script(
        "most=$1 && shift && unzip -p -C \"$@\" 2>/dev/null | head -c $most | wc -c", arguments);
    const size_t size = to_count(trim(counted.output));
    if (!succeeded(counted) || size > *room) {
        archive->problem = "unpacks to more than the limit";
        return NULL;
    }
    *room -= size;
    const char *folder = arguments.items[0] = scratch_folder();
    const Outcome outcome =
        run_script("to=$1 && shift && exec unzip -qq -n -C \"$@\" -d \"$to\"", arguments);
    const int status = outcome.ending == ENDED_BY_EXIT ? outcome.code : -1;
    if (status == 0 || status == WARNED || status == NONE_MATCHED) return folder;
    archive->is_sound =
        status != MALFORMED && status != CORRUPT && status != OVERLAPS && status != CUT_SHORT;
    archive->problem =
        archive->is_sound ? format("defeats unzip, which ends with %d", status) : "is damaged";
    return NULL;
}
