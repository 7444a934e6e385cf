/* Memory that one thread reuses from block to block of rows. */
#ifndef FL_DETECTORS_WORKSPACE_H
#define FL_DETECTORS_WORKSPACE_H

#include <glib.h>

typedef enum {
    FL_BUFFER_ROWS,
    FL_BUFFER_EVEN_STAGES,
    FL_BUFFER_ODD_STAGES,
    FL_BUFFER_FEATURES,
    FL_BUFFER_RESULTS,
    FL_N_BUFFERS,
} FlBuffer;

/* Starts as {0}. */
typedef struct {
    void *buffers[FL_N_BUFFERS];
    size_t sizes[FL_N_BUFFERS];
} FlWorkspace;

/* A buffer that has to grow loses its content. */
static inline void *
fl_workspace_reserve(FlWorkspace *workspace, FlBuffer buffer, size_t n_bytes)
{
    if (!workspace->buffers[buffer] || n_bytes > workspace->sizes[buffer]) {
        g_free(workspace->buffers[buffer]);
        workspace->buffers[buffer] = g_malloc(MAX(n_bytes, 1));
        workspace->sizes[buffer] = n_bytes;
    }
    return workspace->buffers[buffer];
}

static inline void
fl_workspace_clear(FlWorkspace *workspace)
{
    for (size_t i = 0; i < FL_N_BUFFERS; i++)
        g_free(workspace->buffers[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FlWorkspace, fl_workspace_clear)

#endif
