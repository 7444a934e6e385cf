/* What evaluation keeps of one detector's scores: enough to judge them at any threshold.
 *
 * A worker makes one tally for each group and adds the group's episodes to it. The tally of a whole
 * split is made the same way, and is given the groups' tallies in group order. */
#ifndef FL_EVAL_TALLY_H
#define FL_EVAL_TALLY_H

#include "eval/protocol.h"

typedef struct FlTally FlTally;

/* `protocol` is copied; `schema` must outlive the tally. */
FlTally *
fl_tally_new(const FlProtocol *protocol, const FlSchema *schema);

void
fl_tally_free(FlTally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlTally, fl_tally_free)

/* `scores` is n_rows by n_sites and holds no NaN. Nothing of `episode` is borrowed. */
void
fl_tally_add_episode(FlTally *group, const FlEpisode *episode, const double *scores);

/* For a detector that infers onsets: the one it gives for `episode`, a failed drive that was the
 * last to be added, or FL_NO_ONSET if it cannot tell. */
void
fl_tally_add_onset(FlTally *group, const FlEpisode *episode, FlTime inferred);

/* Copies `group` into `split` as its next group. Strata are numbered from 0. */
void
fl_tally_append(FlTally *split, const FlTally *group, size_t stratum);

/* The faults or failures that it holds. */
size_t
fl_tally_count_failures(const FlTally *tally);

/* What could be a false alarm: healthy stretches, or a fleet's healthy drives that were judged. */
size_t
fl_tally_count_healthy(const FlTally *tally);

#endif
