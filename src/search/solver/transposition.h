// What alpha-beta has learnt of positions. An entry holds its whole key, so it is never taken for
// another position's. The table grows a bucket at a time (linear hashing): a small search stays in
// the cache and clears in no time, and a large one never pauses to rehash.
#pragma once

#include "interface/solving.h"

#define KB_BUCKET_ENTRIES 4

// That one side scores at least so much. alphabeta.c says when it holds.
typedef struct {
    int16_t score;
    uint8_t depth; // 0 if there is no such claim
    uint8_t patience;
} kb_claim;

typedef struct {
    kb_key key;
    kb_claim mover, other;
    uint32_t work; // the nodes that it took, or 0 in an empty entry; the least is replaced first
    uint16_t move; // where the best move stood in the list; only a hint
} kb_transposition;

typedef struct {
    _Alignas(128) kb_transposition entries[KB_BUCKET_ENTRIES]; // the empty ones last
} kb_bucket;

typedef struct {
    kb_bucket *buckets;
    size_t size, capacity; // in buckets
    size_t mask;           // the least power of two above `size`, less one
    size_t entries;
} kb_transpositions;

// Reserves `memory` bytes, which are touched only as the table grows. False if it cannot.
bool kb_transpositions_open(kb_transpositions *table, size_t memory);
void kb_transpositions_close(kb_transpositions *table);
void kb_transpositions_clear(kb_transpositions *table);

// The entry for `key`, made with no claims if there is none. It lasts until the next call.
kb_transposition *kb_transpositions_place(kb_transpositions *table, kb_key key);

KB_INLINE kb_bucket *kb_bucket_of(const kb_transpositions *table, kb_key key) {
    size_t index = kb_mix(key.words[0] + key.words[1] * 0x9e3779b97f4a7c15U) & table->mask;
    // A bucket that does not exist yet is still part of the one that it will be split from.
    return &table->buckets[index < table->size ? index : index & table->mask >> 1];
}

KB_INLINE kb_transposition *kb_bucket_find(kb_bucket *bucket, kb_key key) {
    for (int i = 0; i < KB_BUCKET_ENTRIES && bucket->entries[i].work; i++) {
        kb_transposition *entry = &bucket->entries[i];
        if (entry->key.words[0] == key.words[0] && entry->key.words[1] == key.words[1])
            return entry;
    }
    return NULL;
}
