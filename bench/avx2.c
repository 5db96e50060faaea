// `kibitz engine` held to the AVX2 kernels, as the baseline for wasm.js. After each reply comes a
// line with the processor seconds that it took.
#include "nn/kernels/kernels.h"
#include "requests/requests.h"
#include <stdio.h>
#include <stdlib.h>

#ifdef __x86_64__
static bool never(void) {
    return false;
}

// The linker takes this, and so leaves the engine's own in its archive.
const kb_kernels kb_kernels_avx512 = {.runs_here = never};
#endif

int main(void) {
    if (strcmp(kb_kernels_best()->name, "avx2") != 0) {
        fputs("avx2: this processor has no AVX2\n", stderr);
        return 1;
    }
    kb_responder responder = {.host = {.threads = 1}};
    char line[1 << 16];
    while (fgets(line, sizeof line, stdin)) {
        clock_t start = clock();
        char *reply = kb_respond_line(&responder, line, strlen(line));
        printf("%s\n%.6f\n", reply ? reply : "null", (double)(clock() - start) / CLOCKS_PER_SEC);
        fflush(stdout);
        free(reply);
    }
    kb_responder_free(&responder);
    return 0;
}
