#include "search/transposition.h"

#include <stdlib.h>

enum {
    FIRST_BUCKETS = 64,
    LOAD = 2, // entries to a bucket, on average, while there is room to grow
};

bool kb_transpositions_open(kb_transpositions *table, size_t memory) {
    table->capacity = memory < sizeof(kb_bucket) ? 1 : memory / sizeof(kb_bucket);
    table->buckets = aligned_alloc(sizeof(kb_bucket), table->capacity * sizeof(kb_bucket));
    if (table->buckets)
        kb_transpositions_clear(table);
    return table->buckets != NULL;
}

void kb_transpositions_close(kb_transpositions *table) {
    free(table->buckets);
}

static void resize(kb_transpositions *table, size_t size) {
    table->size = size;
    table->mask = ((size_t)2 << kb_highest(size)) - 1;
}

void kb_transpositions_clear(kb_transpositions *table) {
    resize(table, table->capacity < FIRST_BUCKETS ? table->capacity : FIRST_BUCKETS);
    table->entries = 0;
    for (size_t i = 0; i < table->size; i++)
        table->buckets[i].count = 0;
}

// Adds a bucket, and moves into it its share of the one that stood in for it.
static void split(kb_transpositions *table) {
    kb_bucket *added = &table->buckets[table->size];
    kb_bucket *old = &table->buckets[table->size & table->mask >> 1];
    resize(table, table->size + 1);
    uint64_t count = old->count;
    old->count = added->count = 0;
    for (uint64_t i = 0; i < count; i++) {
        kb_bucket *home = kb_bucket_of(table, old->entries[i].key);
        home->entries[home->count++] = old->entries[i];
    }
}

static kb_transposition *cheapest(kb_bucket *bucket) {
    kb_transposition *entry = bucket->entries;
    for (int i = 1; i < KB_BUCKET_ENTRIES; i++)
        if (bucket->entries[i].work < entry->work)
            entry = &bucket->entries[i];
    return entry;
}

kb_transposition *kb_transpositions_place(kb_transpositions *table, kb_key key) {
    if (table->entries > LOAD * table->size && table->size < table->capacity)
        split(table);
    kb_bucket *bucket = kb_bucket_of(table, key);
    kb_transposition *entry = kb_bucket_find(bucket, key);
    if (entry)
        return entry;
    entry = bucket->count < KB_BUCKET_ENTRIES ? &bucket->entries[bucket->count++] : cheapest(bucket);
    table->entries++;
    *entry = (kb_transposition){.key = key, .low = INT16_MIN, .high = INT16_MAX};
    return entry;
}
