/* A drive's life on the event kernel, from the day it is made to its last record. */
#ifndef FL_SIM_SSD_LIFE_H
#define FL_SIM_SSD_LIFE_H

#include "sim/ssd/fate.h"
#include "sim/ssd/logbook.h"

typedef struct {
    FlTime last_day;
    bool failed;
    FlSsdCounts counts; /* as in the last record */
} FlSsdEnd;

/* `logbook` may be NULL, which changes nothing else. */
FlSsdEnd
fl_ssd_live(const FlSsdDrive *drive, const FlSsdFate *fate, FlSsdLogbook *logbook);

#endif
