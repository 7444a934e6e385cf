#include "study/inspect.h"

#include <stdio.h>

#include "cli/closing.h"
#include "cli/progress.h"
#include "core/error.h"
#include "study/inputs.h"

static FlArchive *
read_archive(const FlArguments *arguments, const FlOptions *options, GError **error)
{
    FlProgressBar bar = {0};
    FlRunner runner;
    if (!fl_progress_bar_runner(&bar, arguments, &runner, error))
        return NULL;
    FlArchive *archive = fl_archive_read(options, &runner, error);
    fl_progress_bar_erase(&bar);
    return archive;
}

static gboolean
inspect(const FlArguments *arguments, GError **error)
{
    if (arguments->out && !arguments->export)
        return fl_fail(error, FL_ERROR_INPUT, "inspect writes to --out only with --export; add it");
    g_autoptr(FlOptions) options =
        fl_inputs_options((const char *const *)arguments->operands, arguments->labels,
                          (const char *const *)arguments->overrides, error);
    if (!options)
        return FALSE;
    const char *out = arguments->out ? arguments->out : "results/inspect";
    g_autoptr(FlFolder) folder = arguments->export ? fl_folder_open(out, error) : NULL;
    if (arguments->export && !folder)
        return FALSE;
    g_autoptr(FlArchive) archive = read_archive(arguments, options, error);
    g_autofree char *notes = NULL;
    if (!archive || (folder && !fl_inspect_export(archive, folder, &notes, error)))
        return FALSE;
    if (!arguments->quiet) {
        g_autofree char *text = fl_inspect_describe(archive);
        fputs(text, stdout);
        if (folder)
            printf("\nThe cleaned data is in %s\n", out);
    }
    g_autoptr(FlSummary) summary = fl_summary_new();
    fl_summary_note(summary, g_steal_pointer(&notes));
    fl_print_notes(summary);
    return TRUE;
}

const FlCommand fl_inspect_command = {"inspect", "FILE...",
                                      "what drive data files hold, and what was cleaned",
                                      FL_FLAGS_FILES | FL_FLAGS_INSPECT | FL_FLAGS_QUIET, inspect};
