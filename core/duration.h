/* Lengths of time as people write them: "30d", "1h", "2 weeks", "90min", "1.5 days". */
#ifndef FL_CORE_DURATION_H
#define FL_CORE_DURATION_H

#include <glib.h>
#include <stdint.h>

#include "core/date.h"

/* A number and a unit, which come to a whole number of seconds from 1 second to 100 years. */
gboolean
fl_duration_parse(const char *text, int64_t *seconds, GError **error);

#endif
