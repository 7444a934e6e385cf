/* Real hosts, read from files of memory metrics, cleaned and binned. Immutable once made. */
#ifndef FL_SIM_METRICS_HOSTS_H
#define FL_SIM_METRICS_HOSTS_H

#include "core/host.h"
#include "core/options.h"
#include "core/parallel.h"
#include "sim/recorded/archive.h"

typedef struct FlHosts FlHosts;

/* Which files to read and how: `files`, column names, `step`, `period`, `time_zone`. */
extern const FlOption fl_hosts_options[];

/* Whether the first of the NULL-terminated files, folders or globs look like the data of hosts. */
bool
fl_hosts_recognise(const char *const *patterns);

/* Fails, naming the cause, if the files hold no usable reading. */
FlHosts *
fl_hosts_read(const FlOptions *options, const FlRunner *runner, GError **error);

void
fl_hosts_free(FlHosts *hosts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlHosts, fl_hosts_free)

/* As fl_host_schema; the other channels follow by name. */
const FlSchema *
fl_hosts_schema(const FlHosts *hosts);

typedef struct {
    const char *id;
    /* From the first known target to the last. The row at time t holds the means of the readings
     * in (t - period, t], or NaN. */
    FlSeries series;
} FlHost;

/* Hosts are in the order of their ids. */
size_t
fl_hosts_count(const FlHosts *hosts);

const FlHost *
fl_hosts_host(const FlHosts *hosts, size_t index);

typedef struct {
    size_t n_known; /* rows that are no gap */
    double sum_percent, peak_percent;
} FlHostUse;

FlHostUse
fl_host_use(const FlHost *host);

/* Of all rows. */
FlStretch
fl_hosts_span(const FlHosts *hosts);

/* FlCleaningCount for everything that was dropped or changed, in a fixed order. */
const GArray *
fl_hosts_cleaning(const FlHosts *hosts);

/* The paths that were read, NULL-terminated. */
const char *const *
fl_hosts_files(const FlHosts *hosts);

#endif
