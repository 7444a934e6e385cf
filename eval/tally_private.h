/* The inside of a tally, for the rest of eval/. */
#ifndef FL_EVAL_TALLY_PRIVATE_H
#define FL_EVAL_TALLY_PRIVATE_H

#include "eval/scored.h"
#include "eval/stretches.h"
#include "eval/tally.h"

/* A row that scored above every earlier row of some run of rows. The first alarm among those rows,
 * at any threshold, is one of these. */
typedef struct {
    double score;
    FlTime time;
    size_t site;
} FlRecord;

/* A part of a tally's records. */
typedef struct {
    size_t first, count;
} FlRecords;

typedef struct {
    const char *id;
    uint32_t group;
    FlTicket ticket;
    FlTruth truth;
    double score;  /* the highest in its stretch */
    size_t n_rows; /* judged in its stretch; in `faulty_rows` they follow the last fault's */
    FlRecords stretch;
    /* The rest is for a failed drive or host. */
    FlRecords since_onset;
    double early_score; /* the highest before its stretch */
    bool onset_was_asked;
    FlTime inferred_onset;
} FlFault;

/* A drive or a host. */
typedef struct {
    uint32_t group;
    uint32_t n_healthy_rows;
    uint32_t n_failed_rows; /* of a failed drive, over all the time that is judged */
    bool censored;          /* it has neither a ticket nor a healthy row, and is not judged */
    bool unknown;           /* it is judged, and none of its scores was known */
} FlDrive;

struct FlTally {
    FlProtocol protocol;
    const FlSchema *schema;
    GArray *strata;       /* size_t, for each group; empty in the tally of a single group */
    GArray *faults;       /* FlFault */
    GArray *records;      /* FlRecord */
    GArray *healthy;      /* FlScored: each stretch or drive that could be a false alarm */
    GArray *faulty_rows;  /* FlScored */
    GArray *healthy_rows; /* FlScored; an even sample, but all of them in one group of drives */
    uint32_t highest_lot; /* among the healthy rows that are kept */
    GStringChunk *ids;
    /* The rest is for drives and hosts. Their false alarms are so rare that an even sample of rows
     * would hold next to none, so a split also keeps every healthy row that scored above
     * `high_score`. */
    GArray *drives;    /* FlDrive */
    GArray *high_rows; /* FlScored */
    double high_score;
    FlStretches *stretches; /* NULL in the tally of a single group */
};

/* Drops the healthy rows above `highest_lot`, and halves it until the rest fit. */
void
fl_tally_thin_rows(FlTally *tally, uint32_t highest_lot);

/* The score that comes after `rank` others, from the top, in an array of FlScored. */
double
fl_scored_select(const GArray *items, size_t rank);

/* The groups of one stratum, as a tally of their own. */
FlTally *
fl_tally_select(const FlTally *split, size_t stratum);

#endif
