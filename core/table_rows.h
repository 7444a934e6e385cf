/* The layer beneath core/table.h: bytes to lines, and lines to cells. */
#ifndef FL_CORE_TABLE_ROWS_H
#define FL_CORE_TABLE_ROWS_H

#include <csv.h>
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#include "core/source.h"

enum {
    FL_TABLE_SLACK_BYTES = 16 /* may be read past the start of any cell */
};

typedef struct {
    FlSource *source; /* borrowed */
    const char *path; /* its name */
    bool at_end;      /* of the source */
    char *buffer;
    char *unread, *end; /* within `buffer`; a NUL stands at `end` */
    size_t n_lines;     /* read so far */
    size_t row_line;    /* on which the row starts */
    char *line;         /* the latest, without its line break */
    size_t line_length;

    char separator;
    size_t n_cells;
    char *cells;      /* `line` or the text of `unquoted`, with one byte after each cell */
    uint32_t *starts; /* of each cell in `cells`, and of the one that would follow */
    struct csv_parser parser;
    GString *unquoted;
    bool complete; /* whether the parser has seen the end of the row */
} FlTableRows;

/* `rows` starts zeroed, and must be cleared even if this fails. */
gboolean
fl_table_rows_open(FlTableRows *rows, FlSource *source, GError **error);

void
fl_table_rows_clear(FlTableRows *rows);

/* Starts a row at the next line. Returns FALSE at the end, or with `error` set. */
gboolean
fl_table_rows_read_line(FlTableRows *rows, GError **error);

/* Splits the line alone and leaves it whole, so that another separator can be tried. */
void
fl_table_rows_try(FlTableRows *rows, char separator);

/* Splits the row that starts with the line, reading on while a quote is open. */
gboolean
fl_table_rows_split(FlTableRows *rows, GError **error);

/* Without its quotes or the spaces around it. */
char *
fl_table_rows_cell(FlTableRows *rows, size_t index);

/* Turns no-break spaces into plain ones, drops those of no width, and trims `text` in place. */
char *
fl_table_rows_tidy(char *text);

/* Shows `visit` the cells of the rows that follow, as far as they are in memory already. */
void
fl_table_rows_preview(const FlTableRows *rows,
                      void (*visit)(void *data, size_t column, const char *text), void *data);

#endif
