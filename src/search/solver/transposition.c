#include "search/solver/transposition.h"

#include <stdlib.h>

enum {
    FIRST_BUCKETS = 64,
    LOAD_PERCENT = 150, // entries to a hundred buckets, while there is room to grow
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
    memset(table->buckets, 0, table->size * sizeof(kb_bucket));
}

// An empty entry if there is one.
static kb_transposition *cheapest(kb_bucket *bucket) {
    kb_transposition *entry = bucket->entries;
    for (int i = 1; i < KB_BUCKET_ENTRIES; i++)
        if (bucket->entries[i].work < entry->work)
            entry = &bucket->entries[i];
    return entry;
}

// Adds a bucket, and moves into it its share of the one that stood in for it.
static void split(kb_transpositions *table) {
    kb_bucket *stand_in = &table->buckets[table->size & table->mask >> 1];
    kb_bucket both = *stand_in;
    *stand_in = table->buckets[table->size] = (kb_bucket){0};
    resize(table, table->size + 1);
    for (int i = 0; i < KB_BUCKET_ENTRIES && both.entries[i].work; i++)
        *cheapest(kb_bucket_of(table, both.entries[i].key)) = both.entries[i];
}

kb_transposition *kb_transpositions_place(kb_transpositions *table, kb_key key) {
    if ((uint64_t)table->entries * 100 > (uint64_t)table->size * LOAD_PERCENT &&
        table->size < table->capacity)
        split(table);
    kb_bucket *bucket = kb_bucket_of(table, key);
    kb_transposition *entry = kb_bucket_find(bucket, key);
    if (entry)
        return entry;
    entry = cheapest(bucket);
    table->entries++;
    *entry = (kb_transposition){.key = key, .work = 1};
    return entry;
}
