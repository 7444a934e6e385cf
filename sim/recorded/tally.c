#include "sim/recorded/tally.h"

#include <string.h>

#include "sim/recorded/archive.h"

static const char *const texts[FL_TALLY_KINDS] = {
    [FL_TALLY_OTHER_MODEL] = "readings of other models, left out",
    [FL_TALLY_NO_TIME] = "readings without a time, dropped",
    [FL_TALLY_WILD_DATE] = "readings with a wild date, dropped",
    [FL_TALLY_NO_CAPACITY] = "readings with a negative capacity, taken as missing",
    [FL_TALLY_NO_VALUES] = "readings without a value, as in standby, taken as missing",
    [FL_TALLY_SAME_DAY] = "further readings of the same day, merged",
    [FL_TALLY_AFTER_FAILURE] = "readings after a drive's failure, dropped",
    [FL_TALLY_REPEATED_FAILURE] = "further failures of the same drive, ignored",
    [FL_TALLY_UNDATED_FAILURE] = "failures without a usable date, put on the drive's last day",
    [FL_TALLY_LATE_TICKET] = "tickets dated after the drive's last reading, kept",
    [FL_TALLY_DISTANT_TICKET] = "tickets over 90 days after the last reading, taken as leaving",
    [FL_TALLY_LONE_FAILURE] = "failures of drives without a reading up to then, dropped",
    [FL_TALLY_EMPTY_DRIVE] = "drives without any value, kept as unknown",
    [FL_TALLY_RENAMED_DRIVE] = "drives under several models, given their first",
    [FL_TALLY_RESPELT_MODEL] = "further spellings of a model's name, merged",
    [FL_TALLY_TEMPERATURE] = "temperatures (190, 194) cut to their low byte",
    [FL_TALLY_TIMEOUTS] = "command timeouts (188) cut to their low 16 bits",
    [FL_TALLY_SEAGATE_RATE] = "Seagate error rates (1, 7, 195) cut to their count of errors",
    [FL_TALLY_HOURS] = "hours (9, 240) cut to their low 32 bits",
    [FL_TALLY_ROUNDED] = "packed values whose low bits were rounded away, taken as missing",
    [FL_TALLY_NEGATIVE_COUNT] = "negative values of a counter, taken as missing",
    [FL_TALLY_WRAP] = "wraps of a counter, continued",
    [FL_TALLY_RESET] = "resets of a counter, continued",
    [FL_TALLY_DIP] = "passing or slight falls of a counter, held level",
    [FL_TALLY_SPIKE] = "one-day spikes of a counter, not carried on",
};

void
fl_tally_add(FlTally *sum, const FlTally *part)
{
    for (size_t i = 0; i < FL_TALLY_KINDS; i++)
        sum->counts[i] += part->counts[i];
}

static void
append_count(void *what, void *count, void *report)
{
    const FlCleaningCount line = {g_intern_string(what), GPOINTER_TO_SIZE(count)};
    if (line.count)
        g_array_append_val(report, line);
}

static int
compare_texts(const void *a, const void *b)
{
    return strcmp(((const FlCleaningCount *)a)->what, ((const FlCleaningCount *)b)->what);
}

GArray *
fl_tally_report(const FlTally *tally, GHashTable *others)
{
    GArray *report = g_array_new(FALSE, FALSE, sizeof(FlCleaningCount));
    g_hash_table_foreach(others, append_count, report);
    g_array_sort(report, compare_texts);
    for (size_t i = 0; i < FL_TALLY_KINDS; i++) {
        const FlCleaningCount line = {texts[i], tally->counts[i]};
        if (line.count)
            g_array_append_val(report, line);
    }
    return report;
}
