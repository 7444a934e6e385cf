/* What the name of a column or a series says about its meaning. */
#ifndef FL_SIM_METRICS_NAMES_H
#define FL_SIM_METRICS_NAMES_H

#include "core/options.h"

typedef enum {
    FL_ROLE_TOTAL,
    FL_ROLE_AVAILABLE, /* from here on, each gives the target; the first is the best */
    FL_ROLE_USED,
    FL_ROLE_PERCENT,
    FL_ROLE_FRACTION,
    FL_ROLE_NONE, /* also the number of roles */
} FlRole;

/* The option that names each role's column. */
extern const char *const fl_role_keys[FL_ROLE_NONE];

/* The columns or labels that tell hosts apart, the surest first; NULL-terminated. */
extern const char *const fl_host_labels[];

/* The same text for all spellings of a name that differ in letter case, spaces or hyphens. */
char *
fl_metric_key(const char *name);

FlRole
fl_metric_usual_role(const char *name);

/* The role that `options` give the name, or else its usual one unless they give that to another. */
FlRole
fl_metric_role(const char *name, const FlOptions *options);

/* The bytes in the unit that ends a name such as "used [KB]" or "total_mib"; 0 if none does. */
double
fl_metric_unit(const char *name);

/* A label's value in a name such as `up{instance="a"}`; NULL if it has none. */
char *
fl_metric_label(const char *name, const char *label);

#endif
