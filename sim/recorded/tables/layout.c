#include "sim/recorded/tables/layout.h"

#include <string.h>

#include "sim/recorded/readers.h"

const FlOption fl_drive_table_options[] = {
    {"id", FL_OPTION_TEXT, NULL, "the column that names the drive, in a table of your own layout"},
    {"date", FL_OPTION_TEXT, NULL, "its column of dates or times"},
    {"failure", FL_OPTION_TEXT, NULL, "its column that is 1, true or yes when the drive fails"},
    {"model_column", FL_OPTION_TEXT, NULL, "its column of drive models"},
    {"date_order", FL_OPTION_CHOICE, NULL,
     "how to read a date such as 03/04/2018, where a file does not show it",
     .choices = fl_date_order_names},
    {0},
};

enum {
    MOST_NAMES = 12
};

/* A column with a meaning of its own, and the names that it goes by unless an option gives one. */
typedef struct {
    const char *option;
    const char *names[MOST_NAMES];
    size_t n_surer; /* of the first names, which in a label file go before the option's */
} Role;

#define FAILURE_TIMES "failure_time", "failure_date", "failed_at"
#define TIMES "date", "ds", "time", "timestamp"

static const Role ID = {"id", {"serial_number", "disk_id", "serial", "id"}};
static const Role TIME = {"date", {TIMES, FAILURE_TIMES}};
static const Role TICKET_TIME = {"date", {FAILURE_TIMES, TIMES}, 3};
static const Role MODEL = {"model_column", {"model"}};
static const Role FAILURE = {"failure", {"failure", "failed"}};

/* Options describe the data, so a label file may have the usual names instead. */
static Role
apply_option(Role role, const FlOptions *options, bool is_labels)
{
    const char *name = fl_options_text(options, role.option);
    if (!name)
        return role;
    if (!is_labels)
        return (Role){role.option, {name}};
    memmove(role.names + role.n_surer + 1, role.names + role.n_surer,
            (MOST_NAMES - role.n_surer - 1) * sizeof *role.names);
    role.names[role.n_surer] = name;
    return role;
}

static size_t
find_column(const FlTable *table, const char *const *names)
{
    size_t column = FL_NO_COLUMN;
    for (; *names && column == FL_NO_COLUMN; names++)
        column = fl_table_column(table, *names);
    return column;
}

static bool
is_called(const FlTable *table, size_t column, const char *name)
{
    return fl_table_column(table, name) == column;
}

static gboolean
find_roles(FlDriveLayout *layout, FlSource *source, const FlOptions *options, bool is_labels,
           GError **error)
{
    const Role id = apply_option(ID, options, is_labels);
    const Role time = apply_option(is_labels ? TICKET_TIME : TIME, options, is_labels);
    const Role model = apply_option(MODEL, options, is_labels);
    const Role failure = apply_option(FAILURE, options, is_labels);
    FlColumnNames required[5] = {id.names, time.names};
    size_t n_required = 2;
    if (!is_labels && fl_options_count(options, model.option))
        required[n_required++] = model.names;
    if (!is_labels && fl_options_count(options, failure.option))
        required[n_required++] = failure.names;

    const FlTable *table = layout->table = fl_table_open_source(source, required, error);
    if (!table)
        return FALSE;
    layout->id = find_column(table, id.names);
    layout->time = find_column(table, time.names);
    layout->model = find_column(table, model.names);
    layout->failure = find_column(table, failure.names);
    layout->capacity = fl_table_column(table, "capacity_bytes");
    layout->id_needs_model =
        is_called(table, layout->id, "disk_id") && layout->model != FL_NO_COLUMN;
    layout->is_export = is_called(table, layout->id, "id") &&
                        is_called(table, layout->time, "time") && layout->model == FL_NO_COLUMN &&
                        n_required == 2;
    const bool is_faults_export =
        layout->is_export && fl_table_column(table, "onset") != FL_NO_COLUMN;
    layout->time_is_failure =
        is_labels || is_faults_export ||
        layout->time == find_column(table, (const char *[]){FAILURE_TIMES, NULL});
    return TRUE;
}

/* In lower case, with underscores for spaces and hyphens. */
static char *
plain_name(const FlTable *table, size_t column)
{
    return g_strdelimit(g_ascii_strdown(fl_table_column_name(table, column), -1), " -", '_');
}

/* Backblaze's smart_5_raw and smart_5_normalized, or Alibaba's r_5 and n_5. */
static bool
parse_attribute(const char *name, FlKey *key)
{
    static const struct {
        const char *prefix, *suffix;
        bool raw;
    } SPELLINGS[] = {{"smart_", "_raw", true},
                     {"smart_", "_normalized", false},
                     {"smart_", "_normalised", false},
                     {"r_", "", true},
                     {"n_", "", false}};
    for (size_t i = 0; i < G_N_ELEMENTS(SPELLINGS); i++) {
        if (!g_str_has_prefix(name, SPELLINGS[i].prefix))
            continue;
        const char *digits = name + strlen(SPELLINGS[i].prefix);
        char *rest = NULL;
        const guint64 id = g_ascii_strtoull(digits, &rest, 10);
        if (g_ascii_isdigit(*digits) && id <= UINT8_MAX && strcmp(rest, SPELLINGS[i].suffix) == 0) {
            *key = fl_smart_key((unsigned)id, SPELLINGS[i].raw);
            return true;
        }
    }
    return false;
}

static bool
has_role(const FlDriveLayout *layout, size_t column)
{
    return column == layout->id || column == layout->time || column == layout->model ||
           column == layout->failure || column == layout->capacity;
}

/* The other columns of Backblaze and Alibaba, such as vault_id, say nothing of a drive's health.
 * Alibaba's r_program and n_wearout do. */
static void
drop_bookkeeping(FlDriveLayout *layout)
{
    const FlTable *table = layout->table;
    const bool is_published =
        layout->channels->len > 0 &&
        (layout->id_needs_model || is_called(table, layout->id, "serial_number"));
    if (!is_published && !layout->time_is_failure)
        return;
    for (guint i = layout->undecided->len; i-- > 0;) {
        g_autofree char *name = plain_name(table, g_array_index(layout->undecided, uint32_t, i));
        if (!g_str_has_prefix(name, "r_") && !g_str_has_prefix(name, "n_"))
            g_array_remove_index(layout->undecided, i);
    }
}

static gboolean
sort_columns(FlDriveLayout *layout, GError **error)
{
    const FlTable *table = layout->table;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t column = 0; column < fl_table_n_columns(table); column++) {
        g_autofree char *name = plain_name(table, column);
        if (*name == '\0' || g_str_has_prefix(name, "unnamed:")) /* row numbers from pandas or R */
            continue;
        FlKey *key = &layout->keys[column];
        const bool is_attribute = parse_attribute(name, key);
        if (!g_hash_table_add(seen, is_attribute ? g_strdup_printf(" %d", *key) : g_strdup(name)))
            return fl_table_reject(table, column, error,
                                   "an earlier column means the same; rename or remove one");
        if (!has_role(layout, column))
            g_array_append_val(is_attribute ? layout->channels : layout->undecided, column);
    }
    drop_bookkeeping(layout);
    return TRUE;
}

FlDriveLayout *
fl_drive_layout_open(FlSource *source, const FlOptions *options, bool is_labels, GError **error)
{
    g_autoptr(FlDriveLayout) layout = g_new0(FlDriveLayout, 1);
    layout->channels = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    layout->undecided = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    layout->date_order = fl_options_count(options, "date_order")
                             ? (FlDateOrder)fl_options_choice(options, "date_order")
                             : FL_DATE_ORDER_UNKNOWN;
    if (!find_roles(layout, source, options, is_labels, error))
        return NULL;
    layout->keys = g_new0(FlKey, fl_table_n_columns(layout->table));
    return is_labels || sort_columns(layout, error) ? g_steal_pointer(&layout) : NULL;
}

void
fl_drive_layout_free(FlDriveLayout *layout)
{
    if (!layout)
        return;
    fl_table_free(layout->table);
    g_array_unref(layout->channels);
    g_array_unref(layout->undecided);
    g_free(layout->keys);
    g_free(layout);
}

static gboolean
add_named_channel(FlDriveLayout *layout, uint32_t column, FlIntake *intake, GError **error)
{
    g_autofree char *name = plain_name(layout->table, column);
    g_autoptr(GError) failure = NULL;
    if (!fl_intake_key(intake, name, &layout->keys[column], &failure))
        return fl_table_reject(layout->table, column, error, "%s", failure->message);
    g_array_append_val(layout->channels, column);
    return TRUE;
}

gboolean
fl_drive_layout_decide(FlDriveLayout *layout, FlIntake *intake, GError **error)
{
    for (guint i = 0; i < layout->undecided->len;) {
        const uint32_t column = g_array_index(layout->undecided, uint32_t, i);
        const FlColumnKind kind = fl_table_column_kind(layout->table, column);
        if (kind == FL_COLUMN_EMPTY) {
            i++;
            continue;
        }
        g_array_remove_index(layout->undecided, i);
        if (kind == FL_COLUMN_TEXT)
            fl_intake_count(intake, "columns of text, ignored (counted in each file)", 1);
        else if (!add_named_channel(layout, column, intake, error))
            return FALSE;
    }
    return TRUE;
}
