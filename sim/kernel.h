/* The event kernel: plain-data events in a total order of time, priority and sequence. */
#ifndef FL_SIM_KERNEL_H
#define FL_SIM_KERNEL_H

#include <stdbool.h>

#include "core/schema.h"

typedef struct {
    FlTime time;
    uint64_t sequence; /* of scheduling, which orders events of the same time and kind */
    int kind;          /* the world's own enum; also the priority, lowest first */
    uint32_t subject;  /* what it happens to */
} FlEvent;

/* Starts zeroed. */
typedef struct {
    FlTime now;
    uint64_t scheduled;
    size_t count, capacity;
    FlEvent *heap;
} FlKernel;

void
fl_kernel_clear(FlKernel *kernel);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FlKernel, fl_kernel_clear)

/* `time` must not lie in the past. */
void
fl_kernel_schedule(FlKernel *kernel, FlTime time, int kind, uint32_t subject);

/* Takes the next event and moves the clock to it, or returns false if there is none. */
bool
fl_kernel_next(FlKernel *kernel, FlEvent *event);

#endif
