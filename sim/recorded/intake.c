#include "sim/recorded/intake.h"

#include <string.h>

#include "core/error.h"

struct FlIntake {
    FlLedger *ledger;
    GHashTable *models; /* FlDriveModel by spelling, which spares the ledger's lock */
    FlDriveLog *last_log;
    FlTally tally;
    FlTime day;      /* of the latest readings */
    size_t n_on_day; /* those of them that the calendar has yet to learn of */
};

/* Sorting by the start of the id seldom needs the logs, which do not fit the cache. */
typedef struct {
    uint64_t id_start[2];
    FlDriveLog *log;
} Place;

static Place
place_of(FlDriveLog *log)
{
    Place place = {.log = log};
    memcpy(place.id_start, log->id, strnlen(log->id, sizeof place.id_start));
    for (size_t i = 0; i < G_N_ELEMENTS(place.id_start); i++)
        place.id_start[i] = GUINT64_FROM_BE(place.id_start[i]);
    return place;
}

static FlDriveLog *
log_of(char *id)
{
    return (void *)(id - offsetof(FlDriveLog, id));
}

static void
free_log_of(void *id)
{
    fl_drive_log_free(log_of(id));
}

FlLedger *
fl_ledger_new(const FlOptions *options)
{
    FlLedger *ledger = g_new0(FlLedger, 1);
    for (size_t i = 0; i < FL_LEDGER_SHARDS; i++) {
        g_mutex_init(&ledger->shards[i].lock);
        ledger->shards[i].logs = g_hash_table_new_full(g_str_hash, g_str_equal, free_log_of, NULL);
    }
    g_mutex_init(&ledger->lock);
    ledger->places = g_array_new(FALSE, FALSE, sizeof(Place));
    ledger->models = fl_drive_models_new(options);
    ledger->key_names = g_ptr_array_new_with_free_func(g_free);
    ledger->reader_counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return ledger;
}

void
fl_ledger_free(FlLedger *ledger)
{
    for (size_t i = 0; i < FL_LEDGER_SHARDS; i++) {
        g_mutex_clear(&ledger->shards[i].lock);
        g_hash_table_unref(ledger->shards[i].logs);
    }
    g_mutex_clear(&ledger->lock);
    g_clear_pointer(&ledger->places, g_array_unref);
    fl_drive_models_free(ledger->models);
    g_ptr_array_unref(ledger->key_names);
    g_hash_table_unref(ledger->reader_counts);
    g_free(ledger);
}

static int
compare_ids(const void *first, const void *second)
{
    const Place *a = first;
    const Place *b = second;
    const size_t i = a->id_start[0] == b->id_start[0];
    if (a->id_start[i] == b->id_start[i])
        return strcmp(a->log->id, b->log->id);
    return a->id_start[i] < b->id_start[i] ? -1 : 1;
}

GPtrArray *
fl_ledger_close(FlLedger *ledger)
{
    fl_calendar_close(&ledger->calendar);
    ledger->tally.counts[FL_TALLY_RESPELT_MODEL] = fl_drive_models_count_respelt(ledger->models);
    g_autoptr(GArray) places = g_steal_pointer(&ledger->places);
    for (size_t i = 0; i < FL_LEDGER_SHARDS; i++)
        g_hash_table_steal_all(ledger->shards[i].logs);
    g_array_sort(places, compare_ids);
    GPtrArray *logs = g_ptr_array_new_full(places->len, (GDestroyNotify)fl_drive_log_free);
    for (size_t i = 0; i < places->len; i++)
        g_ptr_array_add(logs, g_array_index(places, Place, i).log);
    return logs;
}

FlIntake *
fl_intake_new(FlLedger *ledger)
{
    FlIntake *intake = g_new(FlIntake, 1);
    *intake = (FlIntake){.ledger = ledger,
                         .models = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return intake;
}

static void
tell_calendar(FlIntake *intake)
{
    intake->ledger->calendar.readings[intake->day] += intake->n_on_day;
    intake->n_on_day = 0;
}

void
fl_intake_free(FlIntake *intake)
{
    tell_calendar(intake);
    g_mutex_lock(&intake->ledger->lock);
    fl_tally_add(&intake->ledger->tally, &intake->tally);
    g_mutex_unlock(&intake->ledger->lock);
    g_hash_table_unref(intake->models);
    g_free(intake);
}

gboolean
fl_intake_key(FlIntake *intake, const char *name, FlKey *key, GError **error)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&intake->ledger->lock);
    GPtrArray *names = intake->ledger->key_names;
    guint index;
    if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, &index)) {
        index = names->len;
        if (FL_FIRST_NAMED_KEY + index == FL_MOST_KEYS)
            return fl_fail(error, FL_ERROR_INPUT,
                           "more than %u different columns that are no SMART attributes", index);
        g_ptr_array_add(names, g_strdup(name));
    }
    *key = (FlKey)(FL_FIRST_NAMED_KEY + index);
    return TRUE;
}

void
fl_intake_count(FlIntake *intake, const char *what, size_t count)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&intake->ledger->lock);
    GHashTable *counts = intake->ledger->reader_counts;
    const size_t sum = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, what)) + count;
    g_hash_table_insert(counts, g_strdup(what), GSIZE_TO_POINTER(sum));
}

static const FlDriveModel *
find_model(FlIntake *intake, const char *spelling)
{
    FlDriveModel *model = g_hash_table_lookup(intake->models, spelling);
    if (!model) {
        g_mutex_lock(&intake->ledger->lock);
        model = fl_drive_models_meet(intake->ledger->models, spelling);
        g_mutex_unlock(&intake->ledger->lock);
        g_hash_table_insert(intake->models, g_strdup(spelling), model);
    }
    return model;
}

static void
mark_day(FlIntake *intake, int64_t time)
{
    const FlTime day = fl_calendar_day(time);
    if (day < 0)
        return;
    if (day != intake->day)
        tell_calendar(intake);
    intake->day = day;
    intake->n_on_day++;
}

static FlDriveLog *
look_up_log(FlLedger *ledger, const char *id)
{
    FlLedgerShard *shard = &ledger->shards[g_str_hash(id) % FL_LEDGER_SHARDS];
    g_mutex_lock(&shard->lock);
    char *known = g_hash_table_lookup(shard->logs, id);
    FlDriveLog *log = known ? log_of(known) : fl_drive_log_new(id);
    if (!known) {
        const Place place = place_of(log);
        g_mutex_lock(&ledger->lock);
        g_array_append_val(ledger->places, place);
        g_mutex_unlock(&ledger->lock);
        g_hash_table_add(shard->logs, log->id);
    }
    g_mutex_unlock(&shard->lock);
    return log;
}

/* A fleet's logs do not fit the cache. But daily files list drives in much the same order, so the
 * next log can be guessed, and loaded while its row is being parsed. */
static FlDriveLog *
find_log(FlIntake *intake, const char *id)
{
    FlDriveLog *log = intake->last_log ? intake->last_log->next : NULL;
    if (!log || !g_str_equal(log->id, id)) {
        log = look_up_log(intake->ledger, id);
        if (intake->last_log)
            intake->last_log->next = log;
    }
    FlDriveLog *next = log->next;
    if (next && next != log) {
        g_mutex_lock(&next->lock);
        fl_drive_log_prefetch(next);
        g_mutex_unlock(&next->lock);
    }
    return intake->last_log = log;
}

static void
write_log(FlIntake *intake, const FlReading *reading, const FlDriveModel *model)
{
    FlDriveLog *log = find_log(intake, reading->id);
    g_mutex_lock(&log->lock);
    fl_drive_log_add(log, reading);
    if (model)
        fl_drive_log_name(log, model, reading->is_ticket ? INT64_MAX : reading->time);
    g_mutex_unlock(&log->lock);
}

gboolean
fl_intake_add(FlIntake *intake, const FlReading *reading, GError **error)
{
    if (!*reading->id)
        return fl_fail(error, FL_ERROR_INPUT, "the drive has no id");
    FlReading kept = *reading;
    kept.failed |= kept.is_ticket;
    if (!kept.is_ticket)
        mark_day(intake, kept.time);

    /* A failure is kept under any model, since a drive of a wanted one may have been renamed. */
    const FlDriveModel *model = *kept.model ? find_model(intake, kept.model) : NULL;
    if (model && !model->is_wanted && !kept.failed) {
        intake->tally.counts[FL_TALLY_OTHER_MODEL]++;
        return TRUE;
    }
    if (kept.capacity < 0 && kept.n_values)
        intake->tally.counts[FL_TALLY_NO_CAPACITY]++;
    else if (!kept.n_values && !kept.is_ticket)
        intake->tally.counts[FL_TALLY_NO_VALUES]++;
    if (kept.capacity < 0 || kept.is_ticket)
        kept.n_values = 0;
    write_log(intake, &kept, model && model->is_wanted ? model : NULL);
    return TRUE;
}
