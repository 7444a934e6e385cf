/* Writes a world's own data: series.csv with faults.csv, packets.csv, and a simulated fleet
 * in Backblaze's layout as backblaze.csv. */
#ifndef FL_STUDY_EXPORT_H
#define FL_STUDY_EXPORT_H

#include "sim/metrics/hosts.h"
#include "sim/recorded/archive.h"
#include "study/experiment.h"
#include "study/tables.h"

/* Generates the experiment's groups, which also yields their statistics. */
gboolean
fl_export_experiment(FlExperiment *experiment, bool series, bool packets, FlTables *tables,
                     GError **error);

/* Writes series.csv and faults.csv. */
gboolean
fl_export_archive(const FlArchive *archive, FlTables *tables, GError **error);

/* Writes series.csv. */
gboolean
fl_export_hosts(const FlHosts *hosts, FlTables *tables, GError **error);

#endif
