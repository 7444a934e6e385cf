/* Tells what kind of table a file is, and whether it is one at all. */
#include <string.h>

#include "core/error.h"
#include "sim/recorded/readers.h"
#include "sim/recorded/tables/attribute_log.h"
#include "sim/recorded/tables/rows.h"

/* Text that was only found, and has no sign of SMART columns or of UTF-16. */
static bool
may_be_prose(const FlSource *source, const FlSourceName *name)
{
    return !name->is_named &&
           g_regex_match_simple("\\.txt$", name->name, G_REGEX_RAW | G_REGEX_CASELESS, 0) &&
           !g_regex_match_simple("\\A[\\xfe\\xff]|[,;\\t|]\"?(smart|r|n)_\\d",
                                 fl_source_peek(source), G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static gboolean
read_without_channels(const FlDriveLayout *layout, const FlSourceName *name, FlIntake *intake,
                      GError **error)
{
    if (!layout->time_is_failure)
        return fl_table_reject(layout->table, FL_NO_COLUMN, error,
                               "no column holds a measurement, such as smart_5_raw; if the file "
                               "lists failures, give it as `labels`");
    if (name->is_named)
        return fl_table_reject(layout->table, FL_NO_COLUMN, error,
                               "this file lists failures and holds no measurements; give it as "
                               "`labels`, beside the drives' data");
    fl_intake_count(intake, "label files found among the data, skipped there", 1);
    return TRUE;
}

gboolean
fl_read_drive_table(FlSource *source, const FlSourceName *name, const FlOptions *options,
                    bool is_labels, FlIntake *intake, GError **error)
{
    if (!is_labels && fl_is_attribute_log(source))
        return fl_read_attribute_log(source, name, intake, error);

    const bool may_skip = may_be_prose(source, name);
    g_autoptr(GError) failure = NULL;
    g_autoptr(FlDriveLayout) layout = fl_drive_layout_open(source, options, is_labels, &failure);
    if (!layout) {
        const bool lacks_column = g_error_matches(failure, FL_ERROR, FL_ERROR_INPUT) &&
                                  strstr(failure->message, FL_TABLE_NO_COLUMN_TEXT);
        if (!may_skip || !lacks_column)
            return fl_fail(error, (FlErrorCode)failure->code, "%s%s", failure->message,
                           lacks_column ? ", or the options `id` and `date` must name the columns "
                                          "that hold each row's drive and day"
                                        : "");
        fl_intake_count(intake, "text files that hold no table of drives, skipped", 1);
        return TRUE;
    }
    if (!is_labels && layout->channels->len + layout->undecided->len == 0)
        return read_without_channels(layout, name, intake, error);
    return fl_drive_rows_read(layout, is_labels, intake, error);
}
