#include "sim/recorded/json/channels.h"

#include <math.h>

#include "core/error.h"
#include "sim/recorded/json/lookup.h"

#define NVME_LOG "nvme_smart_health_information_log."
#define SCSI_LOG "scsi_error_counter_log."
#define SCSI_CYCLES "scsi_start_stop_cycle_counter."

enum {
    LAST_ATTRIBUTE = 255,
    TEMPERATURE = 194,
    DATA_UNIT_BYTES = 512000,
    GIGABYTE = 1000000000,
};

typedef struct {
    const char *path, *channel;
    unsigned attribute; /* the ATA attribute of the same meaning, if any; those of one id add up */
    double unit;        /* 0 for 1 */
} Field;

static const Field nvme_fields[] = {
    {NVME_LOG "critical_warning", "nvme_critical_warning"},
    {NVME_LOG "temperature", "nvme_temperature", TEMPERATURE},
    {NVME_LOG "available_spare", "nvme_available_spare"},
    {NVME_LOG "percentage_used", "nvme_percentage_used"},
    {NVME_LOG "data_units_read", "nvme_bytes_read", .unit = DATA_UNIT_BYTES},
    {NVME_LOG "data_units_written", "nvme_bytes_written", .unit = DATA_UNIT_BYTES},
    {NVME_LOG "host_reads", "nvme_host_reads"},
    {NVME_LOG "host_writes", "nvme_host_writes"},
    {NVME_LOG "controller_busy_time", "nvme_busy_minutes"},
    {NVME_LOG "power_cycles", "nvme_power_cycles", 12},
    {NVME_LOG "power_on_hours", "nvme_power_on_hours", 9},
    {NVME_LOG "unsafe_shutdowns", "nvme_unsafe_shutdowns"},
    {NVME_LOG "media_errors", "nvme_media_errors", 187},
    {NVME_LOG "num_err_log_entries", "nvme_error_log_entries"},
    {NVME_LOG "warning_temp_time", "nvme_warning_temperature_minutes"},
    {NVME_LOG "critical_comp_time", "nvme_critical_temperature_minutes"},
    {0},
};

static const Field scsi_fields[] = {
    {"temperature.current", "scsi_temperature", TEMPERATURE},
    {"power_on_time.hours", "scsi_power_on_hours", 9},
    {"scsi_grown_defect_list", "scsi_grown_defects", 5},
    {"scsi_percentage_used_endurance_indicator", "scsi_percentage_used"},
    {SCSI_CYCLES "accumulated_start_stop_cycles", "scsi_start_stop_cycles", 4},
    {SCSI_CYCLES "accumulated_load_unload_cycles", "scsi_load_unload_cycles", 193},
    {SCSI_LOG "read.total_errors_corrected", "scsi_read_corrected_errors"},
    {SCSI_LOG "read.total_uncorrected_errors", "scsi_read_uncorrected_errors", 187},
    {SCSI_LOG "read.gigabytes_processed", "scsi_bytes_read", .unit = GIGABYTE},
    {SCSI_LOG "write.total_errors_corrected", "scsi_write_corrected_errors"},
    {SCSI_LOG "write.total_uncorrected_errors", "scsi_write_uncorrected_errors", 187},
    {SCSI_LOG "write.gigabytes_processed", "scsi_bytes_written", .unit = GIGABYTE},
    {SCSI_LOG "verify.total_errors_corrected", "scsi_verify_corrected_errors"},
    {SCSI_LOG "verify.total_uncorrected_errors", "scsi_verify_uncorrected_errors", 187},
    {0},
};

static double *
find_value(FlReportValues *values, FlKey key)
{
    for (size_t i = 0; i < values->count; i++)
        if (values->keys[i] == key)
            return &values->values[i];
    return NULL;
}

static void
add_value(FlReportValues *values, FlKey key, double value)
{
    double *sum = find_value(values, key);
    if (sum) {
        *sum += value;
    } else if (!isnan(value)) {
        values->keys[values->count] = key;
        values->values[values->count++] = value;
    }
}

static gboolean
add_named(FlReportValues *values, const char *name, double value, FlIntake *intake, GError **error)
{
    FlKey key = 0;
    if (!fl_intake_key(intake, name, &key, error))
        return FALSE;
    add_value(values, key, value);
    return TRUE;
}

/* JSON-GLib reads a count of 2^63 or more as a negative one. */
static double
count_at(JsonObject *object, const char *path, FlIntake *intake)
{
    const double number = fl_json_number(object, path);
    if (number < 0)
        fl_intake_count(intake, "counts that are negative or beyond 2^63, taken as missing", 1);
    return number < 0 ? (double)NAN : number;
}

static gboolean
read_fields(FlReportValues *values, JsonObject *report, const Field *fields, FlIntake *intake,
            GError **error)
{
    for (const Field *field = fields; field->path; field++) {
        const bool is_temperature = field->attribute == TEMPERATURE;
        const double number = is_temperature ? fl_json_number(report, field->path)
                                             : count_at(report, field->path, intake);
        /* A controller that has no thermometer answers 0. */
        if (isnan(number) || (is_temperature && number == 0))
            continue;
        const double value = field->unit > 0 ? rint(number * field->unit) : number;
        if (!add_named(values, field->channel, value, intake, error))
            return FALSE;
        if (field->attribute)
            add_value(values, fl_smart_key(field->attribute, true), value);
    }
    return TRUE;
}

static gboolean
read_attributes(FlReportValues *values, JsonNode *table, FlIntake *intake, GError **error)
{
    if (!JSON_NODE_HOLDS_ARRAY(table))
        return fl_fail(error, FL_ERROR_INPUT, "ata_smart_attributes.table is no array");
    JsonArray *rows = json_node_get_array(table);
    bool seen[LAST_ATTRIBUTE + 1] = {0};
    for (guint i = 0; i < json_array_get_length(rows); i++) {
        JsonObject *row = fl_json_as_object(json_array_get_element(rows, i));
        const double number = fl_json_number(row, "id");
        if (!(number >= 1 && number <= LAST_ATTRIBUTE && number == floor(number)))
            return fl_fail(error, FL_ERROR_INPUT,
                           "entry %u of ata_smart_attributes.table has no id from 1 to %d", i + 1,
                           LAST_ATTRIBUTE);
        const unsigned id = (unsigned)number;
        if (seen[id]) {
            fl_intake_count(intake, "attributes that a report lists again, left out", 1);
            continue;
        }
        seen[id] = true;
        add_value(values, fl_smart_key(id, false), count_at(row, "value", intake));
        add_value(values, fl_smart_key(id, true), count_at(row, "raw.value", intake));
    }
    return TRUE;
}

static gboolean
read_measurements(FlReportValues *values, JsonObject *report, FlIntake *intake, GError **error)
{
    JsonNode *table = fl_json_find(report, "ata_smart_attributes.table");
    values->is_decoded = !table;
    if (table)
        return read_attributes(values, table, intake, error);
    const bool is_scsi = g_str_equal(fl_json_text(report, "device.protocol"), "SCSI");
    return read_fields(values, report, is_scsi ? scsi_fields : nvme_fields, intake, error);
}

gboolean
fl_report_values_read(FlReportValues *values, JsonObject *report, FlIntake *intake, GError **error)
{
    values->count = 0;
    const double passed = fl_json_number(report, "smart_status.passed");
    return read_measurements(values, report, intake, error) &&
           (isnan(passed) || add_named(values, "verdict_failing", passed == 0, intake, error));
}
