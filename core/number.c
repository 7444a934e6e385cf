#include "core/number.h"

#include <float.h>
#include <glib.h>
#include <math.h>
#include <string.h>

/* Each is exact, so dividing a whole number below 2^53 by one rounds just as strtod does. */
static const double POWERS_OF_TEN[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,
                                       1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19};

static size_t
format_fixed(bool negative, uint64_t digits, int decimals, char *text)
{
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    char backwards[FL_NUMBER_SIZE];
    size_t length = 0;
    for (int place = -decimals; digits > 0 || place <= 0; place++) {
        backwards[length++] = (char)('0' + digits % 10);
        digits /= 10;
        if (place == -1)
            backwards[length++] = '.';
    }
    if (negative)
        backwards[length++] = '-';
    for (size_t i = 0; i < length; i++)
        text[i] = backwards[length - 1 - i];
    text[length] = '\0';
    return length;
}

size_t
fl_number_format_int(int64_t value, char text[FL_NUMBER_SIZE])
{
    return format_fixed(value < 0, value < 0 ? -(uint64_t)value : (uint64_t)value, 0, text);
}

/* How many decimals show `digits` significant digits; negative if fixed notation does not suit. */
static int
decimals_for(double size, int digits)
{
    return size >= 1e-4 && size < 1e15 ? digits - 1 - (int)floor(log10(size)) : -1;
}

size_t
fl_number_format_real(double value, char text[FL_NUMBER_SIZE])
{
    const double size = fabs(value);
    if (size <= 0x1p53 && size == (double)(int64_t)size)
        return format_fixed(signbit(value) != 0, (uint64_t)size, 0, text);

    int digits = size < DBL_MIN ? 1 : DBL_DIG;
    const int decimals = decimals_for(size, DBL_DIG);
    if (decimals >= 0) {
        const double scaled = rint(size * POWERS_OF_TEN[decimals]);
        if (scaled / POWERS_OF_TEN[decimals] == size)
            return format_fixed(value < 0, (uint64_t)scaled, decimals, text);
    }
    for (;; digits++) {
        const char format[] = {'%', '.', (char)('0' + digits / 10), (char)('0' + digits % 10),
                               'g', '\0'};
        g_ascii_formatd(text, FL_NUMBER_SIZE, format, value);
        if (digits == DBL_DECIMAL_DIG || g_ascii_strtod(text, NULL) == value)
            return strlen(text);
    }
}

double
fl_number_round_figure(double value)
{
    if (!isfinite(value) || value == rint(value))
        return value == 0 ? 0 : value;
    const int decimals = decimals_for(fabs(value), 6);
    if (decimals >= 0)
        return rint(value * POWERS_OF_TEN[decimals]) / POWERS_OF_TEN[decimals];
    char text[FL_NUMBER_SIZE];
    return g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.6g", value), NULL);
}

static bool
is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static size_t
read_digits(const char *text, uint64_t *digits)
{
    size_t count = 0;
    for (; is_digit(text[count]); count++)
        *digits = *digits * 10 + (uint64_t)(text[count] - '0');
    return count;
}

bool
fl_number_parse_short(const char *text, double *value)
{
    const bool negative = *text == '-';
    text += negative;
    uint64_t digits = 0;
    const size_t whole = read_digits(text, &digits);
    const bool point = text[whole] == '.';
    const size_t decimals = point ? read_digits(text + whole + 1, &digits) : 0;
    if (whole == 0 || whole + decimals > DBL_DIG || text[whole + point + decimals] != '\0')
        return false;
    const double size = (double)(int64_t)digits / POWERS_OF_TEN[decimals];
    *value = negative ? -size : size;
    return true;
}

static size_t
copy_digits(const char **text, char **plain)
{
    size_t count = 0;
    for (; is_digit(**text); count++)
        *(*plain)++ = *(*text)++;
    return count;
}

static void
copy_sign(const char **text, char **plain)
{
    static const char TYPESET_MINUS[] = "\u2212";
    const bool typeset = g_str_has_prefix(*text, TYPESET_MINUS);
    if (typeset || **text == '-')
        *(*plain)++ = '-';
    if (typeset || **text == '-' || **text == '+')
        *text += typeset ? strlen(TYPESET_MINUS) : 1;
}

/* The length of the mark between thousands that `text` starts with, or 0. */
static size_t
group_mark_length(const char *text, char decimal_mark)
{
    const char *const marks[] = {
        decimal_mark == '.' ? "," : ".", " ", "'", "\u00a0", "\u202f", "\u2019"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (g_str_has_prefix(text, marks[i]))
            return strlen(marks[i]);
    return 0;
}

bool
fl_number_respell(const char *text, char decimal_mark, char plain[FL_NUMBER_SIZE])
{
    if (strlen(text) >= FL_NUMBER_SIZE)
        return false;
    copy_sign(&text, &plain);
    if (g_ascii_strcasecmp(text, "inf") == 0 || g_ascii_strcasecmp(text, "infinity") == 0) {
        g_stpcpy(plain, "inf");
        return true;
    }
    const bool leading_zero = *text == '0';
    size_t digits = copy_digits(&text, &plain);
    const bool may_group = !leading_zero && digits >= 1 && digits <= 3;
    while (may_group && group_mark_length(text, decimal_mark) > 0) {
        text += group_mark_length(text, decimal_mark);
        if (copy_digits(&text, &plain) != 3)
            return false;
    }
    if (*text == decimal_mark) {
        text++;
        *plain++ = '.';
        digits += copy_digits(&text, &plain);
    }
    if (*text == 'e' || *text == 'E') {
        *plain++ = *text++;
        copy_sign(&text, &plain);
        if (copy_digits(&text, &plain) == 0)
            return false;
    }
    *plain = '\0';
    return digits > 0 && *text == '\0';
}

double
fl_number_unit(const char *unit)
{
    static const char prefixes[] = "kmgtp";
    const char *prefix = *unit ? strchr(prefixes, g_ascii_tolower(*unit)) : NULL;
    if (!prefix)
        return g_str_equal(unit, "%") || !g_ascii_strcasecmp(unit, "b") ||
               !g_ascii_strcasecmp(unit, "bytes");
    const bool is_binary = g_ascii_tolower(unit[1]) == 'i';
    const char *rest = unit + 1 + is_binary;
    if (*rest && g_ascii_strcasecmp(rest, "b") != 0)
        return 0;
    return pow(is_binary ? 1024 : 1000, (double)(prefix - prefixes + 1));
}

double
fl_number_cut_unit(char *text)
{
    char *unit = text + strlen(text);
    while (unit > text && (g_ascii_isalpha(unit[-1]) || unit[-1] == '%'))
        unit--;
    const double factor = unit > text ? fl_number_unit(unit) : 0;
    if (factor > 0) {
        *unit = '\0';
        g_strchomp(text);
    }
    return factor;
}
