#include <lab/story.h>

#include <inttypes.h>
#include <lab/record.h>

enum { MOST_LINES = 16, MOST_LINES_OF_A_LOOP = 8, MOST_INDENT = 4, LARGEST_PLAIN_NUMBER = 1 << 24 };

typedef struct {
    const LabEvent *event;
    const LabEvent *answer; // a poll in which nothing else is shown shares a line with its answer
    char time[24];
    char text[144];
} Line;

typedef struct {
    const LabReader *reader;
    bool shows_locks;
    int count;
    Line lines[LAB_KEPT_EVENTS];
} Story;

static bool is_answer(const LabEvent *event) {
    return event->kind == LAB_EVENT_PENDING || event->kind == LAB_EVENT_READY;
}

static bool is_shown(const Story *story, const LabEvent *event) {
    const bool is_own = lab_is_own(story->reader, event->place.file) || story->reader->wants_full;
    switch (event->kind) {
    case LAB_EVENT_POLL:
    case LAB_EVENT_PENDING:
    case LAB_EVENT_READY:
        return is_own || event->number <= 1;
    case LAB_EVENT_DROP:
        return is_own || event->number == WK_FUTURE_PINNED;
    case LAB_EVENT_LOCK:
    case LAB_EVENT_UNLOCK:
        return is_own && story->shows_locks;
    case LAB_EVENT_RESUME:
        return event->number == LAB_RESUME_SPURIOUS;
    case LAB_EVENT_SPAWN:
    case LAB_EVENT_WAKE:
    case LAB_EVENT_WAKE_BY_REF:
    case LAB_EVENT_THREAD_END:
    case LAB_EVENT_NOTE:
        return true;
    case LAB_EVENT_FAULT:
        return false;
    default:
        return is_own;
    }
}

// Wakers are numbered in order of appearance. Zero means that the story has only one.
static int waker_number(const Story *story, const void *task) {
    const void *seen[MOST_LINES];
    int count = 0, number = 0;
    for (int i = 0; i < story->count && count < MOST_LINES; i++) {
        const void *other = story->lines[i].event->task;
        int known = 0;
        while (known < count && seen[known] != other) known++;
        if (other == NULL || known < count) continue;
        seen[count++] = other;
        if (other == task) number = count;
    }
    return count > 1 ? number : 0;
}

static void describe_waker(FILE *out, const Story *story, const char *verb, const LabEvent *event) {
    const int number = waker_number(story, event->task);
    if (number == 0) {
        fprintf(out, "%s the waker", verb);
    } else {
        fprintf(out, "%s waker %d", verb, number);
    }
}

static bool mentions_wakers(const Story *story) {
    for (int i = 0; i < story->count; i++) {
        const LabEventKind kind = story->lines[i].event->kind;
        if (kind >= LAB_EVENT_CLONE && kind <= LAB_EVENT_WAKER_DROP) return true;
    }
    return false;
}

static const char *answer_word(const LabEvent *answer) {
    return answer->kind == LAB_EVENT_READY ? "Ready" : "Pending";
}

static void describe_poll(FILE *out, const Story *story, const Line *line) {
    fprintf(out, "polls %s", line->event->text);
    const int number = waker_number(story, line->event->task);
    if (number > 0 && line->event->number == 0 && mentions_wakers(story)) {
        fprintf(out, " with waker %d", number);
    }
    if (line->answer != NULL) fprintf(out, ": %s", answer_word(line->answer));
}

// A large value is probably an address, which would differ from run to run.
static void describe_atomic(FILE *out, const char *verb, const LabEvent *event) {
    fprintf(out, "%s %s", verb, event->text);
    if (event->number > -LARGEST_PLAIN_NUMBER && event->number < LARGEST_PLAIN_NUMBER) {
        fprintf(out, ": %" PRId64, event->number);
    }
}

static void describe(FILE *out, const Story *story, const Line *line) {
    const LabEvent *event = line->event;
    const char *text = event->text;
    // clang-format off
    switch (event->kind) {
    case LAB_EVENT_SPAWN:        fprintf(out, "spawns %s", text); break;
    case LAB_EVENT_QUEUE:        fprintf(out, "queues %s", *text ? text : "a task"); break;
    case LAB_EVENT_POLL:         describe_poll(out, story, line); break;
    case LAB_EVENT_PENDING:
    case LAB_EVENT_READY:        fprintf(out, "%s answers %s", text, answer_word(event)); break;
    case LAB_EVENT_DROP:         fprintf(out, "drops %s", text); break;
    case LAB_EVENT_CLONE:        describe_waker(out, story, "clones", event); break;
    case LAB_EVENT_WAKE:         describe_waker(out, story, "wakes and gives up", event); break;
    case LAB_EVENT_WAKE_BY_REF:  describe_waker(out, story, "wakes", event); break;
    case LAB_EVENT_WAKER_DROP:   describe_waker(out, story, "drops", event); break;
    case LAB_EVENT_THREAD_START: fprintf(out, "starts the thread %s", text); break;
    case LAB_EVENT_THREAD_END:   fputs("ends", out); break;
    case LAB_EVENT_RESUME:       fputs("stops waiting, with no signal", out); break;
    case LAB_EVENT_LOCK:         fprintf(out, "locks %s", text); break;
    case LAB_EVENT_UNLOCK:       fprintf(out, "unlocks %s", text); break;
    case LAB_EVENT_SIGNAL:       fprintf(out, "signals %s", text); break;
    case LAB_EVENT_LOAD:         describe_atomic(out, "loads", event); break;
    case LAB_EVENT_STORE:        describe_atomic(out, "stores", event); break;
    default:                     fputs(text, out); break;
    }
    // clang-format on
    if (event->kind == LAB_EVENT_SIGNAL && event->number == 0) fputs("; nobody waits", out);
    if (event->kind == LAB_EVENT_DROP && event->number != WK_FUTURE_DONE)
        fputs(", unfinished", out);
}

// How many shown polls are open on the line's thread.
static int depth_of(const Story *story, const Line *line) {
    int depth = 0;
    for (const Line *earlier = story->lines; earlier <= line; earlier++) {
        if (earlier->event->thread != line->event->thread) continue;
        if (is_answer(earlier->event) && depth > 0) depth--;
        if (earlier < line && earlier->event->kind == LAB_EVENT_POLL && !earlier->answer) depth++;
    }
    return depth < MOST_INDENT ? depth : MOST_INDENT;
}

static void word_line(const Story *story, Line *line) {
    const int64_t time = line->event->time;
    snprintf(line->time, sizeof line->time, "%.*f ms", time % LAB_MILLISECOND != 0 ? 3 : 0,
             (double)time / LAB_MILLISECOND);
    FILE *out = fmemopen(line->text, sizeof line->text, "w");
    fprintf(out, "%*s", 2 * depth_of(story, line), "");
    describe(out, story, line);
    fclose(out);
}

static void gather(Story *story) {
    story->count = 0;
    for (long number = lab_first_event(); number < lab_record->event_count; number++) {
        const LabEvent *event = lab_event(number);
        if (!is_shown(story, event)) continue;
        Line *last = story->count > 0 ? &story->lines[story->count - 1] : NULL;
        if (last != NULL && is_answer(event) && last->event->kind == LAB_EVENT_POLL &&
            last->answer == NULL && last->event->object == event->object) {
            last->answer = event;
        } else {
            story->lines[story->count++] = (Line){.event = event};
        }
    }
}

static int widen(int width, const char *text) {
    return (int)strlen(text) > width ? (int)strlen(text) : width;
}

static void print_lines(FILE *out, Story *story) {
    int time_width = 0, name_width = 0, text_width = 0;
    for (Line *line = story->lines; line < story->lines + story->count; line++) {
        word_line(story, line);
        time_width = widen(time_width, line->time);
        name_width = widen(name_width, lab_thread_name(line->event->thread).text);
        if (lab_is_own(story->reader, line->event->place.file))
            text_width = widen(text_width, line->text);
    }
    for (const Line *line = story->lines; line < story->lines + story->count; line++) {
        const WkPlace place = line->event->place;
        fprintf(out, "    %*s  %-*s  ", time_width, line->time, name_width,
                lab_thread_name(line->event->thread).text);
        if (lab_is_own(story->reader, place.file)) {
            fprintf(out, "%-*s   %s:%d\n", text_width, line->text, lab_base_name(place.file),
                    place.line);
        } else {
            fprintf(out, "%s\n", line->text);
        }
    }
}

void lab_print_story(FILE *out, const LabReader *reader, const char *mistake) {
    static Story story;
    story.reader = reader;
    story.shows_locks =
        reader->wants_full || lab_record->preemptions > 0 || strstr(mistake, "lock") != NULL;
    gather(&story);

    const int most = strcmp(mistake, "spinning") == 0 ? MOST_LINES_OF_A_LOOP : MOST_LINES;
    const int skipped = story.count > most && !reader->wants_full ? story.count - most : 0;
    story.count -= skipped;
    memmove(story.lines, story.lines + skipped, story.count * sizeof(Line));
    if (skipped > 0) fputs("    ...\n", out);
    print_lines(out, &story);
}
