#include "plots/plots.h"

#include <errno.h>
#include <gio/gio.h>
#include <string.h>

#include "core/error.h"
#include "plots/bars.h"
#include "plots/pictures.h"
#include "plots/script.h"

enum {
    MOST_POINTS = 20
};

/* Adds the command that runs it to `commands`. */
static gboolean
write_script(const char *folder, const char *name, const FlChart *chart, GString *commands,
             GError **error)
{
    if (chart->entries->len == 0)
        return TRUE;
    g_string_append_printf(commands, "load '%s.gp'; ", name);
    g_autofree char *script =
        (chart->has_bars ? fl_script_of_bars : fl_script_of_chart)(chart, name);
    g_autofree char *path = g_strdup_printf("%s/%s.gp", folder, name);
    g_autoptr(GError) failure = NULL;
    return g_file_set_contents(path, script, -1, &failure) ||
           fl_fail(error, FL_ERROR_FAILED, "cannot write %s: %s", path, failure->message);
}

/* One for the setting, or one for each of its points: "roc", or with a horizon "roc-1d". */
static gboolean
write_picture(const char *folder, const FlPicture *picture, const FlFindings *findings,
              const FlSettingFindings *setting, GString *commands, GError **error)
{
    if (picture->compose_setting) {
        g_autoptr(FlChart) chart = fl_chart_new();
        chart->setting = setting->label;
        picture->compose_setting(chart, setting);
        return write_script(folder, picture->name, chart, commands, error);
    }
    for (guint i = 0; i < setting->points->len; i++) {
        const FlPointFindings *point = setting->points->pdata[i];
        g_autofree char *name = g_strjoin("-", picture->name, point->horizon, NULL);
        g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".-", '_');
        g_autoptr(FlChart) chart = fl_chart_new();
        chart->setting = point->label;
        picture->compose(chart, findings, point);
        if (!write_script(folder, name, chart, commands, error))
            return FALSE;
    }
    return TRUE;
}

/* Adds to `commands` what makes gnuplot run the setting's scripts, starting in `output_dir`. */
static gboolean
write_setting(const char *output_dir, const FlFindings *findings, const FlSettingFindings *setting,
              GString *commands, GError **error)
{
    g_autofree char *name =
        *setting->label ? g_strdup_printf("point-%zu", setting->index + 1) : g_strdup("");
    g_autofree char *folder = g_build_filename(output_dir, name, NULL);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fl_fail(error, FL_ERROR_FAILED, "cannot make %s: %s", folder, g_strerror(errno));
    g_string_append_printf(commands, "cd './%s'; ", name);
    for (const FlPicture *picture = fl_pictures(findings); picture->name; picture++)
        if (!write_picture(folder, picture, findings, setting, commands, error))
            return FALSE;
    g_string_append(commands, "cd home; ");
    return TRUE;
}

/* Returns why it failed, or NULL. */
static char *
run_gnuplot(const char *folder, const char *commands)
{
    g_autofree char *found = g_find_program_in_path("gnuplot");
    if (!found)
        return g_strdup("gnuplot is not installed (on Debian and Ubuntu it is gnuplot-nox)");
    g_autofree char *program = g_canonicalize_filename(found, NULL);
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
    g_subprocess_launcher_set_cwd(launcher, folder);
    g_autoptr(GError) error = NULL;
    g_autoptr(GSubprocess) gnuplot = g_subprocess_launcher_spawn(
        launcher, &error, program, "--default-settings", "-e", commands, NULL);
    g_autofree char *output = NULL;
    if (gnuplot && g_subprocess_communicate_utf8(gnuplot, NULL, NULL, &output, NULL, &error) &&
        g_subprocess_wait_check(gnuplot, NULL, &error))
        return NULL;
    /* gnuplot echoes the command at fault, and ends with the cause. */
    const char *cause = output && *g_strstrip(output) ? output : error->message;
    const char *last_line = strrchr(cause, '\n');
    return g_strdup_printf("gnuplot failed: %s", last_line ? last_line + 1 : cause);
}

FlPlotsOutcome
fl_plots_draw(const char *results_dir, const char *output_dir, GPtrArray *notes, GError **error)
{
    g_autoptr(FlFindings) findings = fl_findings_read(results_dir, MOST_POINTS, error);
    if (!findings)
        return FL_PLOTS_FAILED;
    const guint n_points = findings->settings->len;
    if (n_points == 0) {
        g_ptr_array_add(notes, g_strdup("the results hold no detector, so there are no pictures"));
        return FL_PLOTS_DRAWN;
    }
    if (n_points > MOST_POINTS)
        g_ptr_array_add(notes, g_strdup_printf("only the first %d of the sweep's %u points have "
                                               "pictures; the CSV files hold them all",
                                               MOST_POINTS, n_points));
    g_autoptr(GString) commands = g_string_new("home = GPVAL_PWD; ");
    for (guint i = 0; i < MIN(n_points, MOST_POINTS); i++)
        if (!write_setting(output_dir, findings, findings->settings->pdata[i], commands, error))
            return FL_PLOTS_FAILED;
    g_autofree char *failure = run_gnuplot(output_dir, commands->str);
    if (!failure)
        return FL_PLOTS_DRAWN;
    g_ptr_array_add(notes, g_strdup_printf("the pictures were not drawn, as %s; their scripts are "
                                           "written, and \"faultlab plot\" draws them later",
                                           failure));
    return FL_PLOTS_SCRIPTS_ONLY;
}
