/* The commands. Each gets the arguments from its own name on. */
#ifndef FL_CLI_COMMAND_H
#define FL_CLI_COMMAND_H

#include <glib.h>

typedef struct {
    gboolean dry_run, quiet, export, packets, json, prometheus;
    char *out, *seed, *jobs, *labels, *top;
    GStrv overrides;
    GStrv operands;
} FlArguments;

/* Sets of flags. */
typedef enum {
    FL_FLAGS_QUIET = 1 << 0,
    FL_FLAGS_STUDY = 1 << 1,
    FL_FLAGS_DATA = 1 << 2,
    FL_FLAGS_FILES = 1 << 3,
    FL_FLAGS_INSPECT = 1 << 4,
    FL_FLAGS_SCORE = 1 << 5,
} FlFlags;

typedef struct {
    const char *name;
    /* A word for each: "SCENARIO"; "[NAME]" if it is optional; "FILE..." for one or more. */
    const char *operands;
    const char *summary;
    unsigned flags; /* FlFlags */
    gboolean (*run)(const FlArguments *arguments, GError **error);
} FlCommand;

extern const FlCommand fl_run_command, fl_simulate_command, fl_inspect_command, fl_score_command,
    fl_plot_command, fl_list_command, fl_help_command;

/* All of them, NULL-terminated. */
extern const FlCommand *const fl_commands[];

/* `words` start with the command's name. Prints its help and exits if they hold --help. */
gboolean
fl_arguments_parse(FlArguments *arguments, const FlCommand *command, char **words, GError **error);

void
fl_arguments_clear(FlArguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FlArguments, fl_arguments_clear)

/* Reads the value `text` of `flag`, a whole number from 1 to `most`. NULL leaves `count` as it is.
 */
gboolean
fl_arguments_read_count(const char *flag, const char *text, size_t most, size_t *count,
                        GError **error);

/* What --help prints for one command. */
char *
fl_command_help(const FlCommand *command);

/* The commands, a line each. */
void
fl_print_usage(void);

#endif
