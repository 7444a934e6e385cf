/* The options of the noc world, checked against each other. */
#ifndef FL_SIM_NOC_CONFIG_H
#define FL_SIM_NOC_CONFIG_H

#include "sim/noc/mesh.h"
#include "sim/world.h"

typedef enum {
    FL_FAULT_NONE,
    FL_FAULT_DEAD,
} FlFaultKind;

/* One pattern at one rate, or the trace. */
typedef struct {
    FlWorkload *workload;
    char *cells[3]; /* its pattern and rate as text, NULL-terminated */
    char *name;     /* "uniform-0.1" */
} FlNocLoad;

typedef struct {
    FlWorldContext context;
    FlMeshShape shape;
    FlSchema *schema;
    FlStretch measured; /* cycles `after` to `until` - 1; all of a trace */
    size_t seeds;       /* in each split */
    size_t history_rows;
    uint32_t blocked_cycles;

    bool is_trace;
    size_t n_loads;
    FlNocLoad *loads;

    FlFaultKind fault_kind;
    GArray *fault_links; /* size_t: the sites that fail outside training */
    GArray *fault_times; /* FlTime from the start of measuring; empty for a random one */
    bool faults_aligned;
    size_t training_faults; /* for each link */
} FlNocConfig;

extern const FlOption fl_noc_options[];

FlNocConfig *
fl_noc_config_new(const FlOptions *options, const FlWorldContext *context, GError **error);

void
fl_noc_config_free(FlNocConfig *config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlNocConfig, fl_noc_config_free)

/* The cycles that one run measures. A trace has no seeds to tell runs apart, so its runs measure
 * one slice after another, the earliest for training. */
FlStretch
fl_noc_config_window(const FlNocConfig *config, FlSplit split, size_t seed_index);

#endif
