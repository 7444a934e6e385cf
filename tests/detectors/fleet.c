#include "tests/detectors/fleet.h"

#include <math.h>

#include "core/random.h"
#include "core/smart.h"

static const unsigned ids[] = {5, 9, 12, 188, 194};

enum {
    N_CHANNELS = 2 * G_N_ELEMENTS(ids)
};

FlSchema *
fleet_schema(void)
{
    return fl_smart_schema(ids, G_N_ELEMENTS(ids));
}

static void
fill_rows(Drive *drive, double first_hours, FlRandom *random)
{
    const size_t n_rows = drive->example.series.n_rows;
    const size_t joined = fl_random_below(random, 4);
    const double cycles = (double)fl_random_below(random, 1000);
    double errors = fl_random_below(random, 10) == 0 ? 2 : 0;
    for (size_t row = 0; row < n_rows; row++) {
        if ((FlTime)row >= drive->onset)
            errors += 20 + (double)fl_random_below(random, 20);
        const double hours = first_hours + 24 * (double)row;
        const double heat = 30 + (double)fl_random_below(random, 5);
        const double values[N_CHANNELS] = {
            100 - errors / 20, errors, 100, hours, 100, cycles, NAN, NAN, 100 - heat, heat};
        const bool missed = row < joined || (row + 1 < n_rows && fl_random_below(random, 15) == 0);
        for (size_t i = 0; i < N_CHANNELS; i++)
            drive->values[row * N_CHANNELS + i] = missed ? NAN : values[i];
    }
}

Drive *
fleet_drive(const Fleet *fleet, size_t index)
{
    FlRandom random = {fl_seed_derive(1, "drive", index)};
    const bool fails = index % FLEET_FAILING_EVERY == 0;
    const bool leaves = fails || index % 3 == 0;
    const size_t n_rows = FLEET_DAYS - (leaves ? fl_random_below(&random, 20) : 0);
    const bool ticket = index % FLEET_FAILING_EVERY == (size_t)fleet->misdealt;
    const size_t n_warning_days = FLEET_HORIZON + fl_random_below(&random, 25);
    Drive *drive = g_malloc(sizeof *drive + n_rows * N_CHANNELS * sizeof(double));
    drive->ticket = (FlTicket){(FlTime)n_rows - 1, 0};
    drive->onset =
        fails && !(fleet->silent && index % 2) ? (FlTime)(n_rows - n_warning_days) : FL_NO_ONSET;
    drive->example = (FlExample){
        {0, 1, n_rows, N_CHANNELS, 0, drive->values}, ticket, &drive->ticket, leaves && !ticket};

    fill_rows(drive, (double)fl_random_below(&random, 40000), &random);
    return drive;
}

static gboolean
visit(const void *data, size_t group, FlExampleFunc func, void *func_data,
      G_GNUC_UNUSED GError **error)
{
    const Fleet *fleet = data;
    if (fleet->n_visits)
        g_atomic_int_inc(fleet->n_visits);
    g_autofree Drive *drive = fleet_drive(fleet, group);
    func(&drive->example, func_data);
    return TRUE;
}

gboolean
fleet_fit(FlDetector *detector, const Fleet *fleet, size_t jobs, FlJournal *journal, GError **error)
{
    const FlTraining training = {fleet->n_drives,
                                 visit,
                                 fleet,
                                 {FL_TASK_PREDICT, .horizon = FLEET_HORIZON},
                                 &(FlRunner){.jobs = jobs},
                                 journal,
                                 "buy more drives"};
    return fl_detector_fit(detector, &training, error);
}
