/* What the files behind core/table.h share. */
#ifndef FL_CORE_TABLE_PRIVATE_H
#define FL_CORE_TABLE_PRIVATE_H

#include "core/table.h"
#include "core/table_rows.h"

/* The decimal marks with which a text is a number. "1,234" has both. */
typedef enum {
    FL_MARK_NONE = 0,
    FL_MARK_POINT = 1,
    FL_MARK_COMMA = 2,
    FL_MARK_BOTH = FL_MARK_POINT | FL_MARK_COMMA,
} FlMarks;

#define FL_DATE_MARKS "/.- "

/* What the cells of a column have shown. */
typedef struct {
    FlMarks proven_marks; /* by cells that can be read in one way only */
    uint32_t n_numbers, n_words;
    uint32_t n_amounts;                         /* the words that are numbers with a unit */
    unsigned date_orders[sizeof FL_DATE_MARKS]; /* that fit its dates, by mark; 0 until needed */
} FlColumnSurvey;

struct FlTable {
    FlSource *own_source;
    FlTableRows rows;
    char **names;
    size_t n_columns;       /* up to the last that has a name */
    size_t header_cells;    /* with the nameless ones after it */
    size_t first_row_cells; /* 0 before the first row */
    FlColumnSurvey *surveys;
    const char *header_mark; /* NULL if there is one header only */
    size_t section;

    /* Rows in a run mostly have the same time. */
    char last_time_text[48];
    size_t last_time_column;
    FlMoment last_time;
};

void
fl_table_survey_cell(void *table, size_t column, const char *text);

#endif
