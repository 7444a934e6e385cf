#include "core/table_rows.h"

#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "core/error.h"
#include "core/table.h"

enum {
    CHUNK_BYTES = 1 << 18
};

static gboolean
refuse(const FlTableRows *rows, GError **error, const char *cause)
{
    return fl_fail(error, FL_ERROR_INPUT, "%s:%zu: %s", rows->path, rows->row_line, cause);
}

static gboolean
refill(FlTableRows *rows, GError **error)
{
    const size_t kept = (size_t)(rows->end - rows->unread);
    rows->unread = memmove(rows->buffer, rows->unread, kept);
    const gssize count = fl_source_read(rows->source, rows->buffer + kept, CHUNK_BYTES, error);
    rows->at_end = count < CHUNK_BYTES;
    rows->end = rows->buffer + kept + MAX(count, 0);
    memset(rows->end, 0, FL_TABLE_SLACK_BYTES + 1);
    if (count < 0)
        g_prefix_error(error, "%s:%zu: at or after this line, ", rows->path, rows->n_lines + 1);
    return count >= 0;
}

gboolean
fl_table_rows_open(FlTableRows *rows, FlSource *source, GError **error)
{
    rows->source = source;
    rows->path = fl_source_name(source);
    rows->buffer = g_malloc(FL_TABLE_MAX_ROW_BYTES + CHUNK_BYTES + FL_TABLE_SLACK_BYTES + 2);
    rows->unread = rows->end = rows->buffer;
    rows->starts = g_new(uint32_t, FL_TABLE_MAX_ROW_BYTES + 2);
    rows->starts[0] = 0;
    rows->unquoted = g_string_new(NULL);
    csv_init(&rows->parser, 0);
    return refill(rows, error);
}

void
fl_table_rows_clear(FlTableRows *rows)
{
    csv_free(&rows->parser);
    g_string_free(rows->unquoted, TRUE);
    g_free(rows->starts);
    g_free(rows->buffer);
}

static gboolean
take_line(FlTableRows *rows, GError **error)
{
    size_t length = strcspn(rows->unread, "\r\n");
    /* The byte after the break must be in view too, as it may be the LF of a CRLF. */
    while (rows->unread + length + 1 >= rows->end && length <= FL_TABLE_MAX_ROW_BYTES &&
           !rows->at_end) {
        if (!refill(rows, error))
            return FALSE;
        length += strcspn(rows->unread + length, "\r\n");
    }
    char *stop = rows->unread + length;
    if (length > FL_TABLE_MAX_ROW_BYTES)
        return refuse(rows, error, "the line is longer than the limit of 1 MiB; is this CSV?");
    if (stop < rows->end && *stop == '\0')
        return refuse(rows, error,
                      "there is a zero byte, so this is UTF-16, a workbook, an archive or other "
                      "binary data; save it as CSV in UTF-8");
    if (rows->unread == rows->end)
        return FALSE;
    rows->line = rows->unread;
    rows->line_length = length;
    rows->n_lines++;
    rows->unread = stop == rows->end ? stop : stop + 1 + (stop[0] == '\r' && stop[1] == '\n');
    *stop = '\0';
    return TRUE;
}

gboolean
fl_table_rows_read_line(FlTableRows *rows, GError **error)
{
    rows->row_line = rows->n_lines + 1;
    return take_line(rows, error);
}

static void
add_cell(void *text, size_t length, void *data)
{
    FlTableRows *rows = data;
    g_string_append_len(rows->unquoted, text, (gssize)length);
    g_string_append_c(rows->unquoted, '\0');
    rows->cells = rows->unquoted->str;
    rows->starts[++rows->n_cells] = (uint32_t)rows->unquoted->len;
}

static void
end_row(G_GNUC_UNUSED int line_break, void *data)
{
    static const char SLACK[FL_TABLE_SLACK_BYTES] = "";
    FlTableRows *rows = data;
    rows->cells = g_string_append_len(rows->unquoted, SLACK, sizeof SLACK)->str;
    rows->complete = true;
}

static bool
parse_line(FlTableRows *rows)
{
    const size_t length = rows->line_length;
    return csv_parse(&rows->parser, rows->line, length, add_cell, end_row, rows) == length &&
           csv_parse(&rows->parser, "\n", 1, add_cell, end_row, rows) == 1;
}

void
fl_table_rows_try(FlTableRows *rows, char separator)
{
    rows->separator = separator;
    rows->n_cells = 0;
    rows->complete = false;
    g_string_truncate(rows->unquoted, 0);
    csv_set_opts(&rows->parser, 0);
    csv_fini(&rows->parser, NULL, NULL, NULL);
    csv_set_delim(&rows->parser, (unsigned char)separator);
    parse_line(rows);
}

static gboolean
split_quoted(FlTableRows *rows, GError **error)
{
    fl_table_rows_try(rows, rows->separator);
    /* A lenient parser would let a later row's quote close a stray one, and lose the rows between.
     */
    csv_set_opts(&rows->parser, CSV_STRICT);
    for (size_t bytes = rows->line_length; !rows->complete;) {
        GError *failure = NULL;
        const gboolean more = take_line(rows, &failure);
        if (failure) {
            g_propagate_error(error, failure);
            return FALSE;
        }
        bytes += rows->line_length + 1;
        if (!more || bytes > FL_TABLE_MAX_ROW_BYTES || !parse_line(rows))
            return refuse(rows, error,
                          "a quote opens a cell and is not closed at its end; close it, and "
                          "write any quote within it twice");
    }
    return TRUE;
}

#ifdef __SSE2__
/* Finds the cells that start within the whole blocks of 16 bytes. It writes four starts at a time
 * and keeps those that count. */
static uint32_t
split_blocks(const char *line, uint32_t length, char separator, uint32_t **next_start)
{
    static const uint32_t PLACES[16][4] = {
        {0}, {1},    {2},    {1, 2},    {3},    {1, 3},    {2, 3},    {1, 2, 3},
        {4}, {1, 4}, {2, 4}, {1, 2, 4}, {3, 4}, {1, 3, 4}, {2, 3, 4}, {1, 2, 3, 4}};
    static const uint8_t COUNTS[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    uint32_t *start = *next_start, done = 0;
    __m128i offset = _mm_setzero_si128();
    for (; done + 16 <= length; done += 16) {
        unsigned marks = (unsigned)_mm_movemask_epi8(
            _mm_cmpeq_epi8(_mm_loadu_si128((const void *)(line + done)), _mm_set1_epi8(separator)));
#pragma GCC unroll 4
        for (int quarter = 0; quarter < 4; quarter++, marks >>= 4) {
            const __m128i places = _mm_loadu_si128((const void *)PLACES[marks & 15]);
            _mm_storeu_si128((void *)start, _mm_add_epi32(offset, places));
            start += COUNTS[marks & 15];
            offset = _mm_add_epi32(offset, _mm_set1_epi32(4));
        }
    }
    *next_start = start;
    return done;
}
#endif

gboolean
fl_table_rows_split(FlTableRows *rows, GError **error)
{
    const char *line = rows->line;
    const uint32_t length = (uint32_t)rows->line_length;
    if (memchr(line, '"', length))
        return split_quoted(rows, error);

    /* Large files seldom quote. Their cells stay where they are, found without a branch. */
    const char separator = rows->separator;
    uint32_t *start = rows->starts + 1;
    uint32_t i = 0;
#ifdef __SSE2__
    i = split_blocks(line, length, separator, &start);
#endif
    for (; i < length; i++) {
        *start = i + 1;
        start += line[i] == separator;
    }
    *start = length + 1;
    rows->n_cells = (size_t)(start - rows->starts);
    rows->cells = rows->line;
    return TRUE;
}

char *
fl_table_rows_cell(FlTableRows *rows, size_t index)
{
    char *start = rows->cells + rows->starts[index];
    if (rows->cells != rows->line)
        return start;
    char *end = rows->cells + rows->starts[index + 1] - 1;
    while (start < end && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    *end = '\0';
    while (*start == ' ' || *start == '\t')
        start++;
    return start;
}

char *
fl_table_rows_tidy(char *text)
{
    if (g_str_is_ascii(text) || !g_utf8_validate(text, -1, NULL))
        return text;
    char *end = text;
    for (const char *next = text; *next;) {
        const gunichar letter = g_utf8_get_char(next);
        next = g_utf8_next_char(next);
        if (g_unichar_isspace(letter))
            *end++ = ' ';
        else if (g_unichar_type(letter) != G_UNICODE_FORMAT)
            end += g_unichar_to_utf8(letter, end);
    }
    *end = '\0';
    return g_strstrip(text);
}

typedef struct {
    void (*visit)(void *data, size_t column, const char *text);
    void *data;
    size_t column;
} Preview;

static void
preview_cell(void *text, G_GNUC_UNUSED size_t length, void *data)
{
    Preview *preview = data;
    preview->visit(preview->data, preview->column++, text);
}

static void
preview_end_row(G_GNUC_UNUSED int line_break, void *data)
{
    ((Preview *)data)->column = 0;
}

void
fl_table_rows_preview(const FlTableRows *rows,
                      void (*visit)(void *data, size_t column, const char *text), void *data)
{
    Preview preview = {visit, data, 0};
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL);
    csv_set_delim(&parser, (unsigned char)rows->separator);
    csv_parse(&parser, rows->unread, (size_t)(rows->end - rows->unread), preview_cell,
              preview_end_row, &preview);
    if (rows->at_end)
        csv_fini(&parser, preview_cell, NULL, &preview);
    csv_free(&parser);
}
