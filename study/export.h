/* Writes a world's own data: series.csv with faults.csv, and packets.csv. */
#ifndef FL_STUDY_EXPORT_H
#define FL_STUDY_EXPORT_H

#include "study/experiment.h"
#include "study/tables.h"

/* Generates the experiment's groups, which also yields their statistics. */
gboolean
fl_export_experiment(FlExperiment *experiment, bool series, bool packets, FlTables *tables,
                     GError **error);

#endif
