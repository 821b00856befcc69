// Carriers: the real threads on which a program's threads run.
//
// Starting a thread costs more than a whole schedule, so a carrier is used again, with its
// _Thread_local variables put back as they were.
#ifndef LAB_MODEL_CARRIER_H
#define LAB_MODEL_CARRIER_H

#include <pthread.h>
#include <semaphore.h>
#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct LabCarrier {
    pthread_t handle;
    const void *stack_top; // no frame of the program's lies above it
    sem_t turn;
    void (*enter)(void *argument);
    void (*leave)(void *argument);
    void *argument;
    jmp_buf way_out;
    void *locals, *fresh_locals;
    size_t locals_size;
    struct LabCarrier *next_idle;
} LabCarrier;

// Makes the calling thread a carrier, the one that lab_carrier_of_main returns.
void lab_carrier_adopt_main(const void *stack_top);
LabCarrier *lab_carrier_of_main(void);

// Finds an idle carrier, or returns null. Once resumed, it calls `enter` and then `leave`.
LabCarrier *lab_carrier_hire(void (*enter)(void *), void (*leave)(void *), void *argument);

// Makes a carrier idle again. It must have reached `leave`.
void lab_carrier_dismiss(LabCarrier *carrier);

void lab_carrier_resume(LabCarrier *carrier);
void lab_carrier_suspend(LabCarrier *carrier);
bool lab_carrier_is_caller(const LabCarrier *carrier);

// Jumps out of the calling carrier's `enter`, to its `leave`.
_Noreturn void lab_carrier_leave(void);

// Gives the calling carrier the _Thread_local variables of a new thread.
void lab_carrier_reset_locals(void);

#endif
