/* All readings of one drive, packed in the order in which they came. */
#ifndef FL_SIM_RECORDED_LOG_H
#define FL_SIM_RECORDED_LOG_H

#include "sim/recorded/models.h"
#include "sim/recorded/packing.h"
#include "sim/recorded/reading.h"

typedef struct FlDriveLog {
    struct FlDriveLog *_Atomic next; /* that of the reading which followed last time, or NULL */
    GMutex lock;                     /* for all else but the id */
    FlPacked packed;
    size_t n_entries, n_tickets;
    size_t width;     /* a column for each key that the drive ever had */
    double *last_row; /* the only copy of the first row, until a second comes */
    FlKey *keys;      /* in the same block */
    int64_t last_time;
    const FlDriveModel *model; /* of its earliest reading that states a wanted one; or NULL */
    int64_t model_time;
    uint8_t first_flags; /* of the first entry */
    bool is_renamed;
    char id[];
} FlDriveLog;

FlDriveLog *
fl_drive_log_new(const char *id);

void
fl_drive_log_free(FlDriveLog *log);

void
fl_drive_log_add(FlDriveLog *log, const FlReading *reading);

/* Starts to load the memory that the next reading will touch. */
void
fl_drive_log_prefetch(const FlDriveLog *log);

/* Notes that a reading of that time states this model. */
void
fl_drive_log_name(FlDriveLog *log, const FlDriveModel *model, int64_t time);

typedef struct {
    int64_t time;
    bool failed, is_ticket, is_decoded;
    double *row; /* as wide as the log */
} FlLogEntry;

/* The entries in order of time, in one block with their rows. Free it with g_free. */
FlLogEntry *
fl_drive_log_unpack(const FlDriveLog *log);

#endif
