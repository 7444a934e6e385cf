/* What a set of host files holds, for `faultlab inspect`. */
#ifndef FL_STUDY_INSPECT_HOSTS_H
#define FL_STUDY_INSPECT_HOSTS_H

#include "sim/metrics/hosts.h"
#include "study/folder.h"

/* A key that only hosts or only drives have decides, and else the files. The arguments are as for
 * fl_inputs_options. */
bool
fl_inspect_means_hosts(const char *const *files, const char *const *overrides);

/* Totals, each host's use, the channels and the cleaning report, as lines of text. */
char *
fl_inspect_describe_hosts(const FlHosts *hosts);

/* As fl_inspect_export, with series.csv alone. */
gboolean
fl_inspect_export_hosts(const FlHosts *hosts, FlFolder *folder, char **notes, GError **error);

#endif
