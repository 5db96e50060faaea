// Runs a fuzz target once on each file named, in builds without libFuzzer.
#include "check.h"
#include "host/files.h"
#include <stdio.h>

#define MOST_BYTES (1 << 20)

int main(int count, char **paths) {
    REQUIRE(count > 1);
    for (int i = 1; i < count; i++) {
        size_t size;
        fprintf(stderr, "%s\n", paths[i]);
        char *bytes = kb_read_file(paths[i], MOST_BYTES, &size, &(kb_error){0});
        REQUIRE(bytes);
        LLVMFuzzerTestOneInput((const uint8_t *)bytes, size);
        free(bytes);
    }
    return 0;
}
