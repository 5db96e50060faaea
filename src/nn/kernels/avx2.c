// Kernels for AVX2. Every CPU that has it and FMA also converts half-precision numbers.
#include "nn/kernels/kernels.h"

#ifdef __x86_64__

#include <immintrin.h>

#define TARGET __attribute__((target("avx2,fma,f16c")))
#define WIDE 8
#define FIXED_WIDE 16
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

// Interleaving works within halves of a vector, so each of these has four of every eight sums.
typedef struct {
    __m256i low, high;
} long_vec;

#define load_whole(at) _mm256_loadu_si256((const __m256i *)(at))

static inline TARGET long_vec add_products(long_vec sum, const kb_fixed *one, const kb_fixed *other,
                                           const int16_t *values) {
    __m256i a = load_whole(one), b = load_whole(other);
    __m256i pair = _mm256_broadcastd_epi32(_mm_loadu_si32(values));
    return (long_vec){
        _mm256_add_epi32(sum.low, _mm256_madd_epi16(_mm256_unpacklo_epi16(a, b), pair)),
        _mm256_add_epi32(sum.high, _mm256_madd_epi16(_mm256_unpackhi_epi16(a, b), pair))};
}

static inline TARGET void store_long(float *at, long_vec sum, float scale) {
    store(at, _mm256_cvtepi32_ps(_mm256_permute2x128_si256(sum.low, sum.high, 0x20)) * scale);
    store(at + WIDE,
          _mm256_cvtepi32_ps(_mm256_permute2x128_si256(sum.low, sum.high, 0x31)) * scale);
}

static inline TARGET uint64_t above_zero(const float *sums) {
    int low = _mm256_movemask_ps(_mm256_cmp_ps(load(sums), splat(0), _CMP_GT_OQ));
    int high = _mm256_movemask_ps(_mm256_cmp_ps(load(sums + WIDE), splat(0), _CMP_GT_OQ));
    return (uint64_t)(low | high << WIDE);
}

static inline TARGET uint64_t fixed_above_zero(const kb_fixed *sums) {
    __m256i bytes = _mm256_packs_epi16(load_whole(sums), load_whole(sums + FIXED_WIDE));
    bytes = _mm256_permute4x64_epi64(bytes, _MM_SHUFFLE(3, 1, 2, 0));
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpgt_epi8(bytes, _mm256_setzero_si256()));
}

#include "nn/kernels/bit_by_bit.h"

static bool runs_here(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}

const kb_kernels kb_kernels_avx2 = KERNELS("avx2");

#endif
