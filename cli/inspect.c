#include "study/inspect.h"

#include <stdio.h>

#include "cli/closing.h"
#include "cli/progress.h"
#include "core/error.h"
#include "study/inputs.h"
#include "study/inspect_hosts.h"

/* These two export to `folder` unless it is NULL, and return the report. */
static char *
inspect_drives(const FlArguments *arguments, const FlRunner *runner, FlFolder *folder, char **notes,
               GError **error)
{
    g_autoptr(FlOptions) options =
        fl_inputs_options((const char *const *)arguments->operands, arguments->labels,
                          (const char *const *)arguments->overrides, error);
    g_autoptr(FlArchive) archive = options ? fl_archive_read(options, runner, error) : NULL;
    if (!archive || (folder && !fl_inspect_export(archive, folder, notes, error)))
        return NULL;
    return fl_inspect_describe(archive);
}

static char *
inspect_hosts(const FlArguments *arguments, const FlRunner *runner, FlFolder *folder, char **notes,
              GError **error)
{
    g_autoptr(FlOptions) options =
        fl_inputs_host_options((const char *const *)arguments->operands, 0,
                               (const char *const *)arguments->overrides, error);
    g_autoptr(FlHosts) hosts = options ? fl_hosts_read(options, runner, error) : NULL;
    if (!hosts || (folder && !fl_inspect_export_hosts(hosts, folder, notes, error)))
        return NULL;
    return fl_inspect_describe_hosts(hosts);
}

static gboolean
inspect(const FlArguments *arguments, GError **error)
{
    if (arguments->out && !arguments->export)
        return fl_fail(error, FL_ERROR_INPUT, "inspect writes to --out only with --export; add it");
    FlProgressBar bar = {0};
    FlRunner runner;
    if (!fl_progress_bar_runner(&bar, arguments, &runner, error))
        return FALSE;
    const char *out = arguments->out ? arguments->out : "results/inspect";
    g_autoptr(FlFolder) folder = arguments->export ? fl_folder_open(out, error) : NULL;
    if (arguments->export && !folder)
        return FALSE;
    const bool are_hosts =
        !arguments->labels && fl_inspect_means_hosts((const char *const *)arguments->operands,
                                                     (const char *const *)arguments->overrides);
    g_autofree char *notes = NULL;
    g_autofree char *text =
        (are_hosts ? inspect_hosts : inspect_drives)(arguments, &runner, folder, &notes, error);
    fl_progress_bar_erase(&bar);
    if (!text)
        return FALSE;
    if (!arguments->quiet) {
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
                                      "what files of drives or hosts hold, and what was cleaned",
                                      FL_FLAGS_FILES | FL_FLAGS_INSPECT | FL_FLAGS_QUIET, inspect};
