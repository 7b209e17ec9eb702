/* LANES floats side by side. Every operation rounds each lane as it would a plain float, so code
 * that keeps its lanes apart gives the same bits at any width. + - * / are the compiler's own. */
#pragma once

#include <muster/vector.h>
#include <string.h>

#if LANES == 1

typedef float Lanes;
typedef bool LaneMask;

#define lanes_fill(value) (value)
#define lanes_max(a, b) muster_max(a, b)
#define lanes_less(a, b) ((a) < (b))
#define lanes_keep(mask, a) ((mask) ? (a) : 0.0f)

#else

#include <immintrin.h>

#if LANES == 4

typedef __m128 Lanes;
typedef __m128 LaneMask;

#define lanes_fill(value) _mm_set1_ps(value)
#define lanes_max(a, b) _mm_max_ps(a, b)
#define lanes_less(a, b) _mm_cmplt_ps(a, b)
#define lanes_keep(mask, a) _mm_and_ps(mask, a)

#elif LANES == 8

typedef __m256 Lanes;
typedef __m256 LaneMask;

#define lanes_fill(value) _mm256_set1_ps(value)
#define lanes_max(a, b) _mm256_max_ps(a, b)
#define lanes_less(a, b) _mm256_cmp_ps(a, b, _CMP_LT_OQ)
#define lanes_keep(mask, a) _mm256_and_ps(mask, a)

#elif LANES == 16

typedef __m512 Lanes;
typedef __mmask16 LaneMask;

#define lanes_fill(value) _mm512_set1_ps(value)
#define lanes_max(a, b) _mm512_max_ps(a, b)
#define lanes_less(a, b) _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ)
#define lanes_keep(mask, a) _mm512_maskz_mov_ps(mask, a)

#endif
#endif

static inline Lanes lanes_load(const float *values)
{
    Lanes lanes;

    memcpy(&lanes, values, sizeof lanes);
    return lanes;
}

static inline void lanes_add_to(float *values, Lanes lanes)
{
    Lanes sum = lanes_load(values) + lanes;

    memcpy(values, &sum, sizeof sum);
}
