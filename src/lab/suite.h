// Runs one test, with Check, in a process of its own. The outcome is left in the record.
#ifndef LAB_SUITE_H
#define LAB_SUITE_H

#include <lab/record.h>

// Every test of the program, in file order.
extern LabTest *lab_tests;

// Searches the test's schedules, or with a `schedule` runs that one.
void lab_run_test(const LabTest *test, const LabSchedule *schedule);

// The same in this process, for a debugger. It ends with lab_last_words.
_Noreturn void lab_run_test_in_place(const LabTest *test, const LabSchedule *schedule);

#endif
