// The part of a game that speeds up alpha-beta. Nothing in it may change a value: the tests hold
// every member against a plain minimax. Any member may be NULL, and none is called during bidding
// or, but for `patience`, when the game is over.
#pragma once

#include "interface/game.h"

// The first three are in order, and (value + 1) / 2.0 is the score.
typedef enum { KB_LOSS = -1, KB_DRAW, KB_WIN, KB_UNKNOWN } kb_value;

typedef struct {
    uint64_t words[2];
} kb_key;

typedef struct {
    kb_value low, high;
    int idle; // the patience (see below) that the play behind them may use up
} kb_bounds;

#define KB_NO_BOUNDS ((kb_bounds){KB_LOSS, KB_WIN, 0})
#define KB_EXACTLY(value) ((kb_bounds){value, value, 0})

typedef struct kb_solving {
    // Under the same options and sides, positions with equal keys have the same game ahead of
    // them, up to symmetry. False if the position is not worth a place in the table.
    bool (*key)(const kb_state *state, kb_key *key);
    // What is sure of the value for the mover's side. KB_NO_BOUNDS while more than two sides play.
    kb_bounds (*bounds)(const kb_state *state);
    // The legal moves worth trying, likeliest first. A move may be left out if a listed one is as
    // good and wins as soon or loses as late; with `value_only`, if a listed one is as good.
    int (*moves)(const kb_state *state, bool value_only, kb_move *moves);
    // As kb_rules.apply, but may play on through positions with one legal move, as long as the
    // patience and the safe seats are as they were. Adds the moves made to `*plies`.
    int (*advance)(kb_state *state, kb_move move, int *plies);
    // The seats that have won while the others play on, as bits.
    unsigned (*safe)(const kb_state *state);
    // Where play can cycle: the idle rounds left until it is a draw, below 255. Keys leave it out.
    int (*patience)(const kb_state *state);
} kb_solving;

// Orders the moves by `costs`, lowest first. Equals keep their order.
static inline void kb_order_moves(kb_move *moves, int *costs, int count) {
    for (int i = 1; i < count; i++) {
        kb_move move = moves[i];
        int cost = costs[i];
        int at = i;
        for (; at > 0 && costs[at - 1] > cost; at--) {
            moves[at] = moves[at - 1];
            costs[at] = costs[at - 1];
        }
        moves[at] = move;
        costs[at] = cost;
    }
}
