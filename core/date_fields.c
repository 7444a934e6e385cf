#include "core/date_fields.h"

#include <glib.h>
#include <string.h>

enum {
    MINUTE = 60,
    HOUR = 60 * MINUTE,
};

/* The scanners return the text after what they took, or NULL if it is malformed. */

static size_t
count_digits(const char *text)
{
    size_t count = 0;
    while (g_ascii_isdigit(text[count]))
        count++;
    return count;
}

static FlDateField
take_digits(const char **text, size_t most)
{
    FlDateField field = {0};
    for (; field.n_digits < most && g_ascii_isdigit(**text); field.n_digits++)
        field.value = field.value * 10 + *(*text)++ - '0';
    return field;
}

/* 9:05, 09:05:30.25 or 090530. */
static const char *
scan_clock(const char *text, FlDateFields *fields)
{
    const int hours = take_digits(&text, 2).value;
    text += *text == ':';
    const FlDateField minutes = take_digits(&text, 2);
    text += *text == ':';
    const FlDateField seconds = take_digits(&text, 2);
    if (seconds.n_digits > 0 && (*text == '.' || *text == ','))
        text += 1 + count_digits(text + 1);
    if (fields->has_clock || hours > 23 || minutes.n_digits != 2 || minutes.value > 59 ||
        seconds.n_digits == 1 || seconds.value > 60 || g_ascii_isdigit(*text))
        return NULL;
    fields->has_clock = true;
    /* A leap second stays in its day. */
    fields->clock_seconds = hours * HOUR + minutes.value * MINUTE + MIN(seconds.value, 59);
    return text;
}

/* +01:00, -0500 or +1. */
static const char *
scan_offset(const char *text, FlDateFields *fields)
{
    const int sign = *text++ == '-' ? -1 : 1;
    const FlDateField hours = take_digits(&text, 2);
    text += *text == ':';
    const int minutes = take_digits(&text, 2).value;
    fields->has_zone = true;
    fields->zone_seconds = sign * (hours.value * HOUR + minutes * MINUTE);
    return hours.n_digits > 0 && hours.value <= 14 && minutes <= 59 ? text : NULL;
}

static bool
add_field(FlDateFields *fields, FlDateField field)
{
    if (fields->n_date == G_N_ELEMENTS(fields->date))
        return false;
    fields->date[fields->n_date++] = field;
    return true;
}

static const char *
scan_number(const char *text, FlDateFields *fields)
{
    const size_t n_digits = count_digits(text);
    if (text[n_digits] == ':' || fields->n_date == G_N_ELEMENTS(fields->date))
        return scan_clock(text, fields);
    if (fields->n_date == 0 && (n_digits == 8 || n_digits == 14)) {
        add_field(fields, take_digits(&text, 4));
        add_field(fields, take_digits(&text, 2));
        add_field(fields, take_digits(&text, 2));
        return text;
    }
    if (fields->n_date == 0)
        fields->mark = text[n_digits];
    return n_digits <= 4 && add_field(fields, take_digits(&text, 4)) ? text : NULL;
}

/* The place from 1 of the word among `words`, or 0. From three letters on, its start is enough. */
static int
find_word(const char *text, size_t length, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        if (g_ascii_strncasecmp(text, words[i], length) == 0 && (length >= 3 || !words[i][length]))
            return i + 1;
    return 0;
}

static bool
set_half_day(FlDateFields *fields, bool is_afternoon)
{
    if (!fields->has_clock || fields->clock_seconds >= 13 * HOUR)
        return false;
    fields->clock_seconds = fields->clock_seconds % (12 * HOUR) + is_afternoon * 12 * HOUR;
    return true;
}

static bool
take_word(const char *text, size_t length, FlDateFields *fields)
{
    static const char *const MONTHS[] = {"january",  "february", "march",  "april",     "may",
                                         "june",     "july",     "august", "september", "october",
                                         "november", "december", NULL};
    static const char *const FILLERS[] = {"t",        "st",     "nd",       "rd",      "th",
                                          "of",       "at",     "monday",   "tuesday", "wednesday",
                                          "thursday", "friday", "saturday", "sunday",  NULL};
    static const char *const HALVES[] = {"am", "pm", NULL};
    static const char *const ZONES[] = {"cet", "cest", "eet", "eest", "jst", "est", "edt", "mst",
                                        "mdt", "pst",  "pdt", "z",    "utc", "gmt", NULL};
    static const int ZONE_HOURS[] = {1, 2, 2, 3, 9, -5, -4, -7, -6, -8, -7, 0, 0, 0};

    const int month = find_word(text, length, MONTHS);
    const int half = find_word(text, length, HALVES);
    const int zone = find_word(text, length, ZONES);
    if (month)
        return add_field(fields, (FlDateField){month, 0});
    if (half)
        return set_half_day(fields, half == 2);
    if (zone && !fields->has_zone) /* an offset before the name is surer */
        fields->zone_seconds = ZONE_HOURS[zone - 1] * HOUR;
    fields->has_zone |= zone != 0;
    return zone || find_word(text, length, FILLERS);
}

static const char *
scan_word(const char *text, FlDateFields *fields)
{
    size_t length = 0;
    while (g_ascii_isalpha(text[length]))
        length++;
    return take_word(text, length, fields) ? text + length : NULL;
}

bool
fl_date_fields_scan(const char *text, FlDateFields *fields)
{
    *fields = (FlDateFields){0};
    while (text && *text) {
        const bool is_complete = fields->n_date == G_N_ELEMENTS(fields->date);
        if (g_ascii_isdigit(*text))
            text = scan_number(text, fields);
        else if (g_ascii_isalpha(*text))
            text = scan_word(text, fields);
        else if ((*text == '+' || *text == '-') && (fields->has_clock || is_complete))
            text = scan_offset(text, fields);
        else /* bytes past ASCII are typeset spaces and dashes, or the marks of East Asian dates */
            text = strchr("-/., _", *text) || (unsigned char)*text > 127 ? text + 1 : NULL;
    }
    return text && fields->n_date == G_N_ELEMENTS(fields->date);
}
