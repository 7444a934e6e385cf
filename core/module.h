/* What every pluggable thing (world, detector, stage, learner) says about itself: its name and
 * its option table. One table drives parsing, --set, messages, help and resolved.cfg. */
#ifndef FL_CORE_MODULE_H
#define FL_CORE_MODULE_H

#include <stdbool.h>

typedef struct FlOption FlOption;

/* The first member of each vtable, so that a pointer to one converts to a pointer to the other. */
typedef struct {
    const char *name;
    const char *summary;     /* one line */
    const FlOption *options; /* ends with {0}; NULL if there are none */
} FlModule;

typedef enum {
    FL_OPTION_END,
    FL_OPTION_BOOL,
    FL_OPTION_INT,  /* 64 bits, from `min` to `max` */
    FL_OPTION_REAL, /* finite, from `min` to `max` */
    FL_OPTION_TEXT,
    FL_OPTION_PATH,    /* relative to the file that gives it; resolved to an absolute path */
    FL_OPTION_CHOICE,  /* one of `choices`, in any letter case */
    FL_OPTION_GROUP,   /* `name = { ... }`, with the keys of `table` */
    FL_OPTION_MODULE,  /* `"name"` or `{ type = "name"; ... }`, one of `modules` with its options */
    FL_OPTION_INCLUDE, /* nameless: the rows of `table` count as rows of this table */
    FL_OPTION_DEFAULT, /* another `fallback` for the included row of the same `name` */
} FlOptionType;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that rows are written */
struct FlOption {
    const char *name;
    FlOptionType type;
    const char *fallback; /* the default, spelt as after `--set KEY=`; NULL leaves the key unset */
    const char *help;     /* one line, lower case, no full stop */
    const char *unit;
    double min, max;
    bool list; /* takes a list; one value is a list of one. Empty only if the default is "[]" */
    const char *const *choices; /* NULL-terminated; "uniform|random" adds a second spelling */
    const FlOption *table;
    const FlModule *const *modules; /* NULL-terminated */
};

#endif
