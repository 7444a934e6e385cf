/* Settings as a user gave them, each with its place, before any option table gives them a type. */
#ifndef FL_CORE_SETTING_H
#define FL_CORE_SETTING_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    FL_SETTING_MAX_BYTES = 1 << 20,
    FL_SETTING_MAX_DEPTH = 32,
    FL_SETTING_MAX_KEYS = 1000, /* in one group */
};

typedef enum {
    FL_SETTING_BARE,     /* unquoted in a file: should be a number or a boolean */
    FL_SETTING_STRING,   /* quoted */
    FL_SETTING_ARGUMENT, /* as after `--set KEY=`: only its option can tell what it is */
    FL_SETTING_LIST,
    FL_SETTING_GROUP,
} FlSettingKind;

typedef struct {
    FlSettingKind kind;
    char *name;          /* NULL for a root and within a list */
    char *text;          /* NULL for a list or a group */
    GPtrArray *children; /* NULL unless a list or a group */
    char *place;         /* "FILE:LINE" or "--set KEY" */
    char *folder;        /* where relative paths start; NULL for the working directory */
    bool decimal_comma;  /* the 1 of "[1,5]", which may have been meant as 1.5 */
    bool is_implied;     /* a group that a dotted key leads through */
} FlSetting;

/* The tree (setting.c). Names match in any letter case. */

FlSetting *
fl_setting_new(FlSettingKind kind, const char *text, const char *place);
FlSetting *
fl_setting_copy(const FlSetting *setting);
void
fl_setting_free(FlSetting *setting);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlSetting, fl_setting_free)

size_t
fl_setting_count(const FlSetting *setting);
FlSetting *
fl_setting_at(const FlSetting *setting, size_t index);
/* The setting at a dotted key, or NULL. `group` may be NULL. */
FlSetting *
fl_setting_find(const FlSetting *group, const char *key);
/* Takes `child`, in the place of any of that name. `name` is NULL for a list. */
void
fl_setting_add(FlSetting *parent, const char *name, FlSetting *child);
/* Whether it is a group, or an argument in braces. */
bool
fl_setting_is_group(const FlSetting *setting);
/* Turns the short forms of a group into one: an argument in braces, and "x" for { type = "x"; }. */
gboolean
fl_setting_open(FlSetting *setting, const char *key, GError **error);
/* Stores a copy of `value` at a dotted key, making or opening the groups on the way. */
gboolean
fl_setting_put(FlSetting *group, const char *key, const FlSetting *value, GError **error);

/* Whether `word` can be one name of a key: a letter, then letters, digits, _ or -. */
bool
fl_key_is_name(const char *word);
/* The rest of `key` below `parent`: "" if they are the same, NULL if it lies elsewhere. */
const char *
fl_key_within(const char *key, const char *parent);
/* "parent.name", where either may be empty or NULL. */
char *
fl_key_join(const char *parent, const char *name);
/* Sets the input error "PLACE: KEY: message" and returns FALSE. */
gboolean
fl_fail_at(GError **error, const char *place, const char *key, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Reading (setting_read.c). */

FlSetting *
fl_setting_read(const char *path, GError **error);
/* `label` stands for the file name in messages. */
FlSetting *
fl_setting_parse(const char *text, const char *label, GError **error);
/* Reads an argument as one value in scenario syntax. */
FlSetting *
fl_setting_parse_argument(const FlSetting *argument, const char *key, GError **error);

/* Values (setting_value.c). A `problem` is a cause and a suggestion, which the caller places. */

/* Whether the number at `text`, within a list that begins at `start`, reads like "1,5". */
bool
fl_setting_has_decimal_comma(const char *start, const char *text);
/* A copy as a list: an argument is split at its commas, and one value is a list of one. */
FlSetting *
fl_setting_to_list(const FlSetting *setting);
gboolean
fl_setting_to_bool(const FlSetting *setting, bool *value, GError **problem);
gboolean
fl_setting_to_int(const FlSetting *setting, int64_t *value, GError **problem);
gboolean
fl_setting_to_real(const FlSetting *setting, double *value, GError **problem);
char *
fl_setting_to_text(const FlSetting *setting, GError **problem);
char *
fl_setting_to_path(const FlSetting *setting, GError **problem);

/* Writing (setting_format.c). */

/* The members of a group, as the text of a file. */
char *
fl_setting_format(const FlSetting *group);
/* One value on one line. */
char *
fl_setting_format_value(const FlSetting *setting);

/* The value of a "KEY=VALUE" given after --set, with the key as its name. */
FlSetting *
fl_setting_from_override(const char *text, GError **error);

#endif
