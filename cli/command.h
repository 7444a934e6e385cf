/* The commands. Each gets the arguments from its own name on. */
#ifndef FL_CLI_COMMAND_H
#define FL_CLI_COMMAND_H

#include <glib.h>

typedef struct {
    gboolean dry_run, quiet, export, packets;
    char *out, *seed, *jobs;
    GStrv overrides;
    GStrv operands;
} FlArguments;

/* Sets of flags. */
typedef enum {
    FL_FLAGS_QUIET = 1 << 0,
    FL_FLAGS_STUDY = 1 << 1,
    FL_FLAGS_DATA = 1 << 2,
} FlFlags;

typedef struct {
    const char *name;
    const char *operand; /* "SCENARIO"; "[NAME]" if it is optional; "" for none */
    const char *summary;
    unsigned flags; /* FlFlags */
    gboolean (*run)(const FlArguments *arguments, GError **error);
} FlCommand;

extern const FlCommand fl_run_command, fl_simulate_command, fl_plot_command, fl_list_command,
    fl_help_command;

/* All of them, NULL-terminated. */
extern const FlCommand *const fl_commands[];

/* `words` start with the command's name. Prints its help and exits if they hold --help. */
gboolean
fl_arguments_parse(FlArguments *arguments, const FlCommand *command, char **words, GError **error);

void
fl_arguments_clear(FlArguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FlArguments, fl_arguments_clear)

/* What --help prints for one command. */
char *
fl_command_help(const FlCommand *command);

/* The commands, a line each. */
void
fl_print_usage(void);

#endif
