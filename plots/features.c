#include "plots/features.h"

#include <math.h>

enum {
    MOST_RANKINGS = 3,
    MOST_FEATURES = 25
};

/* One row for each feature of any ranking. */
typedef struct {
    FlChart *chart;
    GHashTable *rows; /* by feature, from 1 */
} Table;

static FlChartEntry *
get_row(const Table *table, char *feature)
{
    GArray *entries = table->chart->entries;
    const guint number = GPOINTER_TO_UINT(g_hash_table_lookup(table->rows, feature));
    if (number > 0)
        return &g_array_index(entries, FlChartEntry, number - 1);
    FlChartEntry *entry = fl_chart_add_entry(table->chart, feature);
    for (size_t panel = 0; panel < MOST_RANKINGS; panel++)
        entry->bars[panel] = (FlRange){NAN, NAN, NAN};
    g_hash_table_insert(table->rows, feature, GUINT_TO_POINTER(entries->len));
    return entry;
}

/* A bar is the share of the features that rank no higher. */
static void
add_panel(const Table *table, const FlPointFindings *point, const FlDetectorFindings *detector,
          const FlRankingFindings *ranking)
{
    FlChart *chart = table->chart;
    const size_t panel = chart->n_panels++;
    const bool names_part = detector->rankings->len > 1;
    chart->y[panel].label =
        fl_chart_text(chart, "%s%s%s%s%s", detector->name, names_part ? ", " : "",
                      names_part ? ranking->name : "", point->horizon ? ", " : "",
                      point->horizon ? point->horizon : "");
    const double count = ranking->ranks->len;
    for (guint i = 0; i < ranking->ranks->len; i++) {
        const FlRank *rank = &g_array_index(ranking->ranks, FlRank, i);
        FlChartEntry *entry = get_row(table, rank->feature);
        entry->bars[panel].value = CLAMP((count + 1 - rank->rank) / count, 0, 1);
        entry->bar_numbers[panel] = rank->rank;
    }
}

/* The `index`th detector at every horizon. Returns how many rankings it has, shown or not. */
static size_t
add_detector(const Table *table, const FlSettingFindings *setting, guint index)
{
    size_t count = 0;
    for (guint i = 0; i < setting->points->len; i++) {
        const FlPointFindings *point = setting->points->pdata[i];
        const FlDetectorFindings *detector =
            index < point->detectors->len ? point->detectors->pdata[index] : NULL;
        for (guint j = 0; detector && j < detector->rankings->len; j++, count++)
            if (table->chart->n_panels < MOST_RANKINGS)
                add_panel(table, point, detector, detector->rankings->pdata[j]);
    }
    return count;
}

static int
compare_rows(const void *left, const void *right)
{
    double difference = 0;
    for (size_t panel = 0; panel < MOST_RANKINGS; panel++)
        difference += fmax(((const FlChartEntry *)right)->bars[panel].value, 0) -
                      fmax(((const FlChartEntry *)left)->bars[panel].value, 0);
    return (difference > 1e-9) - (difference < -1e-9);
}

void
fl_compose_ranking(FlChart *chart, const FlSettingFindings *setting)
{
    chart->title = "Ranking of features on the training data";
    chart->caption = "the number is the rank; 1 is the best, and has the longest bar";
    chart->has_bars = chart->has_ranks = true;
    chart->x.label = "";
    chart->n_panels = 0;
    g_autoptr(GHashTable) rows = g_hash_table_new(g_str_hash, g_str_equal);
    const FlPointFindings *first = setting->points->pdata[0];
    size_t n_rankings = 0;
    for (guint i = 0; i < first->detectors->len; i++)
        n_rankings += add_detector(&(Table){chart, rows}, setting, i);
    g_array_sort(chart->entries, compare_rows);
    const guint n_features = chart->entries->len;
    g_array_set_size(chart->entries, MIN(n_features, MOST_FEATURES));
    if (n_features > MOST_FEATURES || n_rankings > MOST_RANKINGS)
        chart->selection = fl_chart_text(
            chart, "the best %u of %u features, in %zu of %zu rankings; training.csv holds all",
            chart->entries->len, n_features, chart->n_panels, n_rankings);
}
