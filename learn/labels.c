#include "learn/labels.h"

#include <math.h>

FlLabels
fl_labels_of(const FlWindows *windows, size_t output)
{
    const size_t count = windows->count;
    FlLabels labels = {count, g_new(float, count), g_new(float, count)};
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
