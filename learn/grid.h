/* Grid search over how trees are grown. */
#ifndef FL_LEARN_GRID_H
#define FL_LEARN_GRID_H

#include "learn/booster.h"

#define FL_GRID_HELP "values to try in every combination; the best replaces the key of its name"

/* Each of these tables adds an axis to the one before. */
extern const FlOption fl_tree_grid_options[];
extern const FlOption fl_forest_grid_options[];
extern const FlOption fl_boosting_grid_options[];

enum {
    FL_TREE_AXES = 3,
    FL_FOREST_AXES,
    FL_BOOSTING_AXES,
};

typedef struct {
    const char *name; /* its part in the journal */
    const FlOptions *options;
    size_t n_axes;
} FlGrid;

/* Refuses a grid too large to search. */
gboolean
fl_grid_check(const FlGrid *grid, GError **error);

/* Moves `growth` to the point with the least root mean squared error on held-out windows: later
 * ones if they have times, else whole groups. Journals each point's "validation_error", and that of
 * the best as "chosen". Does nothing if the grid has no values. */
gboolean
fl_grid_search(const FlGrid *grid, const FlWindows *windows, uint64_t seed, FlGrowth *growth,
               GError **error);

#endif
