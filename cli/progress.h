/* A progress bar on standard error. */
#ifndef FL_CLI_PROGRESS_H
#define FL_CLI_PROGRESS_H

#include <stddef.h>
#include <stdint.h>

#include "cli/command.h"
#include "core/parallel.h"

typedef struct {
    int64_t drawn_microseconds; /* 0 while nothing is on the screen */
} FlProgressBar;

/* An FlRunner's `progress`, with an FlProgressBar as its listener. */
void
fl_progress_bar_draw(void *bar, const char *activity, size_t done, size_t total);

/* Makes the runner that --jobs and --quiet ask for. It draws `bar`, which must outlive it. */
gboolean
fl_progress_bar_runner(FlProgressBar *bar, const FlArguments *arguments, FlRunner *runner,
                       GError **error);

void
fl_progress_bar_erase(FlProgressBar *bar);

#endif
