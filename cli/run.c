#include "cli/launch.h"

static gboolean
run(const FlArguments *arguments, GError **error)
{
    return fl_launch_study(arguments, false, error);
}

const FlCommand fl_run_command = {"run", "SCENARIO", "simulate, train, evaluate and plot",
                                  FL_FLAGS_STUDY | FL_FLAGS_QUIET, run};
