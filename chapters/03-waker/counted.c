#include "03-waker/counted.h"

void toy_counted_init(ToyCounted *counted, ToyCountedFn *wake, ToyCountedFn *destroy) {
    atomic_init(&counted->owners, 1);
    counted->wake = wake;
    counted->destroy = destroy;
}

void toy_retain(ToyCounted *counted) {
    atomic_fetch_add(&counted->owners, 1);
}

void toy_release(ToyCounted *counted) {
    // One step both subtracts and tells what was there. With two, two threads could both subtract,
    // both read zero, and both destroy.
    if (atomic_fetch_sub(&counted->owners, 1) == 1) counted->destroy(counted);
}

static void waker_clone(void *data) {
    toy_retain(data);
}

static void waker_wake_by_ref(void *data) {
    ToyCounted *counted = data;
    counted->wake(counted);
}

static void waker_drop(void *data) {
    toy_release(data);
}

static void waker_wake(void *data) {
    // In this order, because the waker may be the last owner.
    waker_wake_by_ref(data);
    waker_drop(data);
}

static const WkWakerVTable vtable = {
    .clone = waker_clone,
    .wake = waker_wake,
    .wake_by_ref = waker_wake_by_ref,
    .drop = waker_drop,
};

WkWaker toy_waker(ToyCounted *counted) {
    return (WkWaker){.data = counted, .vtable = &vtable};
}
