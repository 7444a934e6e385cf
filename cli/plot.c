#include <stdio.h>

#include "cli/closing.h"
#include "cli/command.h"
#include "study/study.h"

static gboolean
plot(const FlArguments *arguments, GError **error)
{
    g_autoptr(FlSummary) summary = fl_study_redraw(arguments->operands[0], error);
    if (!summary)
        return FALSE;
    g_autofree char *folder = g_build_filename(arguments->operands[0], "plots", NULL);
    if (!arguments->quiet)
        printf("Pictures are in %s\n", folder);
    fl_print_notes(summary);
    return TRUE;
}

const FlCommand fl_plot_command = {"plot", "DIR", "draw the pictures of a results folder again",
                                   FL_FLAGS_QUIET, plot};
