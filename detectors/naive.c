#include "detectors/naive.h"

#include <math.h>

#include "core/duration.h"
#include "detectors/channels.h"

static const FlOption seasonal_options[] = {
    {"season", FL_OPTION_TEXT, "1d", "the time after which use repeats, such as \"12h\" or \"7d\""},
    {0},
};

static const FlOption weekly_options[] = {
    {.type = FL_OPTION_INCLUDE, .table = seasonal_options},
    {"season", FL_OPTION_DEFAULT, .fallback = "7d"},
    {0},
};

typedef struct {
    FlTime season, period;
} Naive;

static void *
create_last_value(const FlOptions *options, const FlSchema *schema, G_GNUC_UNUSED uint64_t seed,
                  GError **error)
{
    if (!fl_channels_check_host(schema, options, error))
        return NULL;
    Naive *naive = g_new(Naive, 1);
    *naive = (Naive){schema->period, schema->period};
    return naive;
}

static gboolean
read_season(Naive *naive, const FlOptions *options, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (!fl_duration_parse(fl_options_text(options, "season"), &naive->season, &cause))
        return fl_options_reject(options, "season", error, "%s", cause->message);
    return (naive->season > 0 && naive->season % naive->period == 0) ||
           fl_options_reject(options, "season", error,
                             "must be a whole number of rows, which are %" G_GINT64_FORMAT
                             " seconds apart; change it or world.period",
                             naive->period);
}

static void *
create_seasonal(const FlOptions *options, const FlSchema *schema, uint64_t seed, GError **error)
{
    g_autofree Naive *naive = create_last_value(options, schema, seed, error);
    return naive && read_season(naive, options, error) ? g_steal_pointer(&naive) : NULL;
}

static void
forecast(const void *model, const FlSeries *series, size_t first, FlTime lead,
         FlForecast *forecasts)
{
    const Naive *naive = model;
    for (size_t row = first; row < series->n_rows; row++) {
        double value = fl_host_naive(series, row, lead, naive->season);
        if (isnan(value))
            value = fl_host_naive(series, row, lead, naive->period);
        forecasts[row - first] = (FlForecast){value, (double)NAN, (double)NAN};
    }
}

static FlCost
cost(const void *model)
{
    const Naive *naive = model;
    return (FlCost){
        .units = 1, .layers = 1, .history_rows = (size_t)(naive->season / naive->period)};
}

#define NAIVE_ENTRIES                                                                              \
    .abi = FL_DETECTOR_ABI, .destroy = g_free, .cost = cost,                                       \
    .declare_needs = fl_needs_host_target, .forecast = forecast

const FlDetectorType fl_last_value_detector = {
    .module = {"last_value", "forecasts that a host's memory use stays as it is", NULL},
    .create = create_last_value,
    NAIVE_ENTRIES,
};

const FlDetectorType fl_seasonal_detector = {
    .module = {"seasonal", "forecasts a host's memory use at the same time a season earlier",
               seasonal_options},
    .create = create_seasonal,
    NAIVE_ENTRIES,
};

const FlDetectorType fl_weekly_detector = {
    .module = {"weekly", "forecasts a host's memory use at the same time a week earlier",
               weekly_options},
    .create = create_seasonal,
    NAIVE_ENTRIES,
};
