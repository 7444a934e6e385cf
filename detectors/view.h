/* One region as a world of its own. Every region has a site for each slot of each cell; the
 * channels of those that the grid lacks, such as ports at the edge of a mesh, read 0. */
#ifndef FL_DETECTORS_VIEW_H
#define FL_DETECTORS_VIEW_H

#include "detectors/partition.h"

typedef struct {
    const FlSchema *whole;
    FlRegion region;
    bool one_output; /* for the region, instead of one for each owner */
    size_t n_outputs;
    FlSchema *schema;
    GArray *sources; /* of size_t: the whole's channel for each of the schema's that exists */
    GArray *sites;   /* of FlViewSite */
} FlView;

typedef struct {
    size_t site; /* of the whole */
    size_t output;
} FlViewSite;

FlView *
fl_view_new(const FlSchema *whole, FlRegion region, bool one_output);

void
fl_view_free(FlView *view);

/* The output that speaks for a site of the whole, or FL_OUTSIDE. */
size_t
fl_view_output(const FlView *view, size_t site);

/* Copies the view's channels out of rows of the whole. A missing value takes its channel's last
 * known one; `before` holds those from before the rows. */
void
fl_view_gather(const FlView *view, const double *rows, size_t n_rows, const double *before,
               double *gathered);

/* Brings the last known value of each of the view's channels past rows that are not gathered. */
void
fl_view_catch_up(const FlView *view, const double *rows, size_t n_rows, double *last_known);

/* Raises each site's score in rows of the whole to at least its output. */
void
fl_view_scatter(const FlView *view, const float *outputs, size_t n_rows, double *scores);

#endif
