// Nim: the rules, the heuristics, and the game's table of functions.
#include "games/nim/state.h"
#include "games/two_player.h"
#include "interface/heuristics.h"
#include "interface/playout.h"

_Static_assert(KB_MAX_MOVES >= NIM_MAX_HEAPS * NIM_MAX_OBJECTS, "each object is a move");

static void begin(const kb_setup *setup, kb_state *state) {
    const nim_options *options = (const nim_options *)setup->options.own;
    nim_state *nim = (nim_state *)state;
    *nim = (nim_state){.heap_count = options->heaps.count, .misere = options->misere};
    for (int heap = 0; heap < nim->heap_count; heap++) {
        nim->heaps[heap] = options->heaps.items[heap];
        nim->left += nim->heaps[heap];
    }
}

static int turn(const kb_state *state) {
    return nim_of(state)->left ? nim_of(state)->next : KB_NOBODY;
}

static int list_moves(const kb_state *state, kb_move *moves) {
    const nim_state *nim = nim_of(state);
    int count = 0;
    for (int heap = 0; heap < nim->heap_count; heap++)
        for (int taken = 1; taken <= nim->heaps[heap]; taken++)
            moves[count++] = nim_move(heap, taken);
    return count;
}

static int apply(kb_state *state, kb_move move) {
    return nim_apply(state, move);
}

static void result(const kb_state *state, kb_result *out) {
    const nim_state *nim = nim_of(state);
    kb_two_player_result(nim->misere ? nim->next : 1 - nim->next, out);
}

KB_INLINE kb_move choose_random(const kb_state *state, kb_rng *rng) {
    const nim_state *nim = nim_of(state);
    int heap = 0, index = kb_rng_below(rng, nim->left);
    while (index >= nim->heaps[heap])
        index -= nim->heaps[heap++];
    return nim_move(heap, index + 1);
}

static int random_playout(kb_state *state, kb_rng *rng, int plies) {
    return kb_playout(state, rng, plies, turn(state), choose_random, nim_apply);
}

// Finds a move that leaves a nim-sum of 0 or, in misère play when it leaves no heap above one
// object, of 1. The mover wins just if there is such a move.
static bool find_winning_move(const nim_state *nim, kb_move *move) {
    int sum = nim_sum(nim), big_heaps = nim_big_heaps(nim);
    for (int heap = 0; heap < nim->heap_count; heap++) {
        int size = nim->heaps[heap];
        bool others_small = big_heaps == (size > 1);
        int leave = sum ^ size ^ (nim->misere && others_small);
        if (leave < size) {
            *move = nim_move(heap, size - leave);
            return true;
        }
    }
    return false;
}

KB_INLINE kb_move choose_by_sum(const kb_state *state, kb_rng *rng) {
    kb_move move;
    return find_winning_move(nim_of(state), &move) ? move : choose_random(state, rng);
}

static int rules_playout(kb_state *state, kb_rng *rng, int plies) {
    return kb_playout(state, rng, plies, turn(state), choose_by_sum, nim_apply);
}

static void evaluate(const kb_state *state, float *scores) {
    kb_move move;
    bool wins = find_winning_move(nim_of(state), &move);
    kb_two_player_scores(nim_of(state)->next, wins ? KB_WINNING_LEAD : -KB_WINNING_LEAD, scores);
}

static const kb_rules rules = {
    .state_size = sizeof(nim_state),
    .begin = begin,
    .turn = turn,
    .moves = list_moves,
    .apply = apply,
    .result = result,
    .playout = random_playout,
};

static const kb_policy policies[] = {{"rules", choose_by_sum}, {0}};
static const kb_heuristics heuristics = {
    .policies = policies, .playout = rules_playout, .evaluate = evaluate};

static const kb_option options[] = {
    {"heaps", KB_OPTION_LIST, KB_OWN_OPTION(nim_options, heaps), 1, NIM_MAX_OBJECTS, NULL},
    {"misere", KB_OPTION_CHOICE, KB_OWN_OPTION(nim_options, misere), 0, 0, "off|on"},
    KB_OPEN_OPTION,
    {0},
};

extern const struct kb_solving kb_nim_solving;
extern const struct kb_features kb_nim_features;

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the default heaps are packed in ints");

const kb_game kb_nim = {
    .name = KB_TR("nim"),
    .options = options,
    // The bytes of a kb_option_list: four heaps, of 1, 3, 5 and 7.
    .defaults = {.seats = 2, .own = {4 | 1 << 8 | 3 << 16 | 5 << 24, 7}},
    .rules = &rules,
    .notation = &kb_nim_notation,
    .display = &kb_nim_display,
    .heuristics = &heuristics,
    .solving = &kb_nim_solving,
    .features = &kb_nim_features,
    .coach = &kb_nim_coach,
};
