/* Turns the log of one drive into one clean row a day. */
#ifndef FL_SIM_RECORDED_CLEANING_H
#define FL_SIM_RECORDED_CLEANING_H

#include "sim/recorded/archive.h"
#include "sim/recorded/intake.h"

typedef struct {
    FlArchivedDrive drive; /* its texts are not set */
    /* For each day with a value, the days since the last such day (or the first day) and a row in
     * the columns of the log. */
    FlPacked packed;
} FlCleanDrive;

/* Adds to `tally`, and to `coverage` for each key. Returns false if nothing of the drive is left.
 * `clean` is zeroed or that of an earlier drive, whose memory is used again. */
bool
fl_clean_drive(const FlLedger *ledger, FlDriveLog *log, FlCleanDrive *clean, FlTally *tally,
               size_t *coverage);

#endif
