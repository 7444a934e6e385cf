#include "eval/choices.h"

#include "eval/alarms.h"
#include "eval/classes.h"
#include "eval/threshold.h"

static double
drive_months(const FlTally *tally)
{
    double days = 0;
    for (guint i = 0; i < tally->drives->len; i++) {
        const FlDrive *drive = &g_array_index(tally->drives, FlDrive, i);
        days += fl_protocol_healthy_weight(&tally->protocol) * drive->n_healthy_rows +
                drive->n_failed_rows;
    }
    return days / FL_DAYS_PER_MONTH;
}

static FlChoice
measure(const FlVerdict *verdict, const FlRanking *events, FlTimings *leads, double budget)
{
    const FlTally *test = verdict->test;
    const double threshold = fl_threshold_for(verdict->validation, budget);
    const FlShares shares = fl_ranking_shares(events, threshold);
    const FlTimingSummary lead = fl_timings_at(leads, threshold);
    double flagged =
        shares.false_share * test->healthy->len * fl_protocol_healthy_weight(&test->protocol);
    for (guint i = 0; i < test->faults->len; i++) {
        const FlFault *fault = &g_array_index(test->faults, FlFault, i);
        flagged += MAX(fault->score, fault->early_score) >= threshold;
    }
    return (FlChoice){.budget = budget,
                      .threshold = threshold,
                      .false_alarm_rate =
                          fl_protocol_false_alarm_rate(&test->protocol, shares.false_share),
                      .flagged_per_1000_per_month = 1000 * flagged / drive_months(test),
                      .failures = test->faults->len,
                      .caught = (double)lead.count,
                      .precision = shares.precision,
                      .lead_median = lead.median};
}

GArray *
fl_choices_budgets(const FlTally *validation)
{
    static const double usual[] = {0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10};
    const double own = validation->protocol.false_alarms;
    const double one_alarm =
        fl_protocol_false_alarm_rate(&validation->protocol, 1.0 / validation->healthy->len);
    GArray *budgets = g_array_new(FALSE, FALSE, sizeof(double));
    guint n_lower = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++) {
        if (usual[i] >= one_alarm && usual[i] != own) {
            g_array_append_val(budgets, usual[i]);
            n_lower += usual[i] < own;
        }
    }
    return g_array_insert_val(budgets, n_lower, own);
}

GArray *
fl_choices_of(const FlVerdict *verdict)
{
    g_autoptr(GArray) budgets = fl_choices_budgets(verdict->validation);
    g_autoptr(FlRanking) events = fl_ranking_of_events(verdict->test);
    g_autoptr(FlTimings) leads = fl_timings_new(verdict, FL_FACT_LEAD);
    GArray *choices = g_array_new(FALSE, FALSE, sizeof(FlChoice));
    for (guint i = 0; i < budgets->len; i++) {
        const FlChoice choice = measure(verdict, events, leads, g_array_index(budgets, double, i));
        g_array_append_val(choices, choice);
    }
    return choices;
}
