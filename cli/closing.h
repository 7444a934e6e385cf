/* The tables that close a study, in words that a newcomer can read. */
#ifndef FL_CLI_CLOSING_H
#define FL_CLI_CLOSING_H

#include "study/summary.h"

void
fl_print_summary(const FlSummary *summary);

/* To standard error. */
void
fl_print_notes(const FlSummary *summary);

#endif
