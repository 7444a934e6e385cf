/* Numbers to text and back, the same in any locale. */
#ifndef FL_CORE_NUMBER_H
#define FL_CORE_NUMBER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    FL_NUMBER_SIZE = 128 /* of the longest text of a number, with its NUL */
};

/* These two return the length of the text. */
size_t
fl_number_format_int(int64_t value, char text[FL_NUMBER_SIZE]);
/* The fewest digits, correctly rounded, that read back as exactly `value`. */
size_t
fl_number_format_real(double value, char text[FL_NUMBER_SIZE]);

/* `value` to six significant digits, unless it is whole. */
double
fl_number_round_figure(double value);

/* Reads the commonest numbers, such as 12 and -0.25, quickly and exactly. Declines the rest. */
bool
fl_number_parse_short(const char *text, double *value);

/* Respells a number for strtod: "1.234,5" with the decimal mark ',' is "1234.5". Fails if `text` is
 * no number with that mark. Thousands may be set off by the other mark, spaces or apostrophes. */
bool
fl_number_respell(const char *text, char decimal_mark, char plain[FL_NUMBER_SIZE]);

/* What a unit stands for, in any letter case: 1024 for "KiB" or "Ki", 1000 for "kB" or "K", and 1
 * for "B" or "%". 0 if it is none. */
double
fl_number_unit(const char *unit);

/* Cuts the unit off an amount such as "1.27 GiB" and returns what it stands for; 0 if it has none.
 */
double
fl_number_cut_unit(char *text);

#endif
