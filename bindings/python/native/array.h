// Bytes that grow, for arrays whose length is not known until they are filled.
#pragma once

#include <stdlib.h>

// Start it as {0}. Lowering `size` takes bytes back.
typedef struct {
    char *bytes;
    size_t size, room;
} kb_array;

// Adds bytes for the caller to fill, and points to them. NULL if there is no memory.
static inline void *kb_array_add(kb_array *array, size_t count) {
    if (array->size + count >= array->room) {
        size_t room = 2 * (array->size + count) + 256;
        char *grown = realloc(array->bytes, room);
        if (!grown)
            return NULL;
        array->bytes = grown;
        array->room = room;
    }
    array->size += count;
    return array->bytes + array->size - count;
}

static inline void kb_array_free(kb_array *array) {
    free(array->bytes);
    *array = (kb_array){0};
}
