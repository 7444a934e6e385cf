#include "learn/nn/adam.h"
#include "learn/nn/dense.h"
#include "learn/nn/kernels.h"
#include "tests/harness.h"

static float *
noise(FlRandom *random, size_t count, double low, double high)
{
    float *values = test_keep(g_new(float, count));
    for (size_t i = 0; i < count; i++)
        values[i] = (float)(low + (high - low) * fl_random_uniform(random));
    return values;
}

TEST(activations_equal_libm)
{
    for (int step = -1500; step <= 1500; step++) {
        const double z = step * abs(step) / 16384.0;
        float value = (float)z;
        fl_tanh_forward(&value, &(float){0}, 1, 1);
        CHECK_NEAR(value, tanh(z), 3e-7);
        value = (float)z;
        CHECK_NEAR(fl_cross_entropy(&value, &(float){0}, &(float){1}, 1, 1), log1p(exp(z)),
                   3e-7 * (1 + fabs(z)));
        CHECK_NEAR(value, 1 / (1 + exp(-z)), 3e-7);
    }
    float missing = NAN;
    fl_tanh_forward(&missing, &(float){0}, 1, 1);
    CHECK(isnan(missing));
}

TEST(gradients_equal_finite_differences)
{
    const size_t widths[] = {7, 5, 9, 3};
    const size_t count = 19;
    FlRandom random = {1};
    for (size_t n_layers = 1; n_layers <= 3; n_layers++) {
        g_autofree FlDense *dense = fl_dense_new(widths, n_layers);
        const FlMinibatch batch = {count, noise(&random, count * widths[0], -1, 1),
                                   noise(&random, count * widths[n_layers], 0, 1),
                                   noise(&random, count, 0, 0.1)};
        float *weights = noise(&random, dense->n_weights, -1, 1);
        g_autofree float *scratch = g_new(float, 2 * count * dense->n_units);
        g_autofree float *gradient = g_new(float, dense->n_weights);
        fl_dense_loss(dense, weights, &batch, scratch, gradient);
        for (size_t i = 0; i < dense->n_weights; i++) {
            const float weight = weights[i];
            weights[i] = weight + 0.01f;
            const double above = fl_dense_loss(dense, weights, &batch, scratch, NULL);
            weights[i] = weight - 0.01f;
            const double below = fl_dense_loss(dense, weights, &batch, scratch, NULL);
            weights[i] = weight;
            CHECK_NEAR(gradient[i], (above - below) / 0.02, 1e-4);
        }
    }
}

TEST(adam_follows_its_formula)
{
    g_autoptr(FlAdam) adam = fl_adam_new(1, 0.3);
    float weight = 2;
    double expected = 2, mean = 0, square = 0;
    for (int step = 1; step <= 50; step++) {
        const float gradient = (float)sin(step);
        fl_adam_step(adam, 0.05, &gradient, &weight);
        const double slope = gradient + 0.3 * expected;
        mean = 0.9 * mean + 0.1 * slope;
        square = 0.999 * square + 0.001 * slope * slope;
        expected -=
            0.05 * mean / (1 - pow(0.9, step)) / (sqrt(square / (1 - pow(0.999, step))) + 1e-8);
        CHECK_NEAR(weight, expected, 1e-5);
    }
}
