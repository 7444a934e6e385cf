#include "sim/recorded/decoding.h"

#include <math.h>

const FlRawField *
fl_raw_field(FlKey key, bool is_seagate_disk)
{
    static const FlRawField temperature = {0, 8, FL_TALLY_TEMPERATURE};
    static const FlRawField timeouts = {0, 16, FL_TALLY_TIMEOUTS};
    static const FlRawField hours = {0, 32, FL_TALLY_HOURS};
    static const FlRawField seagate_errors = {32, 24, FL_TALLY_SEAGATE_RATE};
    switch (fl_raw_attribute(key)) {
    case 190:
    case 194:
        return &temperature;
    case 188:
        return &timeouts;
    case 9:
    case 240:
        return &hours;
    case 1:
    case 7:
    case 195:
        return is_seagate_disk ? &seagate_errors : NULL;
    default:
        return NULL;
    }
}

/* A spreadsheet keeps six digits of a long number at most: 8.44906E+13. */
static bool
is_rounded(int64_t value)
{
    if (value < 1000000000)
        return false;
    while (value % 10 == 0)
        value /= 10;
    return value < 1000000;
}

double
fl_raw_decode(const FlRawField *field, double raw, FlTally *tally)
{
    const bool is_bit_pattern = raw >= 0 && raw < 0x1p63 && (double)(int64_t)raw == raw;
    if (!is_bit_pattern)
        return raw;
    const int64_t bits = (int64_t)raw;
    if (field->shift == 0 && is_rounded(bits)) {
        tally->counts[FL_TALLY_ROUNDED]++;
        return (double)NAN;
    }
    const int64_t plain = (bits >> field->shift) & ((INT64_C(1) << field->n_bits) - 1);
    tally->counts[field->kind] += plain != bits;
    return (double)plain;
}

bool
fl_is_counter(FlKey key, const char *name)
{
    /* Not 197 and 198, which fall as sectors are remapped, nor 1, 7 and 195, which many drives
     * clear, nor those that count up for one maker and down for another. */
    static const bool attributes[FL_FIRST_NAMED_KEY / 2] = {
        [4] = true,   [5] = true,   [9] = true,   [12] = true,  [171] = true,
        [172] = true, [174] = true, [181] = true, [182] = true, [183] = true,
        [184] = true, [187] = true, [188] = true, [192] = true, [193] = true,
        [196] = true, [199] = true, [240] = true, [241] = true, [242] = true};
    static const char *const names[] = {"nvme_busy_minutes",
                                        "nvme_bytes_read",
                                        "nvme_bytes_written",
                                        "nvme_critical_temperature_minutes",
                                        "nvme_error_log_entries",
                                        "nvme_host_reads",
                                        "nvme_host_writes",
                                        "nvme_media_errors",
                                        "nvme_power_cycles",
                                        "nvme_power_on_hours",
                                        "nvme_unsafe_shutdowns",
                                        "nvme_warning_temperature_minutes",
                                        "scsi_bytes_read",
                                        "scsi_bytes_written",
                                        "scsi_grown_defects",
                                        "scsi_load_unload_cycles",
                                        "scsi_power_on_hours",
                                        "scsi_read_corrected_errors",
                                        "scsi_read_uncorrected_errors",
                                        "scsi_start_stop_cycles",
                                        "scsi_verify_corrected_errors",
                                        "scsi_verify_uncorrected_errors",
                                        "scsi_write_corrected_errors",
                                        "scsi_write_uncorrected_errors",
                                        NULL};
    return name ? g_strv_contains(names, name) : attributes[fl_raw_attribute(key)];
}
