#include "core/table_header.h"

#include <string.h>

#include "core/error.h"

/* One line, split at one separator. */
typedef struct {
    char **names;
    size_t n_names, n_matches, line;
} Candidate;

static int
fold(char c)
{
    return c == ' ' || c == '-' ? '_' : g_ascii_tolower(c);
}

/* NumPy and gnuplot users write the header as a comment; joined files repeat their marks. */
static const char *
skip_lead(const char *name)
{
    if (g_str_has_prefix(name, "\ufeff"))
        name += strlen("\ufeff");
    return name + strspn(name, "# \t");
}

static bool
is_blank(const char *text)
{
    return text[strspn(text, " \t")] == '\0';
}

bool
fl_table_header_matches(const char *cell, const char *name)
{
    cell = skip_lead(cell);
    name = skip_lead(name);
    for (; *cell && fold(*cell) == fold(*name); cell++)
        name++;
    return is_blank(cell) && is_blank(name);
}

size_t
fl_table_header_find(char *const *names, const char *name)
{
    for (size_t i = 0; names[i]; i++)
        if (fl_table_header_matches(names[i], name))
            return i;
    return FL_NO_COLUMN;
}

/* The first of `spellings` that is among `names`, or NULL. */
static const char *
find_spelling(char *const *names, FlColumnNames spellings)
{
    while (*spellings && fl_table_header_find(names, *spellings) == FL_NO_COLUMN)
        spellings++;
    return *spellings;
}

char **
fl_table_header_names(FlTableRows *rows)
{
    char **names = g_new0(char *, rows->n_cells + 1);
    for (size_t i = 0; i < rows->n_cells; i++)
        names[i] =
            fl_table_rows_tidy(g_strstrip(g_utf8_make_valid(fl_table_rows_cell(rows, i), -1)));
    return names;
}

static Candidate
make_candidate(FlTableRows *rows, const FlColumnNames *required)
{
    Candidate candidate = {fl_table_header_names(rows), rows->n_cells, 0, rows->row_line};
    for (; *required; required++)
        candidate.n_matches += find_spelling(candidate.names, *required) != NULL;
    return candidate;
}

static bool
keep_better(Candidate *best, Candidate other)
{
    const bool better = other.n_matches > best->n_matches ||
                        (other.n_matches == best->n_matches && other.n_names > best->n_names);
    g_strfreev(better ? best->names : other.names);
    if (better)
        *best = other;
    return better;
}

static gboolean
refuse_missing(const char *path, const Candidate *header, const FlColumnNames *required,
               const char *name, GError **error)
{
    g_autoptr(GString) needed = g_string_new(NULL);
    for (size_t i = 0; required[i]; i++)
        g_string_append_printf(needed, "%s%s", i ? "," : "", required[i][0]);
    g_autofree char *all = g_strjoinv(", ", header->names);
    g_autofree char *found = g_utf8_substring(all, 0, MIN(g_utf8_strlen(all, -1), 300));
    g_autofree char *guess = fl_suggest(name, (const char *const *)header->names);
    const bool close = g_str_has_suffix(guess, "?");
    return fl_fail(error, FL_ERROR_INPUT,
                   "%s:%zu" FL_TABLE_NO_COLUMN_TEXT
                   "\"%s\" among %s%s; %s%sthe header must name %s",
                   path, header->line, name, found, strlen(found) < strlen(all) ? "..." : "",
                   close ? guess : "", close ? " If so, rename it: " : "", needed->str);
}

static gboolean
check_header(const char *path, const Candidate *header, const FlColumnNames *required,
             GError **error)
{
    if (!header->names)
        return fl_fail(error, FL_ERROR_INPUT,
                       "%s:1: the file is empty; it needs a header and rows below it", path);
    if (header->n_names > FL_TABLE_MAX_COLUMNS)
        return fl_fail(error, FL_ERROR_INPUT, "%s:%zu: %zu columns are more than the limit of %d",
                       path, header->line, header->n_names, FL_TABLE_MAX_COLUMNS);
    for (size_t i = 0; required[i]; i++) {
        const char *name = find_spelling(header->names, required[i]);
        if (!name)
            return refuse_missing(path, header, required, required[i][0], error);
        const size_t column = fl_table_header_find(header->names, name);
        if (fl_table_header_find(header->names + column + 1, name) != FL_NO_COLUMN)
            return fl_fail(error, FL_ERROR_INPUT,
                           "%s:%zu: two columns are called \"%s\"; rename or remove one", path,
                           header->line, name);
    }
    return TRUE;
}

char **
fl_table_header_read(FlTableRows *rows, const FlColumnNames *required, GError **error)
{
    size_t n_required = 0;
    while (required[n_required])
        n_required++;
    g_assert(n_required > 0);

    char separators[] = ",;\t|";
    char separator = ',';
    Candidate best = {0};
    GError *failure = NULL;
    while (best.n_matches < n_required && best.n_names <= FL_TABLE_MAX_COLUMNS &&
           rows->n_lines < FL_TABLE_MAX_HEADER_LINE && fl_table_rows_read_line(rows, &failure)) {
        if (g_ascii_strncasecmp(rows->line, "sep=", 4) == 0 && rows->line_length == 5) {
            g_strlcpy(separators, rows->line + 4, sizeof separators);
            continue;
        }
        for (const char *mark = separators; *mark; mark++) {
            fl_table_rows_try(rows, *mark);
            if (rows->n_cells > 0 && keep_better(&best, make_candidate(rows, required)))
                separator = *mark;
        }
    }
    rows->separator = separator;
    if (failure)
        g_propagate_error(error, failure);
    else if (check_header(rows->path, &best, required, error))
        return best.names;
    g_strfreev(best.names);
    return NULL;
}
