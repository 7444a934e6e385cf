/* The parallel runner. Items are worked on in any order but collected in index order, so a result
 * is the same at any number of jobs. */
#ifndef FL_CORE_PARALLEL_H
#define FL_CORE_PARALLEL_H

#include <glib.h>

typedef struct {
    size_t jobs;
    /* Told after each collected item, by one thread at a time. May be NULL. */
    void (*progress)(void *listener, const char *activity, size_t done, size_t total);
    void *listener;
} FlRunner;

typedef struct {
    const char *activity; /* for the progress bar: "training networks" */
    size_t count;
    /* Runs on any thread, beside other items. Fails by setting `error`. */
    void *(*work)(void *data, size_t index, GError **error);
    /* Runs for one item at a time, in index order. May be NULL. */
    gboolean (*collect)(void *data, size_t index, void *result, GError **error);
    GDestroyNotify free_result; /* for each result but NULL, collected or not. May be NULL */
    void *data;
} FlBatch;

/* Holds a few results per job at most. Of several failures, reports that of the lowest index. */
gboolean
fl_runner_run(const FlRunner *runner, const FlBatch *batch, GError **error);

#endif
