/* What the options*.c files share. */
#ifndef FL_CORE_OPTIONS_PRIVATE_H
#define FL_CORE_OPTIONS_PRIVATE_H

#include "core/options.h"

typedef struct {
    int64_t integer; /* also a boolean, or the index of a choice */
    double real;
    char *text;
    FlOptions *child;
} FlOptionValue;

typedef struct {
    FlOption row;
    char *place; /* NULL unless the key was given */
    FlOptionValue *values;
    size_t count;
} FlOptionEntry;

struct FlOptions {
    const FlModule *module;
    char *key, *place;
    FlOptionEntry *entries;
    size_t count;
};

/* The FlOption rows of `table`, which may be NULL, with its includes and defaults applied. */
GArray *
fl_option_rows(const FlOption *table);

/* The row of that name in any letter case, or NULL. */
FlOption *
fl_option_find_row(const GArray *rows, const char *name);

/* The row's choices, in their first spelling, or the names of its modules. */
GStrv
fl_option_names(const FlOption *row);

/* The index of the choice or the module that `word` names, or -1. */
int
fl_option_find_name(const FlOption *row, const char *word);

/* "1 to 64 flits", or "at least 1". */
char *
fl_option_range(const FlOption *row);

/* Says what to do about a `name` that is none of the `rows`. The search for it at other
 * levels starts from `root`, the settings given for `root_table`. */
char *
fl_option_advise(const char *name, const GArray *rows, const FlOption *root_table,
                 const FlSetting *root);

#endif
