#include "sim/ssd/attributes.h"

#include <glib.h>

/* Attributes 241 and 242 count in units of 32 MiB. */
#define UNITS_PER_GB (1e9 / (32 << 20))

const unsigned fl_ssd_attribute_ids[FL_SSD_ATTRIBUTES] = {
    1,   5,   9,   12,  170, 171, 172, 173, 174, 175, 180, 183, 184,
    187, 188, 190, 192, 194, 195, 196, 197, 198, 199, 233, 241, 242};

/* Unlike floor(), a conversion needs no call on any processor. */
static double
whole(double value)
{
    return (double)(gint64)value;
}

/* A normalised value that falls from 100 to 1 as `used` goes from 0 to 1. */
static double
remaining(double used)
{
    return MAX(1, 100 - whole(100 * used));
}

/* In Alibaba's tickets the normalised value of a plain count stays at 100, whatever the count. */
static FlSsdReading
plain(double count)
{
    return (FlSsdReading){100, whole(count)};
}

static FlSsdReading
thermal(double celsius)
{
    return (FlSsdReading){MAX(1, 100 - whole(celsius)), whole(celsius)};
}

void
fl_ssd_read_attributes(const FlSsdCounts *counts, const FlSsdGauges *gauges, double spare_blocks,
                       FlSsdReading *readings)
{
    const double spare = remaining(counts->retired_blocks / spare_blocks);
    const FlSsdReading retired = {spare, counts->retired_blocks};
    const FlSsdReading wear = {remaining(gauges->wear), whole(gauges->erase_cycles)};
    *readings++ = plain(counts->corrected + counts->uncorrectable);             /* 1 */
    *readings++ = retired;                                                      /* 5 */
    *readings++ = plain(gauges->hours);                                         /* 9 */
    *readings++ = plain(counts->power_cycles);                                  /* 12 */
    *readings++ = retired;                                                      /* 170 */
    *readings++ = plain(counts->program_fails);                                 /* 171 */
    *readings++ = plain(counts->erase_fails);                                   /* 172 */
    *readings++ = wear;                                                         /* 173 */
    *readings++ = plain(counts->power_losses);                                  /* 174 */
    *readings++ = plain(gauges->holdup_microseconds);                           /* 175 */
    *readings++ = (FlSsdReading){spare, spare_blocks - counts->retired_blocks}; /* 180 */
    *readings++ = plain(counts->downshifts);                                    /* 183 */
    *readings++ = plain(counts->end_to_end_errors);                             /* 184 */
    *readings++ = plain(counts->uncorrectable);                                 /* 187 */
    *readings++ = plain(counts->timeouts);                                      /* 188 */
    *readings++ = thermal(gauges->airflow_celsius);                             /* 190 */
    *readings++ = plain(counts->power_losses);                                  /* 192 */
    *readings++ = thermal(gauges->celsius);                                     /* 194 */
    *readings++ = plain(counts->corrected);                                     /* 195 */
    *readings++ = plain(counts->retirements);                                   /* 196 */
    *readings++ = plain(counts->pending_sectors);                               /* 197 */
    *readings++ = plain(counts->lost_sectors);                                  /* 198 */
    *readings++ = plain(counts->crc_errors);                                    /* 199 */
    *readings++ = wear;                                                         /* 233 */
    *readings++ = plain(gauges->written_gb * UNITS_PER_GB);                     /* 241 */
    *readings = plain(gauges->read_gb * UNITS_PER_GB);                          /* 242 */
}
