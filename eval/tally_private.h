/* The inside of a tally, for the rest of eval/. */
#ifndef FL_EVAL_TALLY_PRIVATE_H
#define FL_EVAL_TALLY_PRIVATE_H

#include "eval/tally.h"

/* A stretch or a row, with its highest score at any site. */
typedef struct {
    double score;
    uint32_t group;
    uint32_t lot; /* random; thinning keeps the healthy rows with the lowest */
} FlScored;

/* A row that scored above every earlier row of a fault's stretch. The first alarm at any threshold
 * is one of these. */
typedef struct {
    double score;
    FlTime time;
    size_t site;
} FlRecord;

typedef struct {
    const char *id;
    uint32_t group;
    size_t site;
    FlTruth truth;
    double score; /* the highest in its stretch */
    size_t first_record, n_records;
    bool onset_was_asked;
    FlTime inferred_onset;
} FlFault;

struct FlTally {
    FlProtocol protocol;
    const FlSchema *schema;
    GArray *strata;       /* size_t, for each group; empty in the tally of a single group */
    GArray *faults;       /* FlFault */
    GArray *records;      /* FlRecord */
    GArray *stretches;    /* FlScored, healthy */
    GArray *faulty_rows;  /* FlScored */
    GArray *healthy_rows; /* FlScored; an even sample, so all weigh the same */
    uint32_t highest_lot; /* among the healthy rows that are kept */
    GStringChunk *ids;
};

/* The groups of one stratum, as a tally of their own. */
FlTally *
fl_tally_select(const FlTally *split, size_t stratum);

#endif
