/* LANES floats side by side. Every operation rounds each lane as it would a plain float, so code
 * that keeps its lanes apart gives the same bits at any width. + - * / are the compiler's own. */
#pragma once

#include <glib.h>
#include <muster/vector.h>
#include <string.h>

#define AT_THIS_WIDTH(name) G_PASTE(name, WIDTH_SUFFIX)

#if LANES == 1

typedef float Lanes;
typedef bool LaneMask;

#define lanes_fill(value) (value)
#define lanes_min(a, b) muster_min(a, b)
#define lanes_max(a, b) muster_max(a, b)
#define lanes_less(a, b) ((a) < (b))
#define lanes_keep(mask, a) ((mask) ? (a) : 0.0f)
#define lanes_choose(mask, a, b) ((mask) ? (a) : (b))
#define lanes_abs(a) fabsf(a)
#define lanes_sqrt(a) sqrtf(a)
#define lanes_bits(mask) ((uint32_t)(mask))
#define lanes_evens(a, b) (a)
#define lanes_odds(a, b) (b)
#define lanes_least(a) (a)
#define lanes_most(a) (a)

#else

#include <immintrin.h>

static inline float least_of_four(__m128 four)
{
    __m128 two = _mm_min_ps(four, _mm_movehl_ps(four, four));

    return muster_min(two[0], two[1]);
}

static inline float most_of_four(__m128 four)
{
    __m128 two = _mm_max_ps(four, _mm_movehl_ps(four, four));

    return muster_max(two[0], two[1]);
}

#if LANES == 4

typedef __m128 Lanes;
typedef __m128 LaneMask;

#define lanes_fill(value) _mm_set1_ps(value)
#define lanes_min(a, b) _mm_min_ps(a, b)
#define lanes_max(a, b) _mm_max_ps(a, b)
#define lanes_less(a, b) _mm_cmplt_ps(a, b)
#define lanes_keep(mask, a) _mm_and_ps(mask, a)
#define lanes_choose(mask, a, b) _mm_or_ps(_mm_and_ps(mask, a), _mm_andnot_ps(mask, b))
#define lanes_abs(a) _mm_andnot_ps(_mm_set1_ps(-0.0f), a)
#define lanes_sqrt(a) _mm_sqrt_ps(a)
#define lanes_bits(mask) ((uint32_t)_mm_movemask_ps(mask))
#define lanes_evens(a, b) __builtin_shufflevector(a, b, 0, 2, 4, 6)
#define lanes_odds(a, b) __builtin_shufflevector(a, b, 1, 3, 5, 7)
#define lanes_least(a) least_of_four(a)
#define lanes_most(a) most_of_four(a)

#elif LANES == 8

typedef __m256 Lanes;
typedef __m256 LaneMask;

#define lanes_fill(value) _mm256_set1_ps(value)
#define lanes_min(a, b) _mm256_min_ps(a, b)
#define lanes_max(a, b) _mm256_max_ps(a, b)
#define lanes_less(a, b) _mm256_cmp_ps(a, b, _CMP_LT_OQ)
#define lanes_keep(mask, a) _mm256_and_ps(mask, a)
#define lanes_choose(mask, a, b) _mm256_blendv_ps(b, a, mask)
#define lanes_abs(a) _mm256_andnot_ps(_mm256_set1_ps(-0.0f), a)
#define lanes_sqrt(a) _mm256_sqrt_ps(a)
#define lanes_bits(mask) ((uint32_t)_mm256_movemask_ps(mask))
#define join_halves(a) _mm256_castpd_ps(_mm256_permute4x64_pd(_mm256_castps_pd(a), 0xd8))
#define lanes_evens(a, b) join_halves(_mm256_shuffle_ps(a, b, 0x88))
#define lanes_odds(a, b) join_halves(_mm256_shuffle_ps(a, b, 0xdd))
#define lanes_least(a)                                                                             \
    least_of_four(_mm_min_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1)))
#define lanes_most(a)                                                                              \
    most_of_four(_mm_max_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1)))

#elif LANES == 16

typedef __m512 Lanes;
typedef __mmask16 LaneMask;

#define lanes_fill(value) _mm512_set1_ps(value)
#define lanes_min(a, b) _mm512_min_ps(a, b)
#define lanes_max(a, b) _mm512_max_ps(a, b)
#define lanes_less(a, b) _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ)
#define lanes_keep(mask, a) _mm512_maskz_mov_ps(mask, a)
#define lanes_add_where(mask, sum, a) _mm512_mask_add_ps(sum, mask, sum, a)
#define lanes_choose(mask, a, b) _mm512_mask_blend_ps(mask, b, a)
#define lanes_abs(a) _mm512_abs_ps(a)
#define lanes_sqrt(a) _mm512_sqrt_ps(a)
#define lanes_bits(mask) ((uint32_t)(mask))
#define lanes_evens(a, b)                                                                          \
    __builtin_shufflevector(a, b, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30)
#define lanes_odds(a, b)                                                                           \
    __builtin_shufflevector(a, b, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31)
#define lanes_least(a) _mm512_reduce_min_ps(a)
#define lanes_most(a) _mm512_reduce_max_ps(a)

#endif
#endif

#define lanes_any(mask) (lanes_bits(mask) != 0)

/* Adds `a` in the masked lanes. Adding zero in the others is exact, since a sum that began at zero
 * is never minus zero. */
#ifndef lanes_add_where
#define lanes_add_where(mask, sum, a) ((sum) + lanes_keep(mask, a))
#endif

/* A count in each lane. As a whole number a comparison's truth is -1, which saves masking a 1. */
#if LANES == 4 || LANES == 8
typedef int32_t LaneCounts __attribute__((vector_size(sizeof(Lanes))));

#define lanes_count_where(mask, counts) ((counts) - (LaneCounts)(mask))
#define lanes_of_counts(counts) __builtin_convertvector(counts, Lanes)
#else
typedef Lanes LaneCounts;

#define lanes_count_where(mask, counts) lanes_add_where(mask, counts, lanes_fill(1.0f))
#define lanes_of_counts(counts) (counts)
#endif

typedef struct LaneVectors {
    Lanes x;
    Lanes y;
} LaneVectors;

static inline Lanes lanes_load(const void *values)
{
    Lanes lanes;

    memcpy(&lanes, values, sizeof lanes);
    return lanes;
}

/* Each lane's own number, from 0. */
static inline Lanes lanes_numbered(void)
{
    static const float numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

    return lanes_load(numbers);
}

/* For whole numbers, whose sum is the same in any order. */
static inline float lanes_total(Lanes lanes)
{
    float each[LANES];
    float total = 0;

    memcpy(each, &lanes, sizeof each);
    for (size_t i = 0; i < LANES; i++)
        total += each[i];
    return total;
}

static inline LaneVectors lanes_load_vectors(const MusterVec2 *vectors)
{
    Lanes first = lanes_load(vectors);
    Lanes second = lanes_load((const char *)vectors + sizeof first);

    return (LaneVectors){lanes_evens(first, second), lanes_odds(first, second)};
}

static inline void lanes_add_to(float *values, Lanes lanes)
{
    Lanes sum = lanes_load(values) + lanes;

    memcpy(values, &sum, sizeof sum);
}

/* A bit for each of LANES whole numbers that is at most `most`. */
static inline uint32_t lanes_at_most(const int32_t *values, int32_t most)
{
#if LANES == 1
    return *values <= most;
#else
    int32_t __attribute__((vector_size(sizeof(Lanes)))) wholes;

    memcpy(&wholes, values, sizeof wholes);

    /* As a float, a comparison's truth is "not a number", which is not less than anything. */
    Lanes is_more = (Lanes)(wholes > most);
    return lanes_bits(lanes_less(is_more, lanes_fill(1.0f)));
#endif
}

/* Lists `first` plus the number of each lane that has a bit, and returns how many have. It has no
 * branch, and may write LANES places. */
static inline uint32_t lanes_list(uint32_t bits, uint32_t first, uint32_t *places)
{
#if LANES == 1
    *places = first;
    return bits;
#else
    typedef uint32_t Four __attribute__((vector_size(4 * sizeof(uint32_t))));
    static const Four numbers[16] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3},
    };
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    uint32_t count = 0;

#pragma GCC unroll 4
    for (uint32_t lane = 0; lane < LANES; lane += 4) {
        Four listed = numbers[bits >> lane & 15] + (first + lane);

        memcpy(places + count, &listed, sizeof listed);
        count += counts[bits >> lane & 15];
    }
    return count;
#endif
}
