/* Vectors of bytes, one lane for each router, as wide as the target that is being compiled for.
 * A condition is a vector too: all ones in the lanes where it holds. As that equals -1,
 * subtracting a condition counts up and adding it counts down. */
#ifndef FL_SIM_NOC_LANES_H
#define FL_SIM_NOC_LANES_H

#include <stdint.h>
#include <string.h>

#ifndef FL_LANES
#define FL_LANES 16
#endif

#ifdef __SSE2__
#include <immintrin.h>
#endif

#define FL_LANES_INLINE static inline __attribute__((always_inline))

typedef uint8_t Lanes __attribute__((vector_size(FL_LANES)));

FL_LANES_INLINE Lanes
load(const uint8_t *bytes)
{
    Lanes lanes;
    memcpy(&lanes, bytes, sizeof lanes);
    return lanes;
}

FL_LANES_INLINE void
store(uint8_t *bytes, Lanes lanes)
{
    memcpy(bytes, &lanes, sizeof lanes);
}

FL_LANES_INLINE Lanes
every(uint8_t value)
{
    return (Lanes){0} + value;
}

/* The set that holds only `index`. */
FL_LANES_INLINE Lanes
only(size_t index)
{
    return every((uint8_t)(1U << index));
}

FL_LANES_INLINE Lanes
equal(Lanes a, Lanes b)
{
    return (Lanes)(a == b);
}

FL_LANES_INLINE Lanes
none(Lanes a)
{
    return equal(a, every(0));
}

FL_LANES_INLINE Lanes
holds(Lanes set, size_t index)
{
    return equal(set & only(index), only(index));
}

/* Bit i is set if lane i is not zero. */
FL_LANES_INLINE uint64_t
lanes_in_use(Lanes lanes)
{
#if FL_LANES == 64
    return _mm512_test_epi8_mask((__m512i)lanes, (__m512i)lanes);
#elif FL_LANES == 32
    return ~(uint32_t)_mm256_movemask_epi8((__m256i)none(lanes));
#elif defined(__SSE2__)
    return (uint16_t)~_mm_movemask_epi8((__m128i)none(lanes));
#else
    uint64_t bits = 0;
    for (size_t lane = 0; lane < FL_LANES; lane++)
        bits |= (uint64_t)(lanes[lane] != 0) << lane;
    return bits;
#endif
}

#endif
