/* Finds the reports of smartctl in a JSON file, and turns each into a reading. */
#include <math.h>
#include <string.h>

#include "core/date.h"
#include "core/error.h"
#include "sim/recorded/json/channels.h"
#include "sim/recorded/json/documents.h"
#include "sim/recorded/json/lookup.h"
#include "sim/recorded/readers.h"

enum {
    LONGEST_COMPLAINT = 200
};

typedef struct {
    const FlSourceName *name;
    FlIntake *intake;
    GRegex *date_pattern;
    FlReportValues *values;
    size_t n_reports, n_foreign;
} Reader;

/* The start of a day that `name` holds, as in "sda-2022-03-22.json" or Ceph's "20220322-000512". */
static int64_t
time_in_name(const Reader *reader, const char *name)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(reader->date_pattern, name, 0, &match))
        return FL_NO_TIME;
    g_autofree char *text = g_match_info_expand_references(match, "\\1-\\3-\\4T00:00:00Z", NULL);
    g_autoptr(GDateTime) moment = g_date_time_new_from_iso8601(text, NULL);
    return moment ? g_date_time_to_unix(moment) : FL_NO_TIME;
}

static int64_t
time_of(const Reader *reader, JsonObject *report, const char *key)
{
    static const double end_of_year_9999 = 253402300800;
    const double seconds = fl_json_number(report, "local_time.time_t");
    if (seconds > 0 && seconds < end_of_year_9999)
        return (int64_t)seconds;
    const int64_t time = time_in_name(reader, key);
    if (time != FL_NO_TIME)
        return time;
    const FlSourceName *name = reader->name;
    g_autofree char *file = g_path_get_basename(name->member ? name->member : name->path);
    return time_in_name(reader, file);
}

/* The first message of smartctl that is no mere warning, or Ceph's; "" if there is none. */
static const char *
complaint_of(JsonObject *report)
{
    JsonNode *node = fl_json_find(report, "smartctl.messages");
    JsonArray *messages = node && JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
    for (guint i = 0; messages && i < json_array_get_length(messages); i++) {
        JsonObject *message = fl_json_as_object(json_array_get_element(messages, i));
        if (!g_str_equal(fl_json_text(message, "severity"), "warning"))
            return fl_json_text(message, "string");
    }
    return fl_json_text(report, "error");
}

static const char *
why_no_values(JsonObject *report)
{
    const char *complaint = complaint_of(report);
    if (!*complaint)
        return "reports without SMART values, as of a RAID volume (name its disks with smartctl "
               "-d)";
    if (g_str_has_prefix(complaint, "Device is in "))
        return "reports of a drive in standby";
    g_autofree char *clipped = g_utf8_make_valid(
        complaint, (gssize)MIN(strcspn(complaint, "\r\n\033"), (size_t)LONGEST_COMPLAINT));
    g_autofree char *what = g_strdup_printf("reports that hold only the error \"%s\"", clipped);
    return g_intern_string(what);
}

/* What the cleaning report calls a reading that cannot be used; NULL for one that can. */
static const char *
why_unusable(const FlReading *reading, JsonObject *report)
{
    if (reading->n_values == 0)
        return why_no_values(report);
    if (!*reading->id)
        return "reports without a serial number (run smartctl with -a or -x, and no -q noserial)";
    if (reading->time == FL_NO_TIME)
        return "reports without a time (put the date, as in 2024-01-31, in the file's name)";
    return NULL;
}

static const char *
model_of(JsonObject *report)
{
    const char *model = fl_json_text(report, "model_name");
    return *model ? model : fl_json_text(report, "scsi_model_name");
}

static gboolean
read_report(Reader *reader, JsonObject *report, const char *key, GError **error)
{
    reader->n_reports++;
    if (!fl_report_values_read(reader->values, report, reader->intake, error))
        return FALSE;
    g_autofree char *serial = g_strstrip(g_strdup(fl_json_text(report, "serial_number")));
    const FlReading reading = {.id = serial,
                               .model = model_of(report),
                               .time = time_of(reader, report, key),
                               .is_decoded = reader->values->is_decoded,
                               .capacity = fl_json_number(report, "user_capacity.bytes"),
                               .n_values = reader->values->count,
                               .keys = reader->values->keys,
                               .values = reader->values->values};
    const char *cause = why_unusable(&reading, report);
    if (cause)
        fl_intake_count(reader->intake, cause, 1);
    return cause || fl_intake_add(reader->intake, &reading, error);
}

static bool
is_report(JsonObject *object)
{
    static const char *const signs[] = {
        "smartctl.exit_status", "json_format_version", "device.protocol",
        "ata_smart_attributes", "smartctl_error_code", "nvme_smart_health_information_log"};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (fl_json_find(object, signs[i]))
            return true;
    return false;
}

/* Ceph keeps its reports as the members of an object, named by their time or their device. */
static gboolean
read_object(void *data, JsonObject *object, GError **error)
{
    Reader *reader = data;
    if (is_report(object))
        return read_report(reader, object, "", error);
    g_autoptr(GList) keys = json_object_get_members(object);
    for (const GList *key = keys; key; key = key->next) {
        JsonObject *member = fl_json_as_object(json_object_get_member(object, key->data));
        if (!is_report(member))
            reader->n_foreign++;
        else if (!read_report(reader, member, key->data, error))
            return FALSE;
    }
    return TRUE;
}

gboolean
fl_read_drive_json(FlSource *source, const FlSourceName *name, FlIntake *intake, GError **error)
{
    g_autoptr(GRegex) date_pattern = g_regex_new(
        "(?<![[:alnum:]])(20\\d\\d)([-_.]?)(\\d\\d)\\2(\\d\\d)(?!\\d)", G_REGEX_RAW, 0, NULL);
    g_autofree FlReportValues *values = g_new(FlReportValues, 1);
    Reader reader = {name, intake, date_pattern, values};
    if (!fl_json_read_objects(source, read_object, &reader, error))
        return FALSE;
    if (reader.n_reports == 0 && reader.n_foreign > 0 && name->is_named)
        return fl_fail(error, FL_ERROR_INPUT,
                       "%s: this JSON is from neither `smartctl --json` nor "
                       "`ceph device get-health-metrics`",
                       name->name);
    if (reader.n_reports == 0)
        fl_intake_count(intake, "JSON files without a report of smartctl", 1);
    else if (reader.n_foreign > 0)
        fl_intake_count(intake, "JSON entries that are no report of smartctl", reader.n_foreign);
    return TRUE;
}
