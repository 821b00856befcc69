// A deadline that passes while another branch's handler is running, and is noticed all the same.
#include "03-waker/block-on.h"
#include "05-select/racy-guard.h"

#include <stdio.h>

int main(void) {
    ToyShift shift = toy_shift((ToyRota){.jobs = 5, .work_ms = 60, .rest_ms = 80, .shift_ms = 100});
    toy_block(&shift.future);
    printf("%d done, %s\n", shift.output.done, shift.output.timed_out ? "timed out" : "in time");
    return 0;
}
