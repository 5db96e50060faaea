// Kernels for AVX-512.
#include "nn/kernels/kernels.h"

#ifdef __x86_64__

#include <immintrin.h>

#define TARGET __attribute__((target("avx512f,avx512bw")))
#define WIDE 16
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
#define total _mm512_reduce_add_ps

#include "nn/kernels/loops.h"

static bool runs_here(void) {
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw");
}

// Appends the chosen lanes, numbered from `first`; returns the new count.
LOOP int append(kb_sparse out, __mmask16 chosen, int first, vec values) {
    __m512i lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    __m512i indices = _mm512_add_epi32(lanes, _mm512_set1_epi32(first));
    _mm512_storeu_si512(out.index + out.count, _mm512_maskz_compress_epi32(chosen, indices));
    store(out.value + out.count, _mm512_maskz_compress_ps(chosen, values));
    return out.count + kb_popcount(chosen);
}

static TARGET void compare(const uint64_t *from, const uint64_t *to, int words, kb_sparse *out) {
    kb_sparse list = {out->index, out->value, 0};
    for (int w = 0; w < words; w++) {
        uint64_t changed = from[w] ^ to[w];
        if (!changed)
            continue;
        UNROLLED for (int at = 0; at < 64; at += WIDE) {
            vec signs = _mm512_mask_blend_ps((__mmask16)(to[w] >> at), splat(-1), splat(1));
            list.count = append(list, (__mmask16)(changed >> at), w * 64 + at, signs);
        }
    }
    out->count = list.count;
}

static TARGET void activate(const float *sums, int width, kb_sparse *out) {
    kb_sparse list = {out->index, out->value, 0};
    for (int at = 0; at < width; at += WIDE) {
        vec values = load(sums + at);
        list.count = append(list, _mm512_cmp_ps_mask(values, splat(0), _CMP_GT_OQ), at, values);
    }
    out->count = list.count;
}

const kb_kernels kb_kernels_avx512 = {"avx512", runs_here, compare, patch, fix,      activate,
                                      gather,   scatter,   project, step,  multiply, NULL};

#endif
