#include "core/journal.h"

static void
clear_entry(void *data)
{
    FlJournalEntry *entry = data;
    g_free(entry->part);
    g_free(entry->item);
}

FlJournal *
fl_journal_new(void)
{
    FlJournal *journal = g_array_new(FALSE, FALSE, sizeof(FlJournalEntry));
    g_array_set_clear_func(journal, clear_entry);
    return journal;
}

void
fl_journal_add(FlJournal *journal, const char *part, const char *quantity, const char *item,
               size_t step, double value)
{
    if (!journal)
        return;
    const FlJournalEntry entry = {g_strdup(part), quantity, g_strdup(item), step, value};
    g_array_append_val(journal, entry);
}

void
fl_journal_append(FlJournal *journal, const char *prefix, const FlJournal *inner)
{
    for (guint i = 0; i < inner->len; i++) {
        const FlJournalEntry *entry = &g_array_index(inner, FlJournalEntry, i);
        g_autofree char *part = g_strconcat(prefix, entry->part, NULL);
        fl_journal_add(journal, part, entry->quantity, entry->item, entry->step, entry->value);
    }
}
