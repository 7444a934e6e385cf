/* Option values that were checked against a table, with every default filled in. They are
 * immutable. Asking for a key that the table lacks, or as another type, is a bug and asserts. */
#ifndef FL_CORE_OPTIONS_H
#define FL_CORE_OPTIONS_H

#include <glib.h>
#include <stdint.h>

#include "core/module.h"
#include "core/setting.h"

typedef struct FlOptions FlOptions;

/* Checks `text`, settings in scenario syntax ("" for all defaults), against `table`. */
FlOptions *
fl_options_parse(const FlOption *table, const char *text, GError **error);

/* Spells every value in scenario syntax, such that parsing it gives equal options. */
char *
fl_options_format(const FlOptions *options);

/* The same two steps for a tree of settings. */
FlOptions *
fl_options_resolve(const FlOption *table, const FlSetting *group, GError **error);
FlSetting *
fl_options_to_setting(const FlOptions *options);

/* Describes each key of `table` in lines of at most 100 columns; "" if there are none. */
char *
fl_options_help(const FlOption *table);

void
fl_options_free(FlOptions *options);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlOptions, fl_options_free)

/* The number of values: 0 for an unset key or an empty list. */
size_t
fl_options_count(const FlOptions *options, const char *key);

bool
fl_options_bool(const FlOptions *options, const char *key);
int64_t
fl_options_int(const FlOptions *options, const char *key);
double
fl_options_real(const FlOptions *options, const char *key);
/* Text, a path or a choice's first spelling; NULL if unset. */
const char *
fl_options_text(const FlOptions *options, const char *key);
/* The index into the row's `choices`. */
int
fl_options_choice(const FlOptions *options, const char *key);
/* The options of a group or of a chosen module, owned by `options`; NULL if unset. */
const FlOptions *
fl_options_child(const FlOptions *options, const char *key);

/* The same for one element of a list. */
int64_t
fl_options_int_at(const FlOptions *options, const char *key, size_t index);
double
fl_options_real_at(const FlOptions *options, const char *key, size_t index);
const char *
fl_options_text_at(const FlOptions *options, const char *key, size_t index);
int
fl_options_choice_at(const FlOptions *options, const char *key, size_t index);
const FlOptions *
fl_options_child_at(const FlOptions *options, const char *key, size_t index);

/* The module that these options, the child of an FL_OPTION_MODULE row, belong to. */
const FlModule *
fl_options_module(const FlOptions *options);

/* Calls `func` with every path, in groups and modules too. */
void
fl_options_foreach_path(const FlOptions *options, void (*func)(const char *path, void *data),
                        void *data);

/* For checks that a table cannot state. Sets an input error "FILE:LINE: dotted.key: message",
 * placed where `key` was given (else where its group was), and returns FALSE. `key` may be NULL. */
gboolean
fl_options_reject(const FlOptions *options, const char *key, GError **error, const char *format,
                  ...) G_GNUC_PRINTF(4, 5);

#endif
