#include "tests/sim/recorded_fixture.h"

#include "core/date.h"

const char *
test_archive_settings(const char *data, const char *more)
{
    return test_keep(g_strdup_printf("files = \"%s\"; %s", test_write("data.csv", data), more));
}

const char *
test_archive_labelled(const char *data, const char *labels)
{
    g_autofree char *more = g_strdup_printf("labels = \"%s\";", test_write("labels.csv", labels));
    return test_archive_settings(data, more);
}

static FlArchive *
read_archive(const char *settings, size_t jobs, GError **error)
{
    g_autoptr(FlOptions) options = fl_options_parse(fl_archive_options, settings, error);
    REQUIRE_OK(options, *error);
    return fl_archive_read(options, &(FlRunner){.jobs = jobs}, error);
}

FlArchive *
test_archive(const char *settings, size_t jobs)
{
    g_autoptr(GError) error = NULL;
    FlArchive *archive = read_archive(settings, jobs, &error);
    REQUIRE_OK(archive, error);
    return archive;
}

const char *
test_archive_refusal(const char *settings)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(FlArchive) archive = read_archive(settings, 1, &error);
    REQUIRE(!archive);
    return test_keep(g_strdup(error->message));
}

const char *
test_archive_column(const FlArchive *archive, size_t drive, const char *channel)
{
    const FlSchema *schema = fl_archive_schema(archive);
    size_t column = 0;
    while (column < schema->n_channels && !g_str_equal(schema->channels[column].name, channel))
        column++;
    REQUIRE(column < schema->n_channels);
    const FlArchivedDrive *facts = fl_archive_drive(archive, drive);
    g_autofree double *values = fl_archive_expand(archive, drive);
    GString *text = g_string_new(NULL);
    for (size_t row = 0; row <= (size_t)(facts->last_day - facts->first_day); row++) {
        const double value = values[row * schema->n_channels + column];
        if (isnan(value))
            g_string_append(text, "- ");
        else
            g_string_append_printf(text, "%.15g ", value);
    }
    return test_keep(g_strchomp(g_string_free(text, FALSE)));
}

const char *
test_archive_drives(const FlArchive *archive)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < fl_archive_count(archive); i++) {
        const FlArchivedDrive *drive = fl_archive_drive(archive, i);
        char first[FL_DATE_SIZE];
        char last[FL_DATE_SIZE];
        fl_date_format(drive->first_day, first);
        fl_date_format(drive->last_day, last);
        g_string_append_printf(text, "%s %s %s %s%s%s\n", drive->id, drive->model, first, last,
                               drive->failed ? " failed" : "", drive->censored ? " left" : "");
    }
    return test_keep(g_string_free(text, FALSE));
}

const char *
test_archive_report(const FlArchive *archive)
{
    const GArray *cleaning = fl_archive_cleaning(archive);
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < cleaning->len; i++) {
        const FlCleaningCount *line = &g_array_index(cleaning, FlCleaningCount, i);
        g_string_append_printf(text, "%zu %s\n", line->count, line->what);
    }
    return test_keep(g_string_free(text, FALSE));
}
