/* Regions of equal size that cover a schema's grid. They are laid side by side from the origin;
 * the last of a row or column is pulled back inside the grid, and so may overlap its neighbour. */
#ifndef FL_DETECTORS_PARTITION_H
#define FL_DETECTORS_PARTITION_H

#include "core/options.h"
#include "core/schema.h"

#define FL_OUTSIDE SIZE_MAX

typedef struct {
    size_t x, y, width, height;
} FlRegion;

typedef struct {
    const FlSchema *schema;
    size_t n_regions;
    FlRegion regions[];
} FlPartition;

/* The `partition` key, for a detector's table to include. */
extern const FlOption fl_partition_options[];

/* Free the result with g_free. */
FlPartition *
fl_partition_new(const FlOptions *options, const FlSchema *schema, GError **error);

/* The place of a site's owner within the region, x + width * y, or FL_OUTSIDE. */
size_t
fl_region_cell(const FlRegion *region, const FlSchema *schema, size_t site);

/* From a site's owner to the centre of its region; the farthest, if several hold it. */
size_t
fl_partition_hops(const FlPartition *partition, size_t site);

#endif
