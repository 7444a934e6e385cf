#include "cli/launch.h"

static gboolean
simulate(const FlArguments *arguments, GError **error)
{
    return fl_launch_study(arguments, true, error);
}

const FlCommand fl_simulate_command = {"simulate", "SCENARIO",
                                       "the world alone: its statistics and, on request, its data",
                                       FL_FLAGS_STUDY | FL_FLAGS_DATA | FL_FLAGS_QUIET, simulate};
