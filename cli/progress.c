#include "cli/progress.h"

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

enum {
    MOST_JOBS = 1024,
    BAR_CELLS = 30,
    REDRAW_MICROSECONDS = 50000,
};

void
fl_progress_bar_draw(void *bar, const char *activity, size_t done, size_t total)
{
    FlProgressBar *state = bar;
    const int64_t now = g_get_monotonic_time();
    if (total == 0 || (done > 0 && now - state->drawn_microseconds < REDRAW_MICROSECONDS))
        return;
    state->drawn_microseconds = now;
    char cells[BAR_CELLS + 1] = {0};
    for (size_t i = 0; i < BAR_CELLS; i++)
        cells[i] = i < done * BAR_CELLS / total ? '#' : '.';
    fprintf(stderr, ERASE_LINE "[%s] %3zu%% %s", cells, done * 100 / total, activity);
}

gboolean
fl_progress_bar_runner(FlProgressBar *bar, const FlArguments *arguments, FlRunner *runner,
                       GError **error)
{
    const bool shows_progress = !arguments->quiet && isatty(STDERR_FILENO);
    *runner = (FlRunner){g_get_num_processors(), shows_progress ? fl_progress_bar_draw : NULL, bar};
    return fl_arguments_read_count("--jobs", arguments->jobs, MOST_JOBS, &runner->jobs, error);
}

void
fl_progress_bar_erase(FlProgressBar *bar)
{
    if (bar->drawn_microseconds)
        fputs(ERASE_LINE, stderr);
    bar->drawn_microseconds = 0;
}
