/* What a drive's firmware counts, and the SMART attributes that it makes of that. */
#ifndef FL_SIM_SSD_ATTRIBUTES_H
#define FL_SIM_SSD_ATTRIBUTES_H

#include <stdbool.h>

/* The ids that a model can report, in rising order. */
#define FL_SSD_ATTRIBUTES 26
extern const unsigned fl_ssd_attribute_ids[FL_SSD_ATTRIBUTES];

/* Whole numbers that only events change. */
typedef struct {
    double retired_blocks, retirements, program_fails, erase_fails;
    double corrected, uncorrectable, lost_sectors, pending_sectors;
    double downshifts, crc_errors, end_to_end_errors, timeouts;
    double power_cycles, power_losses;
} FlSsdCounts;

/* What changes from day to day. */
typedef struct {
    double hours, written_gb, read_gb;
    double erase_cycles; /* of the average block */
    double wear;         /* 1 at the rated endurance */
    double celsius, airflow_celsius;
    double holdup_microseconds; /* of the capacitor that guards against power losses */
} FlSsdGauges;

typedef struct {
    double normalized, raw; /* in the order of fl_smart_schema */
} FlSsdReading;

/* Fills one reading, of whole numbers, for each of fl_ssd_attribute_ids. */
void
fl_ssd_read_attributes(const FlSsdCounts *counts, const FlSsdGauges *gauges, double spare_blocks,
                       FlSsdReading *readings);

#endif
