// Kernels for AVX-512 as it has been since Ice Lake and Zen 4.
#include "nn/kernels/kernels.h"

#ifdef __x86_64__

#include <immintrin.h>

#define TARGET __attribute__((target("avx512f,avx512bw,avx512vnni,avx512vbmi2,avx512vpopcntdq")))
#define WIDE 16
#define FIXED_WIDE 32
#define BLOCK 16
typedef __m512 vec;

#define load _mm512_loadu_ps
#define store _mm512_storeu_ps
#define load_half(at) _mm512_cvtph_ps(_mm256_loadu_si256((const __m256i *)(at)))
#define store_half(at, v) _mm256_storeu_si256((__m256i *)(at), _mm512_cvtps_ph(v, 0))
#define load_fixed(at)                                                                             \
    _mm512_cvtepi32_ps(_mm512_cvtepi16_epi32(_mm256_loadu_si256((const __m256i *)(at))))
#define store_fixed(at, v)                                                                         \
    _mm256_storeu_si256((__m256i *)(at), _mm512_cvtepi32_epi16(_mm512_cvtps_epi32(v)))
#define splat _mm512_set1_ps
#define fmadd _mm512_fmadd_ps
#define root _mm512_sqrt_ps
#define IN_REGISTER(v) __asm__("" : "+v"(v))
#define total _mm512_reduce_add_ps

// Interleaving works within quarters of a vector, so each half has four of every eight sums.
typedef struct {
    __m512i low, high;
} long_vec;

static inline TARGET long_vec add_products(long_vec sum, const kb_fixed *one, const kb_fixed *other,
                                           const int16_t *values) {
    __m512i a = _mm512_loadu_si512(one), b = _mm512_loadu_si512(other);
    IN_REGISTER(b);
    __m512i pair = _mm512_broadcastd_epi32(_mm_loadu_si32(values));
    return (long_vec){_mm512_dpwssd_epi32(sum.low, _mm512_unpacklo_epi16(a, b), pair),
                      _mm512_dpwssd_epi32(sum.high, _mm512_unpackhi_epi16(a, b), pair)};
}

static inline TARGET void store_long(float *at, long_vec sum, float scale) {
    __m512i first = _mm512_setr_epi64(0, 1, 8, 9, 2, 3, 10, 11);
    store(at, _mm512_cvtepi32_ps(_mm512_permutex2var_epi64(sum.low, first, sum.high)) * scale);
    store(at + WIDE,
          _mm512_cvtepi32_ps(_mm512_permutex2var_epi64(sum.low, first + 4, sum.high)) * scale);
}

#include "nn/kernels/loops.h"

static bool runs_here(void) {
    return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vnni") &&
           __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512vpopcntdq");
}

static const fixed_vec fixed_lanes = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                      11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                      22, 23, 24, 25, 26, 27, 28, 29, 30, 31};

// The chosen lanes, side by side. Zeroing the others would make Zen wait for the target register.
LOOP void store_chosen(void *at, __mmask32 chosen, __m512i lanes) {
    _mm512_storeu_si512(at, _mm512_mask_compress_epi16(lanes, chosen, lanes));
}

// Up to eight words from `first` on, and zeros past the last.
LOOP __m512i load_words(const uint64_t *all, int first, int words) {
    return _mm512_maskz_loadu_epi64((__mmask8)((1U << kb_min(words - first, 8)) - 1), all + first);
}

static TARGET int compare(const uint64_t *from, const uint64_t *to, int words, kb_change *out) {
    uint64_t differing = 0;
    for (int w = 0; w < words; w += 8)
        differing |=
            (uint64_t)_mm512_cmpneq_epi64_mask(load_words(from, w, words), load_words(to, w, words))
            << w;
    int count = 0;
    while (differing) {
        int w = kb_pop_lowest(&differing);
        uint64_t was = from[w], changed = was ^ to[w];
        fixed_vec on = fixed_lanes * 2 + (kb_fixed)(w * 128);
        UNROLLED for (int at = 0; at < 64; at += FIXED_WIDE, on += 2 * FIXED_WIDE) {
            __m512i changes = _mm512_mask_add_epi16((__m512i)on, (__mmask32)(was >> at),
                                                    (__m512i)on, _mm512_set1_epi16(1));
            store_chosen(out + count, (__mmask32)(changed >> at), changes);
            count += kb_popcount((uint32_t)(changed >> at));
        }
    }
    return count;
}

// Four distances are added up at once, in 16 bits each.
static TARGET int nearest(const uint64_t *runs, const uint64_t *to, int words) {
    __m512i sums[KB_NEAR / 4] = {0};
    for (int w = 0; w < words; w += 8) {
        __m512i own = load_words(to, w, words);
        UNROLLED for (int run = 0; run < KB_NEAR; run++) sums[run / 4] +=
            _mm512_popcnt_epi64(load_words(runs + run * words, w, words) ^ own) << run % 4 * 16;
    }
    int best = INT32_MAX;
    UNROLLED for (int run = 0; run < KB_NEAR; run++) {
        uint16_t distance = (uint16_t)(_mm512_reduce_add_epi64(sums[run / 4]) >> run % 4 * 16);
        best = kb_min(best, distance * KB_NEAR + run);
    }
    return best % KB_NEAR;
}

static TARGET void activate_fixed(const kb_fixed *sums, int width, kb_fixed_sparse *out) {
    kb_fixed_sparse list = {out->index, out->value, 0};
    fixed_vec units = fixed_lanes;
    for (int at = 0; at < width; at += FIXED_WIDE, units += FIXED_WIDE) {
        __m512i values = _mm512_loadu_si512(sums + at);
        __mmask32 active = _mm512_cmpgt_epi16_mask(values, _mm512_setzero_si512());
        store_chosen(list.index + list.count, active, (__m512i)units);
        store_chosen(list.value + list.count, active, values);
        list.count += kb_popcount(active);
    }
    out->count = list.count;
}

static TARGET void activate(const float *sums, int width, kb_sparse *out) {
    kb_sparse list = {out->index, out->value, 0};
    __m512i units = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    for (int at = 0; at < width; at += WIDE) {
        vec values = load(sums + at);
        __mmask16 active = _mm512_cmp_ps_mask(values, splat(0), _CMP_GT_OQ);
        _mm512_storeu_si512(list.index + list.count,
                            _mm512_mask_compress_epi32(units, active, units));
        store(list.value + list.count, _mm512_mask_compress_ps(values, active, values));
        list.count += kb_popcount(active);
        units = _mm512_add_epi32(units, _mm512_set1_epi32(WIDE));
    }
    out->count = list.count;
}

const kb_kernels kb_kernels_avx512 = KERNELS("avx512");

#endif
