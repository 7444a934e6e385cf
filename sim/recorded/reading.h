/* What every reader of drive data gives: readings as the files hold them, not yet decoded. */
#ifndef FL_SIM_RECORDED_READING_H
#define FL_SIM_RECORDED_READING_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* A key names a channel. Those of a SMART attribute are 2 * id and, for its raw value, one more. */
typedef uint16_t FlKey;

enum {
    FL_FIRST_NAMED_KEY = 2 * 256, /* for other channels, such as "nvme_media_errors" */
    FL_MOST_KEYS = 4096,
};

static inline FlKey
fl_smart_key(unsigned id, bool raw)
{
    return (FlKey)(2 * id + raw);
}

/* The id of the attribute whose raw value the key names, or else 0. */
static inline unsigned
fl_raw_attribute(FlKey key)
{
    return key < FL_FIRST_NAMED_KEY && key % 2 ? key / 2U : 0;
}

#define FL_NO_TIME INT64_MIN

typedef struct {
    const char *id;    /* the serial number, or "MODEL/disk_id" */
    const char *model; /* as spelt; "" if the file does not say */
    int64_t time;      /* Unix seconds; the start of the day for a date; or FL_NO_TIME */
    bool failed;
    bool is_ticket;  /* from a label file: it tells of a failure and is no record of a day */
    bool is_decoded; /* its raw values are plain counts already */
    double capacity; /* bytes; NaN if the file does not say */
    size_t n_values; /* the known ones; none for a drive in standby */
    const FlKey *keys;
    const double *values;
} FlReading;

/* Takes the readings of one file. Each file has its own, used by one thread. */
typedef struct FlIntake FlIntake;

/* The key of a channel that is no SMART attribute. Fails past FL_MOST_KEYS. */
gboolean
fl_intake_key(FlIntake *intake, const char *name, FlKey *key, GError **error);

/* Borrows nothing. On failure the caller puts the file and line ahead of the message. */
gboolean
fl_intake_add(FlIntake *intake, const FlReading *reading, GError **error);

/* Counts something that a reader dropped or changed, for the cleaning report. `what` is static and
 * reads on from a number: "files with a header only". */
void
fl_intake_count(FlIntake *intake, const char *what, size_t count);

#endif
