#include "learn/labels.h"

#include <math.h>

static void
describe_numbers(const FlWindows *windows, size_t output, FlLabels *labels)
{
    double total = 0, sum = 0, squares = 0;
    for (size_t i = 0; i < labels->count; i++) {
        labels->targets[i] = windows->items[i].targets[output];
        total += (double)windows->items[i].weight;
        sum += (double)windows->items[i].weight * (double)labels->targets[i];
    }
    labels->mean = sum / total;
    for (size_t i = 0; i < labels->count; i++) {
        const double share = (double)windows->items[i].weight / total;
        labels->weights[i] = (float)(share * (double)labels->count);
        squares += share * pow((double)labels->targets[i] - labels->mean, 2);
    }
    labels->spread = squares > 0 ? sqrt(squares) : 1;
}

FlLabels
fl_labels_of(const FlWindows *windows, size_t output)
{
    const size_t count = windows->count;
    FlLabels labels = {count, g_new(float, count), g_new(float, count)};
    if (windows->shape.regression) {
        describe_numbers(windows, output, &labels);
        return labels;
    }
    size_t counts[2] = {0};
    double totals[2] = {0};
    for (size_t i = 0; i < count; i++) {
        labels.targets[i] = windows->items[i].targets[output];
        counts[labels.targets[i] > 0]++;
        totals[labels.targets[i] > 0] += (double)windows->items[i].weight;
    }
    double means[2];
    for (size_t label = 0; label < 2; label++)
        means[label] = totals[label] > 0 ? totals[label] / (double)counts[label] : 1;
    for (size_t i = 0; i < count; i++)
        labels.weights[i] =
            (float)((double)windows->items[i].weight / means[labels.targets[i] > 0]);
    labels.n_positives = counts[1];
    labels.mean = ((double)counts[1] + 0.5) / ((double)count + 1);
    labels.shift = log(means[1] / means[0]);
    return labels;
}

void
fl_labels_clear(FlLabels *labels)
{
    g_free(labels->targets);
    g_free(labels->weights);
}
