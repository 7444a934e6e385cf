#include "detectors/partition.h"

const FlOption fl_partition_options[] = {
    {"partition", FL_OPTION_TEXT, "none",
     .help =
         "width and height of the regions that are watched separately, as \"4x5\", or \"none\""},
    {0},
};

static size_t
read_length(const GMatchInfo *match, int group, size_t most)
{
    g_autofree char *digits = g_match_info_fetch(match, group);
    const uint64_t length = digits && *digits ? g_ascii_strtoull(digits, NULL, 10) : most;
    return (size_t)MIN(length, most);
}

FlPartition *
fl_partition_new(const FlOptions *options, const FlSchema *schema, GError **error)
{
    const char *text = fl_options_text(options, "partition");
    g_autoptr(GRegex) syntax = g_regex_new("^ *(?:none|0*([1-9][0-9]*) *[x×*] *0*([1-9][0-9]*)) *$",
                                           G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_utf8_validate(text, -1, NULL) || !g_regex_match(syntax, text, 0, &match)) {
        fl_options_reject(options, "partition", error,
                          "\"%s\" is not a region size; give a width and a height from 1 up, as "
                          "\"4x5\", or \"none\"",
                          text);
        return NULL;
    }
    const size_t width = read_length(match, 1, schema->width);
    const size_t height = read_length(match, 2, schema->height);
    const size_t across = (schema->width + width - 1) / width;
    const size_t n_regions = across * ((schema->height + height - 1) / height);

    FlPartition *partition = g_malloc(sizeof *partition + n_regions * sizeof(FlRegion));
    partition->schema = schema;
    partition->n_regions = n_regions;
    for (size_t i = 0; i < n_regions; i++)
        partition->regions[i] =
            (FlRegion){MIN(i % across * width, schema->width - width),
                       MIN(i / across * height, schema->height - height), width, height};
    return partition;
}

size_t
fl_region_cell(const FlRegion *region, const FlSchema *schema, size_t site)
{
    /* Before the region's origin, these wrap round to beyond its end. */
    const size_t x = schema->sites[site].owner % schema->width - region->x;
    const size_t y = schema->sites[site].owner / schema->width - region->y;
    return x < region->width && y < region->height ? x + region->width * y : FL_OUTSIDE;
}

static size_t
distance_to_middle(size_t place, size_t length)
{
    const size_t middle = (length - 1) / 2;
    return MAX(place, middle) - MIN(place, middle);
}

size_t
fl_partition_hops(const FlPartition *partition, size_t site)
{
    size_t most = 0;
    for (size_t i = 0; i < partition->n_regions; i++) {
        const FlRegion *region = &partition->regions[i];
        const size_t cell = fl_region_cell(region, partition->schema, site);
        if (cell == FL_OUTSIDE)
            continue;
        const size_t hops = distance_to_middle(cell % region->width, region->width) +
                            distance_to_middle(cell / region->width, region->height);
        most = MAX(most, hops);
    }
    return most;
}
