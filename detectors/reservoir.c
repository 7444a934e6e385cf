#include "detectors/reservoir.h"

#include <string.h>

typedef struct {
    uint64_t priority;
    uint32_t group;
    uint32_t slot;
} Entry;

/* A binary heap with the highest priority, the next to go, on top. */
typedef struct {
    size_t count, announced;
    uint64_t ceiling; /* of the priorities that can stay */
    Entry *entries;
} Heap;

struct FlReservoir {
    GMutex lock;
    size_t capacity, n_inputs, slot_size;
    float *slots;
    Heap heaps[FL_N_LABELS];
};

static void
push(Heap *heap, Entry entry)
{
    size_t hole = heap->count++;
    for (; hole > 0 && heap->entries[(hole - 1) / 2].priority < entry.priority;
         hole = (hole - 1) / 2)
        heap->entries[hole] = heap->entries[(hole - 1) / 2];
    heap->entries[hole] = entry;
}

static Entry
pop(Heap *heap)
{
    Entry *entries = heap->entries;
    const Entry top = entries[0];
    const Entry last = entries[--heap->count];
    size_t hole = 0;
    for (size_t child = 1; child < heap->count; child = 2 * hole + 1) {
        child += entries[child + 1].priority > entries[child].priority;
        if (entries[child].priority <= last.priority)
            break;
        entries[hole] = entries[child];
        hole = child;
    }
    entries[hole] = last;
    return top;
}

FlReservoir *
fl_reservoir_new(size_t capacity, size_t n_inputs, size_t n_outputs)
{
    g_assert(capacity >= 2 && capacity <= UINT32_MAX);
    FlReservoir *reservoir = g_new0(FlReservoir, 1);
    g_mutex_init(&reservoir->lock);
    reservoir->capacity = capacity;
    reservoir->n_inputs = n_inputs;
    reservoir->slot_size = n_inputs + n_outputs;
    /* The system supplies these pages only as they are filled. */
    reservoir->slots = g_malloc_n(capacity, reservoir->slot_size * sizeof(float));
    for (size_t label = 0; label < FL_N_LABELS; label++)
        reservoir->heaps[label] = (Heap){.ceiling = UINT64_MAX, .entries = g_new(Entry, capacity)};
    return reservoir;
}

void
fl_reservoir_free(FlReservoir *reservoir)
{
    if (!reservoir)
        return;
    for (size_t label = 0; label < FL_N_LABELS; label++)
        g_free(reservoir->heaps[label].entries);
    g_free(reservoir->slots);
    g_mutex_clear(&reservoir->lock);
    g_free(reservoir);
}

static bool
is_full(const FlReservoir *reservoir, FlLabel label)
{
    const size_t room = label == FL_POSITIVE
                            ? reservoir->capacity / 2
                            : reservoir->capacity - reservoir->heaps[FL_POSITIVE].count;
    return reservoir->heaps[label].count == room;
}

static uint64_t
cutoff(const FlReservoir *reservoir, FlLabel label)
{
    const Heap *heap = &reservoir->heaps[label];
    return is_full(reservoir, label) ? MIN(heap->entries[0].priority, heap->ceiling)
                                     : heap->ceiling;
}

uint64_t
fl_reservoir_announce(FlReservoir *reservoir, FlLabel label, size_t count)
{
    g_mutex_lock(&reservoir->lock);
    reservoir->heaps[label].announced += count;
    const uint64_t priority = cutoff(reservoir, label);
    g_mutex_unlock(&reservoir->lock);
    return priority;
}

static uint32_t
free_slot(FlReservoir *reservoir, FlLabel label)
{
    Heap *heaps = reservoir->heaps;
    if (is_full(reservoir, label))
        return pop(&heaps[label]).slot;
    if (is_full(reservoir, FL_NEGATIVE))
        return pop(&heaps[FL_NEGATIVE]).slot;
    return (uint32_t)(heaps[FL_NEGATIVE].count + heaps[FL_POSITIVE].count);
}

void
fl_reservoir_offer(FlReservoir *reservoir, const FlOffer *offer)
{
    g_mutex_lock(&reservoir->lock);
    if (offer->priority <= cutoff(reservoir, offer->label)) {
        const uint32_t slot = free_slot(reservoir, offer->label);
        memcpy(reservoir->slots + slot * reservoir->slot_size, offer->values,
               reservoir->slot_size * sizeof(float));
        push(&reservoir->heaps[offer->label], (Entry){offer->priority, offer->group, slot});
    }
    g_mutex_unlock(&reservoir->lock);
}

void
fl_reservoir_thin(FlReservoir *reservoir, double share)
{
    if (share >= 1)
        return;
    g_mutex_lock(&reservoir->lock);
    Heap *negatives = &reservoir->heaps[FL_NEGATIVE];
    negatives->ceiling = MIN(negatives->ceiling, (uint64_t)(share * 0x1p64));
    g_mutex_unlock(&reservoir->lock);
}

size_t
fl_reservoir_announced(const FlReservoir *reservoir, FlLabel label)
{
    return reservoir->heaps[label].announced;
}

FlWindows
fl_reservoir_finish(FlReservoir *reservoir, size_t negatives_per_positive)
{
    Heap *negatives = &reservoir->heaps[FL_NEGATIVE];
    const size_t n_positives = reservoir->heaps[FL_POSITIVE].count;
    while (negatives->count > n_positives * negatives_per_positive ||
           (negatives->count > 0 && negatives->entries[0].priority > negatives->ceiling))
        pop(negatives);

    FlWindows windows = {.items = g_new(FlWindow, n_positives + negatives->count)};
    for (Heap *heap = reservoir->heaps; heap < reservoir->heaps + FL_N_LABELS; heap++) {
        const float weight = (float)((double)heap->announced / (double)heap->count);
        while (heap->count > 0) {
            const Entry entry = pop(heap);
            float *values = reservoir->slots + entry.slot * reservoir->slot_size;
            windows.items[windows.count++] =
                (FlWindow){values, values + reservoir->n_inputs, weight, entry.group};
        }
    }
    return windows;
}
