#include "sim/recorded/counter.h"

#include <math.h>
#include <stdbool.h>

#define SLIGHT_FALL 0.01     /* of the value: more than rounding to three digits gives */
#define WRAP_STEP (1.0 / 64) /* of the range: the longest step that is taken for a wrap */
#define RECOVERY 0.9         /* of a fall: a step this long undoes it */
#define SPIKE_RATIO 10       /* of a spike to the lasting growth */
#define LEAST_SPIKE 100

typedef struct {
    double raw, shown; /* the last value, as read and as continued */
    double offset;     /* what is added to a raw value */
    double earlier_offset;
    FlTallyKind fall; /* what the last change of the offset was counted as */
} Counter;

/* The range of the register if the step from `last` to `raw` looks like a wrap, else 0. Glitches
 * mostly read zero, so zero is not trusted. */
static double
wrap_range(double last, double raw)
{
    static const double ranges[] = {0x1p16, 0x1p24, 0x1p32, 0x1p48};
    for (size_t i = 0; i < G_N_ELEMENTS(ranges) && raw > 0; i++) {
        if (last < ranges[i] && ranges[i] - last + raw <= WRAP_STEP * ranges[i])
            return ranges[i];
    }
    return 0;
}

static void
bridge_fall(Counter *counter, double raw, FlTally *tally)
{
    const double range = wrap_range(counter->raw, raw);
    counter->earlier_offset = counter->offset;
    counter->offset = range > 0 ? counter->offset + range : counter->shown - raw;
    counter->fall = range > 0 ? FL_TALLY_WRAP : FL_TALLY_RESET;
    tally->counts[counter->fall]++;
}

/* A counter that leaps back to where it was had only been misread. */
static void
undo_fall(Counter *counter, double raw, FlTally *tally)
{
    const double step = raw - counter->raw;
    const double offset = step >= RECOVERY * counter->offset ? 0 : counter->earlier_offset;
    if (offset == counter->offset || step < RECOVERY * (counter->offset - offset))
        return;
    counter->offset = counter->earlier_offset = offset;
    tally->counts[counter->fall]--;
    tally->counts[FL_TALLY_DIP]++;
    counter->fall = FL_TALLY_DIP;
}

/* Whether the last value stands far above its neighbours, other than by undoing a fall. */
static bool
was_spike(const Counter *before, const Counter *last, double raw)
{
    return before->offset == last->offset && raw >= before->raw &&
           last->raw - before->raw > SPIKE_RATIO * (raw - before->raw) + LEAST_SPIKE;
}

static bool
falls(const Counter *counter, double raw)
{
    return raw < (1 - SLIGHT_FALL) * counter->raw;
}

void
fl_counter_continue(double *values, size_t count, size_t stride, FlTally *tally)
{
    Counter counter = {.raw = (double)NAN};
    Counter before = counter;
    for (size_t i = 0; i < count; i++) {
        double *value = &values[i * stride];
        const double raw = *value;
        if (raw < 0) {
            tally->counts[FL_TALLY_NEGATIVE_COUNT]++;
            *value = (double)NAN;
        }
        if (!(raw >= 0))
            continue;
        if (falls(&counter, raw) && was_spike(&before, &counter, raw)) {
            tally->counts[FL_TALLY_SPIKE]++;
            counter = before;
        }
        before = counter;
        if (falls(&counter, raw))
            bridge_fall(&counter, raw, tally);
        else if (raw < counter.raw)
            tally->counts[FL_TALLY_DIP]++;
        else if (counter.offset > 0)
            undo_fall(&counter, raw, tally);
        counter.raw = raw;
        *value = counter.shown = MAX(counter.shown, raw + counter.offset);
    }
}
