/* Deals the groups of a world into training, validation and test, unless the world has. */
#ifndef FL_STUDY_SPLITS_H
#define FL_STUDY_SPLITS_H

#include "sim/world.h"

typedef enum {
    FL_SPLIT_BY_GROUP,
    FL_SPLIT_BY_ROW, /* leaks: each group is in every split, with a part of its rows */
} FlSplitRule;

typedef struct {
    FlSplitRule rule;
    double validation_share, test_share;
    uint64_t seed;
} FlSplits;

/* For a fleet's `evaluation` table to include. */
extern const FlOption fl_split_options[];

gboolean
fl_splits_read(FlSplits *splits, const FlOptions *options, uint64_t seed, GError **error);

/* It depends on the group's key alone, so a drive stays where it is when the fleet changes. */
bool
fl_splits_include(const FlSplits *splits, FlSplit split, FlGroup group);

/* The part of an episode that a split may use. It borrows from the whole. */
typedef struct {
    FlEpisode episode;
    bool *foreign;
} FlCut;

FlCut
fl_splits_cut(const FlSplits *splits, FlSplit split, const FlEpisode *whole);

void
fl_cut_clear(FlCut *cut);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FlCut, fl_cut_clear)

#endif
