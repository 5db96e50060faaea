// Runs during the build, and writes the file that takes the place of utf8proc_data.c.
#include "coding.h"
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

#include <utf8proc_data.c> // NOLINT(bugprone-suspicious-include): its tables are static

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the tables are copied as they lie");

#define PACK(type, table) pack(#type, #table, table, sizeof(table) / sizeof(type), sizeof(type) / 2)

// Column by column: the codes' low bytes, and then their high bytes.
static void pack(const char *type, const char *name, const void *table, size_t rows,
                 size_t columns) {
    printf("TABLE(%s, %s, %zu,\n", type, name, rows);
    for (size_t column = 0; column < columns; column++)
        for (int shift = 0; shift <= 8; shift += 8) {
            int last = 0;
            for (size_t row = 0; row < rows; row++) {
                uint16_t word;
                memcpy(&word, (const uint16_t *)table + row * columns + column, sizeof word);
                printf("%d,", encode_word(word, &last) >> shift & UINT8_MAX);
            }
            printf("\n");
        }
    printf(")\n");
}

int main(void) {
    printf("#include \"unpack.h\"\n");
    PACK(utf8proc_uint16_t, utf8proc_sequences);
    PACK(utf8proc_uint16_t, utf8proc_stage1table);
    PACK(utf8proc_uint16_t, utf8proc_stage2table);
    PACK(utf8proc_property_t, utf8proc_properties);
    PACK(utf8proc_uint16_t, utf8proc_combinations);
    return fflush(stdout) != 0;
}
