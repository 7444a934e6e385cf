/* The readers of drive data. */
#ifndef FL_SIM_RECORDED_READERS_H
#define FL_SIM_RECORDED_READERS_H

#include "core/options.h"
#include "core/source.h"
#include "sim/recorded/reading.h"

/* The keys that the table readers use; fl_archive_options includes them. */
extern const FlOption fl_drive_table_options[];

/* Backblaze, Alibaba, smartd attribute logs, faultlab's exports, or the columns that `options`
 * name. With `is_labels`, a table of failure tickets. */
gboolean
fl_read_drive_table(FlSource *source, const FlSourceName *name, const FlOptions *options,
                    bool is_labels, FlIntake *intake, GError **error);

/* `smartctl --json` and Ceph's health metrics. */
gboolean
fl_read_drive_json(FlSource *source, const FlSourceName *name, FlIntake *intake, GError **error);

#endif
