#include "sim/ssd/logbook.h"

#include <math.h>

#define LOAD_CELSIUS 2.0 /* warmer on a day of twice the usual traffic */
#define SEASON_CELSIUS 1.5
#define AIRFLOW_CELSIUS 5.0 /* cooler than the drive */

FlSsdLogbook
fl_ssd_logbook(const FlSsdDrive *drive, const FlSsdColumns *columns)
{
    const double age = drive->joins - drive->born;
    const size_t most_rows = (size_t)(drive->leaves - drive->joins);
    FlSsdLogbook logbook = {.drive = drive,
                            .columns = columns,
                            .random = {fl_seed_derive(drive->seed, "logbook", 0)},
                            .load = drive->load,
                            .gauges = {.hours = 24 * age,
                                       .written_gb = drive->load.mean.writes_gb * age,
                                       .read_gb = drive->load.mean.reads_gb * age},
                            .day = (FlTime)drive->joins,
                            .values = g_new(double, most_rows * 2 * columns->count)};
    const double habit = fl_random_uniform(&logbook.random);
    logbook.missing = drive->model->missing * (0.27 + 2.19 * habit * habit); /* 1 on average */
    logbook.gauges.holdup_microseconds = 550 + 150 * fl_random_uniform(&logbook.random);
    return logbook;
}

/* A triangle wave between -1 and 1, lowest on the first day of a year. */
static double
season(FlTime day)
{
    return 1 - 4 * fabs((double)(day % (FlTime)FL_SSD_YEAR_DAYS) / FL_SSD_YEAR_DAYS - 0.5);
}

static void
work_a_day(FlSsdLogbook *logbook)
{
    const FlSsdDrive *drive = logbook->drive;
    FlSsdGauges *gauges = &logbook->gauges;
    const double busy = fl_drive_load_next(&logbook->load, (uint64_t)logbook->day);
    gauges->hours += 24;
    gauges->written_gb += busy * drive->load.mean.writes_gb;
    gauges->read_gb += busy * drive->load.mean.reads_gb;
    gauges->erase_cycles = gauges->written_gb / drive->model->capacity_gb;
    gauges->wear = gauges->written_gb / (1000 * drive->model->endurance_tb);
    const double room = drive->celsius + SEASON_CELSIUS * season(logbook->day) +
                        2 * fl_random_uniform(&logbook->random) - 1;
    gauges->celsius = room + LOAD_CELSIUS * (busy - 1);
    gauges->airflow_celsius = MAX(0, room - AIRFLOW_CELSIUS);
}

static void
write_day(FlSsdLogbook *logbook, const FlSsdCounts *counts, bool may_miss)
{
    const FlSsdModel *model = logbook->drive->model;
    const FlSsdColumns *columns = logbook->columns;
    work_a_day(logbook);
    const bool missed = fl_random_uniform(&logbook->random) < logbook->missing && may_miss;
    FlSsdReading readings[FL_SSD_ATTRIBUTES];
    fl_ssd_read_attributes(counts, &logbook->gauges, model->spare_blocks, readings);
    double *cell = logbook->values + logbook->n_rows * 2 * columns->count;
    for (size_t i = 0; i < columns->count; i++) {
        const size_t attribute = columns->attributes[i];
        const FlSsdReading reading =
            model->reports[attribute] && !missed ? readings[attribute] : (FlSsdReading){NAN, NAN};
        *cell++ = reading.normalized;
        *cell++ = reading.raw;
    }
    logbook->n_rows++;
    logbook->day++;
}

void
fl_ssd_logbook_advance(FlSsdLogbook *logbook, FlTime day, const FlSsdCounts *counts)
{
    while (logbook->day < day)
        write_day(logbook, counts, logbook->n_rows > 0);
}

void
fl_ssd_logbook_close(FlSsdLogbook *logbook, const FlSsdCounts *counts)
{
    write_day(logbook, counts, false);
}
