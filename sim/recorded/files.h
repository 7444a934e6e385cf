/* Finds the files of an archive and hands each to its reader. */
#ifndef FL_SIM_RECORDED_FILES_H
#define FL_SIM_RECORDED_FILES_H

#include "core/parallel.h"
#include "sim/recorded/intake.h"

/* Returns the paths that were read. */
GStrv
fl_read_drive_files(const FlOptions *options, const FlRunner *runner, FlLedger *ledger,
                    GError **error);

#endif
