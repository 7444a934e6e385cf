/* What the readers of the result files share. Their `error` is never NULL: it tells a damaged file
 * from a finished one. */
#ifndef FL_PLOTS_FINDINGS_READER_H
#define FL_PLOTS_FINDINGS_READER_H

#include "core/table.h"
#include "plots/findings.h"

typedef struct {
    const char *folder;
    size_t most_settings;
    FlFindings *findings;
    GHashTable *settings, *points; /* by label */
} FlFindingsReader;

typedef struct {
    const char *file;
    const char *columns[7]; /* that it must have after the swept keys and detector */
} FlFindingsSource;

typedef struct {
    FlTable *table;
    const size_t *columns; /* where the source's are */
    FlPointFindings *point;
    FlDetectorFindings *detector;
} FlFoundRow;

typedef gboolean (*FlTakeRow)(const FlFoundRow *row, const void *data, GError **error);

bool
fl_findings_has_file(const FlFindingsReader *reader, const char *file);

gboolean
fl_findings_read_rows(const FlFindingsReader *reader, const FlFindingsSource *source,
                      FlTakeRow take, const void *data, GError **error);

/* Appends the source's first two columns to `line`. */
gboolean
fl_findings_add_vertex(const FlFoundRow *row, GArray *line, GError **error);

/* These two files may be absent. */
gboolean
fl_findings_read_training(const FlFindingsReader *reader, GError **error);

gboolean
fl_findings_read_forecasts(const FlFindingsReader *reader, GError **error);

void
fl_findings_free_part(void *data);

void
fl_findings_free_ranking(void *data);

#endif
