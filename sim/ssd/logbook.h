/* A drive's daily records: its use, its temperature, and the days that the collector misses. */
#ifndef FL_SIM_SSD_LOGBOOK_H
#define FL_SIM_SSD_LOGBOOK_H

#include "core/schema.h"
#include "sim/ssd/drive.h"

/* The attributes of a row, as indices into fl_ssd_attribute_ids. */
typedef struct {
    size_t count;
    size_t attributes[FL_SSD_ATTRIBUTES];
} FlSsdColumns;

typedef struct {
    const FlSsdDrive *drive;
    const FlSsdColumns *columns;
    FlRandom random;
    FlDriveLoad load;
    FlSsdGauges gauges;
    double missing; /* this drive's share of days */
    FlTime day;     /* the next to be written */
    size_t n_rows;
    double *values;
} FlSsdLogbook;

/* The caller frees `values`. */
FlSsdLogbook
fl_ssd_logbook(const FlSsdDrive *drive, const FlSsdColumns *columns);

/* Writes the days before `day`, all of which ended with `counts`. */
void
fl_ssd_logbook_advance(FlSsdLogbook *logbook, FlTime day, const FlSsdCounts *counts);

/* Writes the next day as the last, which is never missed. */
void
fl_ssd_logbook_close(FlSsdLogbook *logbook, const FlSsdCounts *counts);

#endif
