#include "tests/eval/fleet_fixture.h"

Bench *
fleet_new(const char *settings)
{
    g_autofree char *text = g_strconcat("resamples = 100; ", settings, NULL);
    GError *error = NULL;
    g_autoptr(FlOptions) options = fl_options_parse(fl_fleet_evaluation_options, text, &error);
    Bench *fleet = g_new0(Bench, 1);
    REQUIRE_OK(options && fl_protocol_read_fleet(options, &fleet->protocol, &error), error);
    fleet->schema = fl_schema_new("days", 1, 1, 1, 1);
    fl_schema_add_site(fleet->schema, "drive", 0, 0);
    fleet->group = fl_tally_new(&fleet->protocol, fleet->schema);
    fleet->split = fl_tally_new(&fleet->protocol, fleet->schema);
    fleet->verdict = (FlVerdict){.test = fleet->split, .threshold = 5};
    return fleet;
}

void
fleet_add(Bench *fleet, Drive drive)
{
    g_autofree char *id = g_strdup_printf("d%zu", fleet->n_episodes++);
    g_autofree double *scores = g_new(double, drive.n_days);
    for (size_t day = 0; day < drive.n_days; day++)
        scores[day] = isnan(drive.scores[day]) ? 1e9 : drive.scores[day];
    const FlSeries series = {1, 1, drive.n_days, 1, 0, drive.scores, drive.foreign};
    const FlTicket ticket = {(FlTime)drive.n_days, 0};
    const FlTruth truth = {drive.onset ? drive.onset : FL_NO_ONSET, drive.mode, true};
    const FlEpisode episode = {id, {series, drive.mode != NULL, &ticket, drive.censored}, &truth};
    fl_tally_add_episode(fleet->group, &episode, scores);
    if (drive.inferred)
        fl_tally_add_onset(fleet->group, &episode, drive.inferred);
    bench_end_group(fleet, drive.stratum);
}
