// Nim for nets: the heaps that a move leaves, largest first, each as a size and in binary digits.
// Nets are not told the nim-sum. Nothing is hidden, so the critic reads what the policy does.
#include "interface/features.h"
#include "games/nim/state.h"
#include "interface/training.h"

#define DIGITS 7
#define LEVELS 9
#define HEAPS_A_WORD (64 / (DIGITS + LEVELS))
#define HEAP_WORDS ((NIM_MAX_HEAPS + HEAPS_A_WORD - 1) / HEAPS_A_WORD)

// The games of `train --all-rules` are small, so that they can be learned.
#define VARIED_HEAPS 5
#define VARIED_OBJECTS 9

static void sort_heaps(nim_state *nim) {
    for (int i = 1; i < nim->heap_count; i++) {
        uint8_t size = nim->heaps[i];
        int at = i;
        for (; at > 0 && nim->heaps[at - 1] < size; at--)
            nim->heaps[at] = nim->heaps[at - 1];
        nim->heaps[at] = size;
    }
}

static void describe_heaps(const nim_state *nim, uint64_t *words) {
    kb_packer packers[HEAP_WORDS] = {{0}}, counts = {0};
    int singles = 0, larger = 0;
    for (int heap = 0; heap < nim->heap_count; heap++) {
        kb_pack_bits(&packers[heap / HEAPS_A_WORD], nim->heaps[heap], DIGITS);
        kb_pack_level(&packers[heap / HEAPS_A_WORD], nim->heaps[heap], LEVELS);
        singles += nim->heaps[heap] == 1;
        larger += nim->heaps[heap] > 1;
    }
    kb_pack_choice(&counts, singles, NIM_MAX_HEAPS + 1);
    kb_pack_choice(&counts, larger, NIM_MAX_HEAPS + 1);
    for (int i = 0; i < HEAP_WORDS; i++)
        words[i] = packers[i].word;
    words[HEAP_WORDS] = counts.word;
}

static void describe(const kb_position *position, const kb_move *moves, int count,
                     kb_input *inputs) {
    for (int i = 0; i < count; i++) {
        nim_state after = *nim_of(&position->state);
        nim_apply((kb_state *)&after, moves[i]);
        sort_heaps(&after);
        describe_heaps(&after, inputs[i].words);
        inputs[i].stack = after.misere;
    }
}

static void vary(kb_setup *setup, kb_rng *rng) {
    nim_options *options = (nim_options *)setup->options.own;
    options->misere = kb_rng_below(rng, 2);
    options->heaps.count = 1 + kb_rng_below(rng, VARIED_HEAPS);
    for (int heap = 0; heap < options->heaps.count; heap++)
        options->heaps.items[heap] = 1 + kb_rng_below(rng, VARIED_OBJECTS);
}

static const kb_training training = {
    .widths = {128, 32, 32},
    .explore = 0.3F,
    .minutes = 0.5,
    .vary = vary,
};

const kb_features kb_nim_features = {
    .version = 1,
    .stacks = 2,
    .words = &(const kb_input_words){.policy = HEAP_WORDS + 1, .critic = HEAP_WORDS + 1},
    .policy = describe,
    .critic = describe,
    .training = &training,
};
