#include "commands.h"
#include "page.h"
#include "watch.h"

#include <locale.h>
#include <stdlib.h>
#include <unistd.h>

int main(int count, char **words) {
    setlocale(LC_CTYPE, "");
    const Strings arguments = {(const char **)words + 1, (size_t)count - 1};
    if (count > 1 && equal(words[1], "dev")) {
        return dispatch(MAINTAINERS_VERBS, (Strings){arguments.items + 1, arguments.count - 1});
    }
    if (count > 1) return dispatch(LEARNERS_VERBS, arguments);

    const Course course = course_load();
    if (isatty(STDIN_FILENO) && screen_of(stdout).columns != 0 && course.exercises.count > 0) {
        watch(&course);
    }
    print_standing(&course);
    return EXIT_SUCCESS;
}
