// Nim. A move names a heap, from 0, and how many objects to take from it.
#pragma once

#include "interface/game.h"

#define NIM_MAX_HEAPS KB_OPTION_LIST_SIZE
#define NIM_MAX_OBJECTS 100 // in one heap

typedef struct {
    kb_option_list heaps;
    int misere;
} nim_options;

typedef struct {
    uint8_t heaps[NIM_MAX_HEAPS];
    int16_t left; // objects in all heaps
    uint8_t heap_count;
    bool misere;  // whoever takes the last object loses
    int32_t next; // the seat that is next in order, even when nothing is left
} nim_state;

extern const struct kb_notation kb_nim_notation;
extern const struct kb_display kb_nim_display;
extern const struct kb_coach kb_nim_coach;

KB_INLINE const nim_state *nim_of(const kb_state *state) {
    return (const nim_state *)state;
}

KB_INLINE kb_move nim_move(int heap, int taken) {
    return (kb_move)(heap << 8 | taken);
}

KB_INLINE int nim_heap(kb_move move) {
    return (int)(move >> 8);
}

KB_INLINE int nim_taken(kb_move move) {
    return (int)(move & 0xff);
}

// The exclusive or of the heaps' sizes.
KB_INLINE int nim_sum(const nim_state *nim) {
    int sum = 0;
    for (int heap = 0; heap < nim->heap_count; heap++)
        sum ^= nim->heaps[heap];
    return sum;
}

// How many heaps hold more than one object.
KB_INLINE int nim_big_heaps(const nim_state *nim) {
    int count = 0;
    for (int heap = 0; heap < nim->heap_count; heap++)
        count += nim->heaps[heap] > 1;
    return count;
}

KB_INLINE int nim_apply(kb_state *state, kb_move move) {
    nim_state *nim = (nim_state *)state;
    nim->heaps[nim_heap(move)] -= nim_taken(move);
    nim->left -= nim_taken(move);
    nim->next = 1 - nim->next;
    return nim->left ? nim->next : KB_NOBODY;
}
