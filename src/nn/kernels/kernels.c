#include "nn/kernels/kernels.h"

#include "base/bits.h"

extern const kb_kernels kb_kernels_avx512, kb_kernels_avx2, kb_kernels_neon, kb_kernels_wasm,
    kb_kernels_plain;

static const kb_kernels *const all[] = {
#ifdef __x86_64__
    &kb_kernels_avx512, &kb_kernels_avx2,
#elif defined(__aarch64__)
    &kb_kernels_neon,
#endif
#ifdef __wasm_simd128__
    &kb_kernels_wasm, // a runtime without SIMD would not load the module at all
#else
    &kb_kernels_plain,
#endif
};

const kb_kernels *kb_kernels_at(int index) {
    return index < KB_COUNT(all) ? all[index] : NULL;
}

const kb_kernels *kb_kernels_best(void) {
    for (int i = 0; i < KB_COUNT(all); i++)
        if (all[i]->runs_here())
            return all[i];
    return all[KB_COUNT(all) - 1];
}
