// The watchdog: stops a test that no longer calls the lab, and finds out where it is.
#ifndef LAB_MODEL_WATCHDOG_H
#define LAB_MODEL_WATCHDOG_H

void lab_watchdog_start(void);

#endif
