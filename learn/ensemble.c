#include "learn/ensemble.h"

#include <math.h>

#include "core/error.h"

enum {
    LANES = 8,         /* windows that descend together, so that their loads overlap */
    TILE_WINDOWS = 32, /* windows that use a tree while it is in the cache */
    MOST_NODES = 1 << 27,
};

/* A node, as it is walked without a branch. A leaf leads to itself, because nothing reaches its
 * threshold of NaN. */
typedef struct {
    float threshold;
    uint32_t column; /* where the probe's values start in a tile */
    uint32_t left;
    float value;
} Step;

typedef struct {
    uint32_t root, depth;
} Tree;

struct FlEnsemble {
    float base;
    size_t n_nodes;
    Step *steps;
    GArray *trees;
};

static bool
is_sound(const FlNode *nodes, size_t n_nodes, size_t n_inputs, size_t index)
{
    const FlNode node = nodes[index];
    if (node.left == 0)
        return isfinite(node.value);
    return !isnan(node.value) && node.probe / 2 < n_inputs && node.left > index &&
           node.left < n_nodes - 1;
}

static gboolean
add_nodes(FlEnsemble *ensemble, const FlNode *nodes, size_t n_inputs)
{
    g_autofree uint32_t *depths = g_new0(uint32_t, ensemble->n_nodes);
    for (uint32_t i = 0; i < ensemble->n_nodes; i++) {
        const FlNode node = nodes[i];
        if (!is_sound(nodes, ensemble->n_nodes, n_inputs, i))
            return FALSE;
        if (depths[i] == 0)
            g_array_append_vals(ensemble->trees, &(Tree){i, 0}, 1);
        Tree *tree = &g_array_index(ensemble->trees, Tree, ensemble->trees->len - 1);
        tree->depth = MAX(tree->depth, depths[i]);
        if (node.left == 0) {
            ensemble->steps[i] = (Step){NAN, 0, i, node.value};
            continue;
        }
        if (depths[node.left] > 0 || depths[node.left + 1] > 0)
            return FALSE;
        depths[node.left] = depths[node.left + 1] = depths[i] + 1;
        ensemble->steps[i] = (Step){node.value, node.probe * TILE_WINDOWS, node.left, 0};
    }
    return TRUE;
}

static FlEnsemble *
refuse(GError **error)
{
    fl_fail(error, FL_ERROR_INPUT, "the model's trees are malformed or have more than %d nodes",
            MOST_NODES);
    return NULL;
}

FlEnsemble *
fl_ensemble_new(const FlNode *nodes, size_t n_nodes, size_t n_inputs, float base, GError **error)
{
    if (n_nodes > MOST_NODES || !isfinite(base))
        return refuse(error);
    g_autoptr(FlEnsemble) ensemble = g_new(FlEnsemble, 1);
    *ensemble =
        (FlEnsemble){base, n_nodes, g_new(Step, n_nodes), g_array_new(FALSE, FALSE, sizeof(Tree))};
    return add_nodes(ensemble, nodes, n_inputs) ? g_steal_pointer(&ensemble) : refuse(error);
}

void
fl_ensemble_free(FlEnsemble *ensemble)
{
    if (!ensemble)
        return;
    g_free(ensemble->steps);
    g_array_unref(ensemble->trees);
    g_free(ensemble);
}

/* Gives each input two columns: in one a missing value goes left, in the other right. */
static void
fill_lane(float *lane, const float *inputs, size_t n_inputs)
{
    for (size_t i = 0; i < n_inputs; i++, lane += 2 * TILE_WINDOWS) {
        const bool known = isfinite(inputs[i]);
        lane[0] = known ? inputs[i] : -INFINITY;
        lane[TILE_WINDOWS] = known ? inputs[i] : INFINITY;
    }
}

static void
descend(const Step *steps, Tree tree, const float *lanes, float *sums)
{
    uint32_t places[LANES];
#pragma GCC unroll 8
    for (size_t lane = 0; lane < LANES; lane++)
        places[lane] = tree.root;
    for (uint32_t level = 0; level < tree.depth; level++) {
#pragma GCC unroll 8
        for (size_t lane = 0; lane < LANES; lane++) {
            const Step *step = &steps[places[lane]];
            places[lane] = step->left + (lanes[step->column + lane] >= step->threshold);
        }
    }
#pragma GCC unroll 8
    for (size_t lane = 0; lane < LANES; lane++)
        sums[lane] += steps[places[lane]].value;
}

static void
score_tile(const FlEnsemble *ensemble, const float *tile, size_t filled, float *sums)
{
    for (size_t i = 0; i < TILE_WINDOWS; i++)
        sums[i] = ensemble->base;
    for (size_t i = 0; i < ensemble->trees->len; i++) {
        const Tree tree = g_array_index(ensemble->trees, Tree, i);
        for (size_t first = 0; first < filled; first += LANES)
            descend(ensemble->steps, tree, tile + first, sums + first);
    }
}

void
fl_ensembles_predict(FlEnsemble *const *ensembles, FlShape shape, const float *inputs,
                     size_t stride, size_t count, float *scores)
{
    const size_t n_inputs = fl_shape_inputs(shape);
    g_autofree float *tile = g_new0(float, 2 * n_inputs * TILE_WINDOWS);
    for (size_t first = 0; first < count; first += TILE_WINDOWS) {
        const size_t filled = MIN(count - first, TILE_WINDOWS);
        for (size_t i = 0; i < filled; i++)
            fill_lane(tile + i, inputs + (first + i) * stride, n_inputs);
        for (size_t output = 0; output < shape.outputs; output++) {
            float sums[TILE_WINDOWS];
            score_tile(ensembles[output], tile, filled, sums);
            for (size_t i = 0; i < filled; i++)
                scores[(first + i) * shape.outputs + output] = sums[i];
        }
    }
}

/* A node's link is left * 2^32 + probe, and 0 for a leaf. */
void
fl_ensemble_save(const FlEnsemble *ensemble, FlStore *store)
{
    const size_t n_nodes = ensemble->n_nodes;
    g_autofree float *values = g_new(float, n_nodes);
    g_autofree uint64_t *links = g_new(uint64_t, n_nodes);
    for (size_t i = 0; i < n_nodes; i++) {
        const Step step = ensemble->steps[i];
        const bool leaf = step.left == i;
        values[i] = leaf ? step.value : step.threshold;
        links[i] = leaf ? 0 : (uint64_t)step.left << 32 | step.column / TILE_WINDOWS;
    }
    fl_store_put_array(store, "base", FL_STORE_FLOAT, &ensemble->base, 1);
    fl_store_put_array(store, "nodes", FL_STORE_INT64, &(uint64_t){n_nodes}, 1);
    fl_store_put_array(store, "values", FL_STORE_FLOAT, values, n_nodes);
    fl_store_put_array(store, "links", FL_STORE_INT64, links, n_nodes);
}

FlEnsemble *
fl_ensemble_load(const FlStore *store, size_t n_inputs, GError **error)
{
    float base = 0;
    uint64_t n_nodes = 0;
    if (!fl_store_get_array(store, "base", FL_STORE_FLOAT, &base, 1, error) ||
        !fl_store_get_array(store, "nodes", FL_STORE_INT64, &n_nodes, 1, error))
        return NULL;
    if (n_nodes > MOST_NODES)
        return refuse(error);
    g_autofree float *values = g_new(float, n_nodes);
    g_autofree uint64_t *links = g_new(uint64_t, n_nodes);
    if (!fl_store_get_array(store, "values", FL_STORE_FLOAT, values, n_nodes, error) ||
        !fl_store_get_array(store, "links", FL_STORE_INT64, links, n_nodes, error))
        return NULL;
    g_autofree FlNode *nodes = g_new(FlNode, n_nodes);
    for (size_t i = 0; i < n_nodes; i++)
        nodes[i] = (FlNode){values[i], (uint32_t)links[i], (uint32_t)(links[i] >> 32)};
    return fl_ensemble_new(nodes, n_nodes, n_inputs, base, error);
}

FlCost
fl_ensemble_cost(const FlEnsemble *ensemble)
{
    FlCost cost = {.weights = ensemble->n_nodes + 1, .layers = 1};
    for (size_t i = 0; i < ensemble->trees->len; i++) {
        const size_t depth = g_array_index(ensemble->trees, Tree, i).depth;
        cost.multiply_adds += depth + 1;
        cost.layers = MAX(cost.layers, depth + 1);
    }
    return cost;
}
