#include "learn/nn/activation.h"
#include "learn/nn/adam.h"
#include "learn/nn/autoencoder.h"
#include "learn/nn/kernels.h"
#include "learn/nn/network.h"
#include "learn/nn/products.h"
#include "learn/nn/trainer.h"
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
        CHECK_NEAR(fl_tanh((float)z), tanh(z), 4e-7);
        CHECK_NEAR(fl_sigmoid((float)z), 1 / (1 + exp(-z)), 3e-7);
        float logits[FL_TILE] = {(float)z};
        const float targets[FL_TILE] = {0}, weights[FL_TILE] = {1};
        CHECK_NEAR(fl_cross_entropy(logits, targets, weights, 1, 1), log1p(exp(z)),
                   3e-7 * (1 + fabs(z)));
        CHECK_NEAR(logits[0], 1 / (1 + exp(-z)), 3e-7);
    }
    CHECK(isnan(fl_tanh(NAN)) && isnan(fl_sigmoid(NAN)));
}

static void
check_products(const FlProducts *products, size_t rows, size_t columns, FlRandom *random)
{
    const float *left = noise(random, 2 * rows * FL_TILE, -1, 1);
    const float *right = noise(random, 2 * columns * FL_TILE, -1, 1);
    float *sums = noise(random, rows * columns, -1, 1);
    products->correlate(left, rows, right, columns, 2, sums);
    for (size_t i = 0; i < rows * columns; i++) {
        double sum = 0;
        for (size_t k = 0; k < 2 * FL_TILE; k++)
            sum += left[(k / FL_TILE * rows + i / columns) * FL_TILE + k % FL_TILE] *
                   right[(k / FL_TILE * columns + i % columns) * FL_TILE + k % FL_TILE];
        CHECK_NEAR(sums[i], sum, 1e-5);
    }

    const FlMatrix matrix = {sums, rows, columns, columns, 1};
    float *result = noise(random, rows * FL_TILE, -1, 1);
    products->multiply(&matrix, right, left, false, result);
    products->multiply(&matrix, right, NULL, true, result);
    for (size_t i = 0; i < rows * FL_TILE; i++) {
        double sum = left[i / FL_TILE];
        for (size_t k = 0; k < columns; k++)
            sum += 2 * sums[i / FL_TILE * columns + k] * right[k * FL_TILE + i % FL_TILE];
        CHECK_NEAR(result[i], sum, 1e-4);
    }

    const float *windows[FL_TILE];
    for (size_t i = 0; i < FL_TILE; i++) {
        float *window = noise(random, 1 + rows, -1, 1);
        window[1 + i % rows] = NAN;
        windows[i] = window;
    }
    products->gather(windows, 1, rows, result);
    for (size_t i = 0; i < rows * FL_TILE; i++) {
        const float value = windows[i % FL_TILE][1 + i / FL_TILE];
        CHECK_EQUAL(result[i], isnan(value) ? 0 : value);
    }
}

TEST(every_build_of_the_products_equals_plain_loops)
{
    const size_t sizes[] = {1, 3, 10, 16, 37};
    FlRandom random = {1};
    for (const FlProducts *const *build = fl_product_builds; *build; build++) {
        for (size_t i = 0; i < 25 && (*build)->usable(); i++)
            check_products(*build, sizes[i / 5], sizes[i % 5], &random);
    }
}

TEST(dropout_hides_its_share_and_keeps_the_mean)
{
    const size_t count = 20000;
    float *first = noise(&(FlRandom){1}, count, 1, 1), *second = noise(&(FlRandom){1}, count, 1, 1);
    fl_drop_out(first, first, count, 0.2f, 1);
    fl_drop_out(second, second, count, 0.2f, 2);
    double mean = 0, hidden = 0, hidden_twice = 0;
    for (size_t i = 0; i < count; i++) {
        mean += first[i] / (double)count;
        hidden += (first[i] == 0) / (double)count;
        hidden_twice += (first[i] == 0 && second[i] == 0) / (double)count;
    }
    CHECK_NEAR(mean, 1, 0.015);
    CHECK_NEAR(hidden, 0.2, 0.012);
    CHECK_NEAR(hidden_twice, 0.04, 0.006);
}

enum {
    N_TILES = 2
};

/* `draws`, the objective's stream, is set back each time so that dropout hides the same values. */
static void
check_gradient(const FlObjective *objective, FlRandom *draws, double tolerance)
{
    FlRandom random = {1};
    const FlShape shape = objective->shape;
    const size_t count = N_TILES * FL_TILE;
    const FlMinibatch batch = {
        shape, N_TILES, noise(&random, count * fl_shape_inputs(shape), -1, 1),
        noise(&random, count * shape.outputs, -1, 1), noise(&random, count, 0, 0.03)};
    for (size_t i = 0; i < count * shape.outputs; i++)
        batch.targets[i] = (float)(batch.targets[i] > 0);
    float *weights = noise(&random, objective->n_weights, -1, 1);
    float *gradient = noise(&random, objective->n_weights, 9, 9);
    float *unused = noise(&random, objective->n_weights, 9, 9);
    *draws = random;
    objective->loss(objective->data, weights, &batch, gradient);
    for (size_t i = 0; i < objective->n_weights; i++) {
        const float weight = weights[i];
        double slope = 0;
        for (int side = -1; side <= 1; side += 2) {
            weights[i] = weight + 0.01f * (float)side;
            *draws = random;
            slope += side * objective->loss(objective->data, weights, &batch, unused) / 0.02;
        }
        weights[i] = weight;
        CHECK_NEAR(gradient[i], slope, tolerance);
    }
}

static void
check_loss(const FlCell *cell, FlShape shape, size_t n_hidden, float dropout)
{
    g_autoptr(FlNetwork) network = fl_network_new(cell, shape, (size_t[]){5, 4}, n_hidden);
    FlLesson lesson = {network, 1.5f, dropout};
    fl_lesson_measure(&lesson, N_TILES);
    fl_arena_open(&lesson.arena);
    check_gradient(
        &(FlObjective){"", network->shape, network->n_weights, 0, fl_lesson_loss, &lesson},
        &lesson.random, shape.regression ? 1e-3 : 1e-4);
    fl_arena_clear(&lesson.arena);
}

static void
check_network(const FlCell *cell, size_t steps, size_t n_hidden, float dropout)
{
    check_loss(cell, (FlShape){steps, 3, 2}, n_hidden, dropout);
    check_loss(cell, (FlShape){steps, 3, 2, .regression = true}, n_hidden, dropout);
}

TEST(dense_gradients_equal_finite_differences)
{
    for (size_t n_hidden = 0; n_hidden <= 2; n_hidden++)
        check_network(NULL, 2, n_hidden, 0);
}

TEST(recurrent_gradients_equal_finite_differences)
{
    const FlCell *cells[] = {&fl_gru_cell, &fl_lstm_cell};
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++) {
        check_network(cells[i], 1, 1, 0);
        check_network(cells[i], 4, 2, 0);
        check_network(cells[i], 3, 2, 0.3f);
    }
}

TEST(autoencoder_gradients_equal_finite_differences)
{
    const FlAutoencoder autoencoder = fl_autoencoder_place(3, 5, 3);
    for (int strength = 0; strength <= 3; strength += 3) {
        FlReconstruction reconstruction = {&autoencoder, 0.05, strength};
        fl_reconstruction_measure(&reconstruction, N_TILES);
        fl_arena_open(&reconstruction.arena);
        check_gradient(&(FlObjective){"", autoencoder.shape, autoencoder.n_weights, 0,
                                      fl_reconstruction_loss, &reconstruction},
                       &(FlRandom){0}, 1e-4 * (1 + strength));
        fl_arena_clear(&reconstruction.arena);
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
