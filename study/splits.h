/* Deals the groups of a world into training, validation and test, unless the world has. */
#ifndef FL_STUDY_SPLITS_H
#define FL_STUDY_SPLITS_H

#include "sim/world.h"

typedef enum {
    FL_SPLIT_BY_GROUP,
    FL_SPLIT_BY_TIME,     /* each group is in every split, for one period */
    FL_SPLIT_BY_ROW,      /* leaks: each group is in every split, with a random part of its rows */
    FL_SPLIT_BY_OWN_TIME, /* the end of each series is its test, and there is no validation */
} FlSplitRule;

typedef struct {
    FlSplitRule rule;
    double validation_share, test_share;
    size_t n_folds, fold;
    bool is_noise; /* every known value is replaced by a random one */
    uint64_t seed;
    FlTime gap;
    FlStretch periods[FL_SPLITS];
} FlSplits;

/* For a fleet's `evaluation` table to include. */
extern const FlOption fl_split_options[];

gboolean
fl_splits_read(FlSplits *splits, const FlOptions *options, uint64_t seed, GError **error);

/* For the `evaluation` table of hosts to include. */
extern const FlOption fl_host_split_options[];

/* By host if there are faults to set a threshold for, and else by each host's own time. */
gboolean
fl_splits_read_hosts(FlSplits *splits, const FlOptions *options, uint64_t seed, bool has_faults,
                     FlTime horizon, GError **error);

/* Places the periods of a split by time within `span`, a horizon apart. */
gboolean
fl_splits_lay_out(FlSplits *splits, const FlOptions *options, FlStretch span, FlTime horizon,
                  GError **error);

/* It depends on the group's key alone, so a drive stays where it is when the fleet changes. */
bool
fl_splits_include(const FlSplits *splits, FlSplit split, FlGroup group);

/* The part of an episode that a split may use. It borrows from the whole. */
typedef struct {
    bool is_used; /* false if there is no such part */
    FlEpisode episode;
    bool *foreign;
    double *noise;
} FlCut;

FlCut
fl_splits_cut(const FlSplits *splits, FlSplit split, const FlEpisode *whole);

void
fl_cut_clear(FlCut *cut);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FlCut, fl_cut_clear)

#endif
