/* A view and a chain for each region: what is fitted, saved and run as one classifier. */
#ifndef FL_DETECTORS_UNITS_H
#define FL_DETECTORS_UNITS_H

#include "detectors/chain.h"
#include "detectors/view.h"

typedef struct {
    FlView *view;
    FlChain *chain;
} FlUnit;

typedef struct {
    const FlOptions *options;
    uint64_t seed;
    FlPartition *partition;
    size_t history;    /* earlier rows that a score needs */
    size_t block_rows; /* how many to work on at once */
    size_t count;
    FlUnit items[];
} FlUnits;

/* `partition`, `outputs` and `window`, for a detector's table to include. */
extern const FlOption fl_units_options[];

FlUnits *
fl_units_new(const FlRecipe *recipe, const FlOptions *options, const FlSchema *schema,
             uint64_t seed, GError **error);

void
fl_units_free(FlUnits *units);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlUnits, fl_units_free)

void
fl_units_save(const FlUnits *units, FlStore *store);

gboolean
fl_units_load(FlUnits *units, const FlStore *store, GError **error);

FlCost
fl_units_cost(const FlUnits *units);

#endif
