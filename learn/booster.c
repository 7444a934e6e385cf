#include "learn/booster.h"

#include <math.h>
#include <string.h>
#include <xgboost/c_api.h>

#include "core/error.h"

/* Weak, so that it is the function of whichever OpenMP library XGBoost brings along, if any. */
extern void
omp_set_num_threads(int count) __attribute__((weak));

static gboolean
succeeded(int status, GError **error)
{
    if (status == 0)
        return TRUE;
    const char *message = XGBGetLastError(); /* a stack trace follows its first line */
    return fl_fail(error, FL_ERROR_FAILED, "XGBoost failed: %.*s", (int)strcspn(message, "\n"),
                   message);
}

FlBoosterInputs *
fl_booster_inputs_new(const FlWindows *windows, GError **error)
{
    /* Some of XGBoost's loops ignore its own setting. This one holds for the calling thread. */
    if (omp_set_num_threads)
        omp_set_num_threads(1);
    const size_t n_inputs = fl_shape_inputs(windows->shape);
    g_autofree float *matrix = g_new(float, (windows->count * n_inputs));
    for (size_t row = 0; row < windows->count; row++) {
        const float *inputs = windows->items[row].inputs;
        for (size_t i = 0; i < n_inputs; i++)
            matrix[row * n_inputs + i] = isfinite(inputs[i]) ? inputs[i] : NAN;
    }
    DMatrixHandle handle = NULL;
    succeeded(XGDMatrixCreateFromMat(matrix, windows->count, n_inputs, NAN, &handle), error);
    return handle;
}

void
fl_booster_inputs_free(FlBoosterInputs *inputs)
{
    XGDMatrixFree(inputs);
}

static void
add_text(GPtrArray *parameters, const char *name, const char *value)
{
    g_ptr_array_add(parameters, g_strdup(name));
    g_ptr_array_add(parameters, g_strdup(value));
}

static void
add_number(GPtrArray *parameters, const char *name, double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    add_text(parameters, name, g_ascii_formatd(text, sizeof text, "%.10g", value));
}

GPtrArray *
fl_booster_parameters(const FlGrowth *growth, double mean_target, uint64_t seed)
{
    static const char *const objectives[] = {
        [FL_LOSS_SQUARED] = "reg:squarederror", [FL_LOSS_LOGISTIC] = "binary:logistic"};
    GPtrArray *parameters = g_ptr_array_new_with_free_func(g_free);
    add_text(parameters, "objective", objectives[growth->loss]);
    add_text(parameters, "tree_method", "hist");
    add_number(parameters, "nthread", 1);
    add_number(parameters, "seed", (double)(seed % INT32_MAX));
    add_number(parameters, "base_score", mean_target);
    add_number(parameters, "num_parallel_tree", (double)growth->trees_per_round);
    add_number(parameters, "max_depth", (double)growth->depth);
    add_number(parameters, "eta", growth->rate);
    add_number(parameters, "min_child_weight", growth->leaf_weight);
    add_number(parameters, "lambda", growth->shrinkage);
    add_number(parameters, "gamma", growth->min_gain);
    add_number(parameters, "subsample", growth->row_share);
    add_number(parameters, "colsample_bynode", growth->input_share);
    return parameters;
}

FlBooster *
fl_booster_grow(FlBoosterInputs *inputs, const FlLabels *labels, const FlGrowth *growth,
                uint64_t seed, GError **error)
{
    DMatrixHandle matrix = inputs;
    BoosterHandle handle = NULL;
    if (!succeeded(XGDMatrixSetFloatInfo(matrix, "label", labels->targets, labels->count), error) ||
        !succeeded(XGDMatrixSetFloatInfo(matrix, "weight", labels->weights, labels->count),
                   error) ||
        !succeeded(XGBoosterCreate(&matrix, 1, &handle), error))
        return NULL;
    g_autoptr(FlBooster) booster = handle;
    g_autoptr(GPtrArray) parameters = fl_booster_parameters(growth, labels->mean, seed);
    for (size_t i = 0; i < parameters->len; i += 2) {
        if (!succeeded(XGBoosterSetParam(booster, parameters->pdata[i], parameters->pdata[i + 1]),
                       error))
            return NULL;
    }
    for (int round = 0; round < growth->rounds; round++) {
        if (!succeeded(XGBoosterUpdateOneIter(booster, round, matrix), error))
            return NULL;
    }
    return g_steal_pointer(&booster);
}

void
fl_booster_free(FlBooster *booster)
{
    XGBoosterFree(booster);
}

const float *
fl_booster_estimate(FlBooster *booster, FlBoosterInputs *inputs, GError **error)
{
    const char *every_tree = "{\"type\": 0, \"training\": false, \"iteration_begin\": 0, "
                             "\"iteration_end\": 0, \"strict_shape\": false}";
    const bst_ulong *shape = NULL;
    bst_ulong n_dimensions = 0;
    const float *estimates = NULL;
    const int status =
        XGBoosterPredictFromDMatrix(booster, inputs, every_tree, &shape, &n_dimensions, &estimates);
    return succeeded(status, error) ? estimates : NULL;
}

/* Moves `text` past the next `mark`, and reads the number there; NaN if there is none. */
static double
number_after(const char **text, const char *mark)
{
    const char *found = strstr(*text, mark);
    if (!found)
        return (double)NAN;
    *text = found + strlen(mark);
    return g_ascii_strtod(*text, NULL);
}

/* Reads "3:leaf=0.5,cover=9" or "1:[f2<0.25] yes=3,no=4,missing=4,gain=7,cover=20". The children
 * of a split are to start at `left`. What cannot be read becomes a leaf of NaN. */
static FlNode
read_node(const char *line, uint32_t left, size_t n_inputs, double *gains)
{
    const double input = number_after(&line, "[f");
    if (!(input >= 0 && input < (double)n_inputs))
        return (FlNode){(float)number_after(&line, "leaf=")};
    const double threshold = number_after(&line, "<");
    const double right = number_after(&line, "no=");
    const bool missing_right = number_after(&line, "missing=") == right;
    gains[(size_t)input] += number_after(&line, "gain=");
    return (FlNode){(float)threshold, 2 * (uint32_t)input + missing_right, left};
}

/* The dump has a line for each node: a split, all on its left, then all on its right. */
static void
read_tree(const char *dump, GArray *nodes, size_t n_inputs, double *gains)
{
    g_auto(GStrv) lines = g_strsplit(dump, "\n", -1);
    GQueue places = G_QUEUE_INIT;
    g_queue_push_head(&places, GUINT_TO_POINTER(nodes->len));
    g_array_set_size(nodes, nodes->len + 1);
    for (char **line = lines; places.length > 0;) {
        const FlNode node = read_node(*line ? *line++ : "", nodes->len, n_inputs, gains);
        g_array_index(nodes, FlNode, GPOINTER_TO_UINT(g_queue_pop_head(&places))) = node;
        if (node.left > 0) {
            g_array_set_size(nodes, nodes->len + 2);
            g_queue_push_head(&places, GUINT_TO_POINTER(node.left + 1));
            g_queue_push_head(&places, GUINT_TO_POINTER(node.left));
        }
    }
}

FlEnsemble *
fl_booster_flatten(FlBooster *booster, size_t n_inputs, float base, double *gains, GError **error)
{
    bst_ulong n_trees = 0;
    const char **dumps = NULL;
    if (!succeeded(XGBoosterDumpModel(booster, "", 1, &n_trees, &dumps), error))
        return NULL;
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(FlNode));
    for (size_t i = 0; i < n_trees; i++)
        read_tree(dumps[i], nodes, n_inputs, gains);
    return fl_ensemble_new(&g_array_index(nodes, FlNode, 0), nodes->len, n_inputs, base, error);
}
