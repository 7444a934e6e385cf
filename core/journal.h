/* What a fit reports about itself, beside the model. */
#ifndef FL_CORE_JOURNAL_H
#define FL_CORE_JOURNAL_H

#include <glib.h>

/* The one quantity that is a timing, and so is kept out of the CSV files. */
#define FL_ROWS_PER_SECOND "rows_per_second"

typedef struct {
    char *part;           /* "lstm", "round 1/lstm" */
    const char *quantity; /* static: "loss", "held_out_loss", "rank" */
    char *item;           /* what the value is of, such as a channel; may be "" */
    size_t step;          /* an epoch from 1, or 0 */
    double value;
} FlJournalEntry;

/* An array of FlJournalEntry, for one thread at a time. Whoever is given NULL reports nothing. */
typedef GArray FlJournal;

FlJournal *
fl_journal_new(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlJournal, g_array_unref)

void
fl_journal_add(FlJournal *journal, const char *part, const char *quantity, const char *item,
               size_t step, double value);

/* Copies the entries of `inner`, with `prefix` ahead of each part. */
void
fl_journal_append(FlJournal *journal, const char *prefix, const FlJournal *inner);

#endif
