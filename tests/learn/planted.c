#include "tests/learn/planted.h"

#include "core/random.h"
#include "tests/harness.h"

FlWindows
planted_factors(void)
{
    static const float targets[] = {0, 1};
    FlWindow *items = test_keep(g_new(FlWindow, FACTOR_WINDOWS));
    float *inputs = test_keep(g_new(float, (FACTOR_WINDOWS * FACTOR_FEATURES)));
    FlRandom random = {1};
    for (uint32_t i = 0; i < FACTOR_WINDOWS; i++, inputs += FACTOR_FEATURES) {
        const double a = fl_random_uniform(&random);
        const double b = fl_random_uniform(&random);
        for (int j = 0; j < FACTOR_FEATURES; j++) {
            const double noise = 1.5 * fl_random_uniform(&random);
            inputs[j] = (float)((j + 1) * (a * (1 + j % 3) + b * (j - 2) + noise));
        }
        const bool positive = a + 0.5 * fl_random_uniform(&random) > 1;
        items[i] = (FlWindow){inputs, &targets[positive], (float)(1 + i % 3), i};
    }
    return (FlWindows){{1, FACTOR_FEATURES, 1}, FACTOR_WINDOWS, FACTOR_WINDOWS, items};
}

FlWindows
planted_signals(size_t count, uint64_t seed)
{
    FlWindow *items = test_keep(g_new(FlWindow, count));
    float *inputs = test_keep(g_new(float, (count * PLANTED_FEATURES)));
    float *targets = test_keep(g_new0(float, (count * PLANTED_OUTPUTS)));
    FlRandom random = {seed};
    for (uint32_t i = 0; i < count; i++, inputs += PLANTED_FEATURES, targets += PLANTED_OUTPUTS) {
        for (size_t j = 2; j < PLANTED_FEATURES; j++) {
            inputs[j] = (float)fl_random_uniform(&random);
            if (j != 2 && j != 5 && fl_random_below(&random, 5) == 0)
                inputs[j] = i % 4 ? NAN : INFINITY;
        }
        targets[0] = inputs[2] > 0.9f ? 1 : 0;
        targets[1] = inputs[5] < 0.1f ? 1 : 0;
        inputs[0] = 0.1f;
        inputs[1] = NAN;
        inputs[2] *= 1e12f;
        items[i] = (FlWindow){inputs, targets, targets[0] + targets[1] > 0 ? 1 : 50, i};
    }
    return (FlWindows){{1, PLANTED_FEATURES, PLANTED_OUTPUTS}, count, count, items};
}

FlOptions *
planted_options(const FlModule *module, const char *settings)
{
    g_autoptr(GError) error = NULL;
    FlOptions *options = fl_options_parse(module->options, settings, &error);
    REQUIRE_OK(options, error);
    return options;
}
