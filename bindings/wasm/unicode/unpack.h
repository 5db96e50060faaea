// Restores utf8proc's tables from what pack.c wrote, as the module starts.
#pragma once

#include "coding.h"
#include <string.h>

static void unpack(void *table, size_t rows, size_t columns, const uint8_t *codes) {
    for (size_t column = 0; column < columns; column++, codes += 2 * rows) {
        int last = 0;
        for (size_t row = 0; row < rows; row++) {
            uint16_t word = decode_word(codes[row] | codes[rows + row] << 8, &last);
            memcpy((uint16_t *)table + row * columns + column, &word, sizeof word);
        }
    }
}

#define TABLE(type, name, rows, ...)                                                               \
    static type name[rows];                                                                        \
    __attribute__((constructor)) static void unpack_##name(void) {                                 \
        static const uint8_t codes[sizeof name] = {__VA_ARGS__};                                   \
        unpack(name, rows, sizeof(type) / 2, codes);                                               \
    }
