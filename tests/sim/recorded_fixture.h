/* Archives made from the text of files. */
#ifndef FL_TESTS_SIM_RECORDED_FIXTURE_H
#define FL_TESTS_SIM_RECORDED_FIXTURE_H

#include "sim/recorded/archive.h"
#include "tests/harness.h"

#define TEST_DRIVE_COLUMNS "date,serial_number,model,failure,"

/* Settings that name a file with `data`, followed by `more`. The harness owns them. */
const char *
test_archive_settings(const char *data, const char *more);

/* Likewise, with a file of `labels`. */
const char *
test_archive_labelled(const char *data, const char *labels);

FlArchive *
test_archive(const char *settings, size_t jobs);

/* The message that `settings` are refused with. The harness owns it, and the texts below. */
const char *
test_archive_refusal(const char *settings);

/* A channel of a drive, day by day: "3 - 4.5". */
const char *
test_archive_column(const FlArchive *archive, size_t drive, const char *channel);

/* A line for each drive: "A ST1 2020-01-01 2020-01-03 failed". */
const char *
test_archive_drives(const FlArchive *archive);

/* The cleaning report, a line for each count. */
const char *
test_archive_report(const FlArchive *archive);

#endif
