// Kernels for AVX2. Every CPU that has it and FMA also converts half-precision numbers.
#include "nn/kernels/kernels.h"

#ifdef __x86_64__

#include <immintrin.h>

#define TARGET __attribute__((target("avx2,fma,f16c")))
#define WIDE 8
#define BLOCK 8
typedef __m256 vec;

#define load _mm256_loadu_ps
#define store _mm256_storeu_ps
#define load_half(at) _mm256_cvtph_ps(_mm_loadu_si128((const __m128i *)(at)))
#define store_half(at, v) _mm_storeu_si128((__m128i *)(at), _mm256_cvtps_ph(v, 0))
#define load_fixed(at)                                                                             \
    _mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(_mm_loadu_si128((const __m128i *)(at))))
#define splat _mm256_set1_ps
#define fmadd _mm256_fmadd_ps
#define root _mm256_sqrt_ps

static inline TARGET void store_fixed(kb_fixed *at, vec v) {
    __m256i whole = _mm256_and_si256(_mm256_cvtps_epi32(v), _mm256_set1_epi32(0xffff));
    __m128i low = _mm256_castsi256_si128(whole);
    _mm_storeu_si128((__m128i *)at, _mm_packus_epi32(low, _mm256_extracti128_si256(whole, 1)));
}

static inline TARGET float total(vec v) {
    __m128 four = _mm256_castps256_ps128(v) + _mm256_extractf128_ps(v, 1);
    __m128 two = four + _mm_movehl_ps(four, four);
    return two[0] + two[1];
}

#include "nn/kernels/loops.h"

static bool runs_here(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}

static TARGET void activate(const float *sums, int width, kb_sparse *out) {
    int count = 0;
    for (int first = 0; first < width; first += 64) {
        uint64_t active = 0;
        for (int at = 0; at < kb_min(64, width - first); at += WIDE) {
            vec above = _mm256_cmp_ps(load(sums + first + at), splat(0), _CMP_GT_OQ);
            active |= (uint64_t)_mm256_movemask_ps(above) << at;
        }
        for (; active; count++) {
            out->index[count] = (uint32_t)(first + kb_pop_lowest(&active));
            out->value[count] = sums[out->index[count]];
        }
    }
    out->count = count;
}

const kb_kernels kb_kernels_avx2 = {
    "avx2",  runs_here, compare_bit_by_bit, patch, fix, activate, gather, scatter,
    project, step,      multiply,           NULL};

#endif
