/* sign(x) ln(1 + |x|), which tames counters that span many orders of magnitude. Normalised SMART
 * values already lie on a small scale, and pass unchanged. */
#include <math.h>

#include "core/smart.h"
#include "detectors/stages/stages.h"
#include "learn/nn/kernels.h"

typedef struct {
    size_t n_channels, n_spared;
    size_t spared[];
} Log;

static void *
create(G_GNUC_UNUSED const FlOptions *options, const FlSchema *input, FlSchema *output,
       G_GNUC_UNUSED GError **error)
{
    fl_stage_keep_channels(input, output);
    Log *stage = g_malloc0(sizeof *stage + input->n_channels * sizeof *stage->spared);
    stage->n_channels = input->n_channels;
    for (size_t i = 0; i < input->n_channels; i++) {
        if (g_str_equal(input->channels[i].quantity, FL_SMART_NORMALIZED))
            stage->spared[stage->n_spared++] = i;
    }
    return stage;
}

typedef union {
    double real;
    uint64_t bits;
} Bits;

/* For x >= 1: x = 2^n m with m within a factor sqrt(2) of 1, and ln m = 2 atanh(s) with
 * s = (m - 1) / (m + 1), by its series to 1e-12. Unlike libm's, this vectorises. */
static inline double
logarithm(double x)
{
    const Bits whole = {x};
    const Bits lowest = {M_SQRT1_2};
    const Bits two_to_52 = {0x1p52}; /* its lowest bits count in ones */
    const uint64_t n = (whole.bits - lowest.bits) >> 52;
    const double m = (Bits){.bits = whole.bits - (n << 52)}.real;
    const double s = (m - 1) / (m + 1);
    const double t = s * s;
    const double u = t * t;
    const double high = (2. / 9 + t * (2. / 11)) + u * (2. / 13);
    const double series = (2 + t * (2. / 3)) + u * ((2. / 5 + t * (2. / 7)) + u * high);
    return ((Bits){.bits = two_to_52.bits | n}.real - two_to_52.real) * M_LN2 + s * series;
}

FL_VECTORISED static void
signed_logarithms(const double *input, size_t count, double *output)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const double x = input[i];
        const double result = copysign(logarithm(1 + fabs(x)), x);
        output[i] = isnan(x) ? x : result;
    }
}

static void
apply(const void *model, const double *input, size_t n_rows, double *output)
{
    const Log *stage = model;
    const size_t count = n_rows * stage->n_channels;
    signed_logarithms(input, count, output);
    for (size_t first = 0; first < count; first += stage->n_channels) {
        for (size_t i = 0; i < stage->n_spared; i++)
            output[first + stage->spared[i]] = input[first + stage->spared[i]];
    }
}

const FlStageType fl_log_stage = {
    .module = {"log", "takes sign(x) ln(1 + |x|) of all but normalised SMART values", NULL},
    .create = create,
    .destroy = g_free,
    .apply = apply,
};
