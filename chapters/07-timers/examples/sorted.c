// What it costs to keep timers in a sorted list.
#include <stdio.h>

typedef struct Timer {
    int deadline;
    struct Timer *next;
} Timer;

static long steps;

static void insert(Timer **list, Timer *timer) {
    for (; *list != NULL && (*list)->deadline <= timer->deadline; list = &(*list)->next) {
        steps++;
    }
    timer->next = *list;
    *list = timer;
}

int main(void) {
    static Timer timers[10000];
    for (int count = 100; count <= 10000; count *= 10) {
        Timer *list = NULL;
        steps = 0;
        for (int i = 0; i < count; i++) {
            timers[i].deadline = i * 7919 % count; // every deadline once, in no order
            insert(&list, &timers[i]);
        }
        printf("%5d timers: %4ld steps for each\n", count, steps / count);
    }
}
