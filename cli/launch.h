/* What `run` and `simulate` share: from arguments to a study, and its summary on the screen. */
#ifndef FL_CLI_LAUNCH_H
#define FL_CLI_LAUNCH_H

#include <stdbool.h>

#include "cli/command.h"

gboolean
fl_launch_study(const FlArguments *arguments, bool alone, GError **error);

#endif
