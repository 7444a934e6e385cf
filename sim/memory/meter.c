#include "sim/memory/meter.h"

#include <math.h>

static void
add(FlMeminfo *restrict sum, const FlMeminfo *restrict reading)
{
    for (size_t i = 0; i < FL_MEMINFO_QUANTITIES; i++)
        sum->bytes[i] += reading->bytes[i];
}

static FlMeminfo
mean_of(FlMeminfo sum, size_t count)
{
    for (size_t i = 0; i < FL_MEMINFO_QUANTITIES; i++)
        sum.bytes[i] /= (double)count;
    return sum;
}

static bool
is_possible(const FlMeminfo *reading, double total_bytes)
{
    const double available = reading->bytes[FL_MEMINFO_AVAILABLE];
    return available >= 0 && available <= total_bytes;
}

static FlMeminfo
mean_of_recent(const FlMemoryMeter *meter)
{
    const size_t count = MIN(meter->n_recent, FL_METER_REPAIR_READINGS);
    FlMeminfo sum = {0};
    for (size_t i = 0; i < count; i++)
        add(&sum, &meter->recent[i]);
    return mean_of(sum, count);
}

/* Returns what stands for `reading`, or NULL in a gap. */
static const FlMeminfo *
repair(FlMemoryMeter *meter, const FlMeminfo *reading)
{
    FlMeminfo *slot = &meter->recent[meter->n_recent % FL_METER_REPAIR_READINGS];
    if (reading && is_possible(reading, meter->fleet->total_bytes)) {
        meter->n_bad = 0;
        *slot = *reading;
    } else if (meter->n_recent > 0 && ++meter->n_bad <= FL_METER_REPAIR_READINGS) {
        *slot = mean_of_recent(meter);
    } else {
        meter->n_recent = 0;
        return NULL;
    }
    meter->n_recent++;
    return slot;
}

void
fl_memory_meter_take(FlMemoryMeter *meter, const FlMeminfo *reading)
{
    const FlMeminfo *taken = meter->fleet->repairs ? repair(meter, reading) : reading;
    if (taken) {
        add(&meter->sum, taken);
        meter->n_summed++;
    }
    meter->open_seconds += FL_MEMORY_READING_SECONDS;
    if (meter->open_seconds == meter->fleet->period)
        fl_memory_meter_flush(meter);
}

void
fl_memory_meter_flush(FlMemoryMeter *meter)
{
    if (meter->open_seconds == 0)
        return;
    double *row = meter->values ? meter->values + meter->n_rows * FL_MEMINFO_CHANNELS : NULL;
    if (meter->n_summed > 0) {
        const FlMeminfo mean = mean_of(meter->sum, meter->n_summed);
        meter->used_sum += fl_meminfo_used_percent(&mean, meter->fleet->total_bytes);
        meter->n_known_rows++;
        if (row)
            fl_meminfo_write_row(&mean, meter->fleet->total_bytes, row);
    } else if (row) {
        for (size_t i = 0; i < FL_MEMINFO_CHANNELS; i++)
            row[i] = NAN;
    }
    meter->n_rows++;
    meter->sum = (FlMeminfo){0};
    meter->n_summed = 0;
    meter->open_seconds = 0;
}
