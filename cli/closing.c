#include "cli/closing.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "core/date.h"

typedef enum {
    STYLE_NUMBER,
    STYLE_HOURS, /* from seconds */
    STYLE_FRACTION,
    STYLE_PERCENT,
    STYLE_YES_NO,
} Style;

typedef struct {
    const char *metric, *heading;
    Style style;
    int decimals;
    bool shows_interval;
    const char *meaning;
} Column;

/* A table shows those columns whose metric its rows have. */
static const Column noc_columns[] = {
    {"accepted_rate", "throughput", STYLE_NUMBER, 4, false, "flits delivered per node and cycle"},
    {"packet_latency", "latency", STYLE_NUMBER, 1, true,
     "cycles from creating a packet to its arrival; none if saturated"},
    {"saturated", "saturated", STYLE_YES_NO, 0, false, NULL},
    {"links_exercised", "links in use", STYLE_NUMBER, 0, false, NULL},
    {"recall", "caught", STYLE_PERCENT, 1, true, "faults with an alarm before the deadline"},
    {"located", "located", STYLE_PERCENT, 1, false,
     "faults whose first alarm also named the right router"},
    {"delay_mean", "delay", STYLE_NUMBER, 0, true,
     "mean cycles from a fault to its alarm, for those caught"},
    {"false_alarm_rate", "false alarms", STYLE_NUMBER, 0, true,
     "per million healthy cycles that the detector had not seen"},
    {"auc", "AUC", STYLE_FRACTION, 3, false, "area under the ROC curve: 1 is perfect, 0.5 a guess"},
    {0},
};

static const Column fleet_columns[] = {
    {"drives", "drives", STYLE_NUMBER, 0, false, NULL},
    {"failures", "failures", STYLE_NUMBER, 0, false, NULL},
    {"afr", "AFR", STYLE_PERCENT, 2, true, "failures per drive and year"},
    {"silent_share", "silent", STYLE_PERCENT, 0, false, "failures with every error count at zero"},
    {"recall", "caught", STYLE_PERCENT, 1, true, "failed test drives flagged within the horizon"},
    {"recall_ahead", "ahead", STYLE_PERCENT, 1, false,
     "those flagged at least a day before failing"},
    {"precision", "precision", STYLE_PERCENT, 1, false,
     "caught drives, of those and the healthy drives flagged"},
    {"f05", "F0.5", STYLE_FRACTION, 2, false, "a mean of the two that favours precision"},
    {"lead_median", "lead", STYLE_NUMBER, 0, false, "median days from the alarm to the failure"},
    {"false_alarm_rate", "false alarms", STYLE_NUMBER, 2, true,
     "percent of healthy test drives that were ever flagged"},
    {"auc", "AUC", STYLE_FRACTION, 3, false, "area under the ROC curve: 1 is perfect, 0.5 a guess"},
    {0},
};

static const Column host_columns[] = {
    {"hosts", "hosts", STYLE_NUMBER, 0, false, NULL},
    {"failures", "ran out", STYLE_NUMBER, 0, false, NULL},
    {"used_mean", "mean use, %", STYLE_NUMBER, 1, false, NULL},
    {"mae", "MAE", STYLE_NUMBER, 2, true, "mean absolute error, in percent of a host's memory"},
    {"skill", "skill", STYLE_NUMBER, 2, false,
     "1 - MAE / the best naive forecast's; above 0 beats it"},
    {"coverage", "in band", STYLE_PERCENT, 0, false, "values within the 80% interval"},
    {"recall", "caught", STYLE_PERCENT, 0, true, "exhaustions with an alarm within the horizon"},
    {"lead_median", "lead", STYLE_HOURS, 1, false,
     "median hours from that alarm to the exhaustion"},
    {"false_alarm_rate", "false alarms", STYLE_NUMBER, 2, false,
     "per month of a healthy test host"},
    {"auc", "AUC", STYLE_FRACTION, 3, false, "area under the ROC curve: 1 is perfect, 0.5 a guess"},
    {0},
};

static const Column *const columns_of[] = {[FL_TASK_DETECT] = noc_columns,
                                           [FL_TASK_PREDICT] = fleet_columns,
                                           [FL_TASK_FORECAST] = host_columns};

enum {
    MOST_COLUMNS = 16,
    MOST_DECIMALS = 6,
};

/* Takes more decimals where rounding would claim perfection: 8,063 of 8,064 is not 100.0%. */
static void
append_figure(GString *cell, const Column *column, double value)
{
    const double scale = column->style == STYLE_PERCENT ? 100
                         : column->style == STYLE_HOURS ? 1.0 / FL_SECONDS_PER_HOUR
                                                        : 1;
    const bool is_share = column->style == STYLE_PERCENT || column->style == STYLE_FRACTION;
    const double gap = scale * (is_share ? MIN(value, 1 - value) : value);
    int decimals = column->decimals;
    while (gap > 0 && gap * pow(10, decimals) <= 0.5 && decimals < MOST_DECIMALS)
        decimals++;
    g_string_append_printf(cell, "%.*f", decimals, scale * value);
}

static char *
format_cell(const Column *column, const FlMetric *metric)
{
    if (!metric || isnan(metric->value))
        return g_strdup("-");
    if (column->style == STYLE_YES_NO)
        return g_strdup(metric->value == 0 ? "no" : metric->value == 1 ? "yes" : "in part");
    GString *cell = g_string_new(NULL);
    append_figure(cell, column, metric->value);
    if (column->style == STYLE_PERCENT)
        g_string_append_c(cell, '%');
    if (column->shows_interval && !isnan(metric->low)) {
        g_string_append(cell, " (");
        append_figure(cell, column, metric->low);
        g_string_append_c(cell, '-');
        append_figure(cell, column, metric->high);
        g_string_append_c(cell, ')');
    }
    return g_string_free(cell, FALSE);
}

/* `cells` run row after row. */
static void
print_aligned(const GPtrArray *cells, size_t n_columns)
{
    size_t widths[MOST_COLUMNS + 1] = {0};
    for (guint i = 0; i < cells->len; i++)
        widths[i % n_columns] = MAX(widths[i % n_columns], strlen(cells->pdata[i]));
    for (guint i = 0; i < cells->len; i++) {
        const bool is_last = i % n_columns == n_columns - 1;
        printf("%-*s%s", is_last ? 0 : (int)widths[i % n_columns], (const char *)cells->pdata[i],
               is_last ? "\n" : "  ");
    }
    putchar('\n');
}

static bool
any_has(const GPtrArray *rows, const char *metric)
{
    for (guint i = 0; i < rows->len; i++)
        if (fl_summary_metric(rows->pdata[i], metric))
            return true;
    return false;
}

/* `rows` are all of the world or all of detectors. Marks the columns that it has `shown`. */
static void
print_table(const Column *columns, const GPtrArray *rows, bool *shown)
{
    if (rows->len == 0)
        return;
    const FlSummaryRow *first = rows->pdata[0];
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(cells, g_strdup(*first->detector ? "detector" : "world"));
    for (size_t i = 0; columns[i].metric; i++) {
        if (any_has(rows, columns[i].metric)) {
            g_ptr_array_add(cells, g_strdup(columns[i].heading));
            shown[i] = true;
        }
    }
    const size_t n_columns = cells->len;
    for (guint index = 0; index < rows->len; index++) {
        const FlSummaryRow *row = rows->pdata[index];
        const char *name = *row->detector ? row->detector : row->stratum;
        g_ptr_array_add(cells, g_strdup(*name ? name : "overall"));
        for (size_t i = 0; columns[i].metric; i++)
            if (any_has(rows, columns[i].metric))
                g_ptr_array_add(
                    cells, format_cell(&columns[i], fl_summary_metric(row, columns[i].metric)));
    }
    print_aligned(cells, n_columns);
}

/* Without this, faults that no detector could see would read as the detectors' misses. */
static void
print_idle_faults(const FlSummaryRow *row)
{
    const FlMetric *all = fl_summary_metric(row, "recall");
    const FlMetric *exercised = fl_summary_metric(row, "recall_exercised");
    if (all && exercised && exercised->n < all->n)
        printf("%zu of the %zu faults hit a link that no flit asked for before the deadline;\n"
               "recall_exercised in summary.csv leaves them out.\n\n",
               all->n - exercised->n, all->n);
}

/* Prints the point whose rows begin at `start`, and returns where the next begins. */
static guint
print_point(const Column *columns, const GPtrArray *rows, guint start, bool *shown)
{
    const FlSummaryRow *first = rows->pdata[start];
    g_autoptr(GPtrArray) world = g_ptr_array_new();
    g_autoptr(GPtrArray) detectors = g_ptr_array_new();
    guint end = start;
    for (; end < rows->len; end++) {
        FlSummaryRow *row = rows->pdata[end];
        if (end > start && !*row->detector && !*row->stratum)
            break;
        if (!*row->detector || !*row->stratum)
            g_ptr_array_add(*row->detector ? detectors : world, row);
    }
    if (*first->point)
        printf("== %s\n\n", first->point);
    print_table(columns, world, shown);
    print_table(columns, detectors, shown);
    if (detectors->len > 0)
        print_idle_faults(detectors->pdata[0]);
    return end;
}

void
fl_print_summary(const FlSummary *summary)
{
    const Column *columns = columns_of[summary->task];
    bool shown[MOST_COLUMNS] = {false};
    for (guint start = 0; start < summary->rows->len;)
        start = print_point(columns, summary->rows, start, shown);
    for (size_t i = 0; columns[i].metric; i++)
        if (shown[i] && columns[i].meaning)
            printf("  %-13s %s\n", columns[i].heading, columns[i].meaning);
    printf("  %-13s %s\n\n", "(a-b)", "95% interval");
}

void
fl_print_notes(const FlSummary *summary)
{
    (void)fflush(stdout); /* main() reports a failure */
    for (guint i = 0; i < summary->notes->len; i++)
        fprintf(stderr, "Note: %s\n", (const char *)summary->notes->pdata[i]);
}
