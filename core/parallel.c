#include "core/parallel.h"

#include <stdbool.h>

enum {
    RESULTS_PER_JOB = 4
};

typedef struct {
    bool ready;
    void *result;
    GError *error;
} Slot;

typedef struct {
    const FlRunner *runner;
    const FlBatch *batch;
    GMutex lock;
    GCond slot_freed;
    size_t started, collected, n_slots;
    Slot *slots;
    GError *error;
} Run;

static void
clear_slot(const FlBatch *batch, Slot *slot)
{
    if (slot->result && batch->free_result)
        batch->free_result(slot->result);
    g_clear_error(&slot->error);
    *slot = (Slot){0};
}

/* Collects every result that is next in order. The lock is held. */
static void
collect_ready(Run *run)
{
    const FlBatch *batch = run->batch;
    while (!run->error && run->slots[run->collected % run->n_slots].ready) {
        Slot *slot = &run->slots[run->collected % run->n_slots];
        run->error = g_steal_pointer(&slot->error);
        if (!run->error && batch->collect)
            batch->collect(batch->data, run->collected, slot->result, &run->error);
        clear_slot(batch, slot);
        run->collected++;
        if (run->runner->progress)
            run->runner->progress(run->runner->listener, batch->activity, run->collected,
                                  batch->count);
    }
    g_cond_broadcast(&run->slot_freed);
}

static void *
work_until_done(void *data)
{
    Run *run = data;
    g_mutex_lock(&run->lock);
    while (!run->error && run->started < run->batch->count) {
        if (run->started == run->collected + run->n_slots) {
            g_cond_wait(&run->slot_freed, &run->lock);
            continue;
        }
        const size_t index = run->started++;
        g_mutex_unlock(&run->lock);
        Slot slot = {.ready = true};
        slot.result = run->batch->work(run->batch->data, index, &slot.error);
        g_mutex_lock(&run->lock);
        run->slots[index % run->n_slots] = slot;
        collect_ready(run);
    }
    g_mutex_unlock(&run->lock);
    return NULL;
}

gboolean
fl_runner_run(const FlRunner *runner, const FlBatch *batch, GError **error)
{
    const size_t jobs = MAX(1, MIN(runner->jobs, batch->count));
    Run run = {.runner = runner, .batch = batch, .n_slots = jobs * RESULTS_PER_JOB};
    run.slots = g_new0(Slot, run.n_slots);
    g_mutex_init(&run.lock);
    g_cond_init(&run.slot_freed);
    if (runner->progress)
        runner->progress(runner->listener, batch->activity, 0, batch->count);

    g_autofree GThread **threads = g_new(GThread *, jobs);
    for (size_t i = 1; i < jobs; i++)
        threads[i] = g_thread_new("worker", work_until_done, &run);
    work_until_done(&run);
    for (size_t i = 1; i < jobs; i++)
        g_thread_join(threads[i]);

    for (size_t i = 0; i < run.n_slots; i++)
        clear_slot(batch, &run.slots[i]);
    g_free(run.slots);
    g_cond_clear(&run.slot_freed);
    g_mutex_clear(&run.lock);
    if (run.error)
        g_propagate_error(error, run.error);
    return run.error == NULL;
}
