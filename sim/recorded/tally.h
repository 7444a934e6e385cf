/* The counts behind the cleaning report. */
#ifndef FL_SIM_RECORDED_TALLY_H
#define FL_SIM_RECORDED_TALLY_H

#include <glib.h>

typedef enum {
    FL_TALLY_OTHER_MODEL,
    FL_TALLY_NO_TIME,
    FL_TALLY_WILD_DATE,
    FL_TALLY_NO_CAPACITY,
    FL_TALLY_NO_VALUES,
    FL_TALLY_SAME_DAY,
    FL_TALLY_AFTER_FAILURE,
    FL_TALLY_REPEATED_FAILURE,
    FL_TALLY_UNDATED_FAILURE,
    FL_TALLY_LATE_TICKET,
    FL_TALLY_DISTANT_TICKET,
    FL_TALLY_LONE_FAILURE,
    FL_TALLY_EMPTY_DRIVE,
    FL_TALLY_RENAMED_DRIVE,
    FL_TALLY_RESPELT_MODEL,
    FL_TALLY_TEMPERATURE,
    FL_TALLY_TIMEOUTS,
    FL_TALLY_SEAGATE_RATE,
    FL_TALLY_HOURS,
    FL_TALLY_ROUNDED,
    FL_TALLY_NEGATIVE_COUNT,
    FL_TALLY_WRAP,
    FL_TALLY_RESET,
    FL_TALLY_DIP,
    FL_TALLY_SPIKE,
    FL_TALLY_KINDS,
} FlTallyKind;

typedef struct {
    size_t counts[FL_TALLY_KINDS];
} FlTally;

void
fl_tally_add(FlTally *sum, const FlTally *part);

/* FlCleaningCount for what is not zero: the readers' counts in `others`, from text to
 * GSIZE_TO_POINTER, and then the tally's. */
GArray *
fl_tally_report(const FlTally *tally, GHashTable *others);

#endif
