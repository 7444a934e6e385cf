#include "sim/kernel.h"

void
fl_kernel_clear(FlKernel *kernel)
{
    g_free(kernel->heap);
    *kernel = (FlKernel){0};
}

static bool
precedes(const FlEvent *a, const FlEvent *b)
{
    if (a->time != b->time)
        return a->time < b->time;
    return a->kind != b->kind ? a->kind < b->kind : a->sequence < b->sequence;
}

void
fl_kernel_schedule(FlKernel *kernel, FlTime time, int kind, uint32_t subject)
{
    g_assert(time >= kernel->now);
    if (kernel->count == kernel->capacity) {
        kernel->capacity = MAX(16, 2 * kernel->capacity);
        kernel->heap = g_renew(FlEvent, kernel->heap, kernel->capacity);
    }
    const FlEvent event = {time, kernel->scheduled++, kind, subject};
    size_t hole = kernel->count++;
    for (; hole > 0 && precedes(&event, &kernel->heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
        kernel->heap[hole] = kernel->heap[(hole - 1) / 2];
    kernel->heap[hole] = event;
}

bool
fl_kernel_next(FlKernel *kernel, FlEvent *event)
{
    if (kernel->count == 0)
        return false;
    FlEvent *heap = kernel->heap;
    *event = heap[0];
    kernel->now = event->time;
    const FlEvent last = heap[--kernel->count];
    size_t hole = 0;
    for (size_t child = 1; child < kernel->count; child = 2 * hole + 1) {
        if (child + 1 < kernel->count && precedes(&heap[child + 1], &heap[child]))
            child++;
        if (!precedes(&heap[child], &last))
            break;
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = last;
    return true;
}
