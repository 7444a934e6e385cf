/* Where the readings of all files meet. Each goes straight into its drive's log, so that a file's
 * rows are never held unpacked. */
#ifndef FL_SIM_RECORDED_INTAKE_H
#define FL_SIM_RECORDED_INTAKE_H

#include "sim/recorded/calendar.h"
#include "sim/recorded/log.h"
#include "sim/recorded/tally.h"

enum {
    FL_LEDGER_SHARDS = 256, /* so that threads seldom wait for each other */
};

typedef struct {
    GMutex lock;
    GHashTable *logs; /* a set of the `id` of each FlDriveLog */
} FlLedgerShard;

typedef struct {
    FlLedgerShard shards[FL_LEDGER_SHARDS];
    FlCalendar calendar;
    GMutex lock;    /* for all that follows */
    GArray *places; /* of the logs, in the order in which they were met, which is often sorted */
    FlDriveModels *models;
    GPtrArray *key_names; /* from FL_FIRST_NAMED_KEY on, in the order in which they were met */
    FlTally tally;
    GHashTable *reader_counts; /* from text to GSIZE_TO_POINTER */
} FlLedger;

FlLedger *
fl_ledger_new(const FlOptions *options);

void
fl_ledger_free(FlLedger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlLedger, fl_ledger_free)

/* Once all intakes are freed, hands over the FlDriveLog in the order of their ids. */
GPtrArray *
fl_ledger_close(FlLedger *ledger);

FlIntake *
fl_intake_new(FlLedger *ledger);

/* Also adds its counts to the ledger's. */
void
fl_intake_free(FlIntake *intake);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlIntake, fl_intake_free)

#endif
