// The part of a game in which seats may act out of turn. rules->turn is then the seat that the
// table waits for first, and rules->moves lists only its moves. A move by another seat carries that
// seat, and all that takes a move with the state before it accepts such a one.
//
// Searches know nothing of this. To advise a seat out of turn they start after a step that makes it
// the mover. Such a step is no move of the game, and enters no record that is written.
#pragma once

#include "interface/game.h"

// What a move means to the seats that chose theirs without having seen it.
typedef enum {
    KB_ADDS,     // nothing that they decided on has changed, though there may be less room
    KB_ANSWERS,  // a cover or a take, which may give a new chance to one who meant to decline
    KB_MOVES_ON, // there is another bout or another defender
} kb_move_effect;

typedef struct kb_free_order {
    // Whether the options let seats act out of turn.
    bool (*applies)(const kb_state *state);
    // The seats that may act now, as bits, judged on public facts alone. It includes the turn.
    unsigned (*actors)(const kb_state *state);
    // The legal moves of an actor whose turn it is not, each with his seat. There may be none.
    int (*moves)(const kb_state *state, int seat, kb_move *moves);
    // Of a legal move that is made from `state`.
    kb_move_effect (*effect)(const kb_state *state, kb_move move);
    // With an actor's seat, each of these is a step that makes him the mover. After `offer_turn`,
    // the move `decline` stands for waiting: it hands the turn back and changes nothing.
    kb_move give_turn, offer_turn, decline;
} kb_free_order;

// In such a game, the three bits from here hold 0, or one more than the seat that acts out of turn.
#define KB_SEAT_SHIFT 24

KB_INLINE kb_move kb_with_seat(kb_move move, int seat) {
    return move | (kb_move)(seat + 1) << KB_SEAT_SHIFT;
}

KB_INLINE kb_move kb_without_seat(kb_move move) {
    return move & (((kb_move)1 << KB_SEAT_SHIFT) - 1);
}

// KB_NOBODY for a move that is made in turn.
KB_INLINE int kb_seat_in(kb_move move) {
    return (int)(move >> KB_SEAT_SHIFT & 7) - 1;
}

// The advice to do nothing for now. It is no move: neither the rules nor the notation take it.
#define KB_WAIT (KB_UNSEEN_MOVE - 1)
#define KB_WAIT_WORD "wait"

// The rest serve every game.

static inline bool kb_is_free_order(const kb_rules *rules, const kb_state *state) {
    return rules->free_order && rules->free_order->applies(state);
}

static inline bool kb_out_of_turn(const kb_rules *rules, kb_move move) {
    return rules->free_order && move != KB_UNSEEN_MOVE && kb_seat_in(move) != KB_NOBODY;
}

static inline bool kb_is_step(const kb_rules *rules, kb_move move) {
    return kb_out_of_turn(rules, move) && (kb_without_seat(move) == rules->free_order->give_turn ||
                                           kb_without_seat(move) == rules->free_order->offer_turn);
}

// The seat that makes `move` from `state`.
static inline int kb_mover(const kb_rules *rules, const kb_state *state, kb_move move) {
    return kb_out_of_turn(rules, move) ? kb_seat_in(move) : rules->turn(state);
}

static inline unsigned kb_actors_in(const kb_rules *rules, const kb_state *state) {
    int turn = rules->turn(state);
    if (turn == KB_NOBODY)
        return 0;
    return rules->free_order ? rules->free_order->actors(state) : 1U << turn;
}

static inline bool kb_is_actor(const kb_rules *rules, const kb_state *state, int seat) {
    return seat != KB_NOBODY && kb_actors_in(rules, state) >> seat & 1;
}

// The legal moves of any seat: none unless it may act.
static inline int kb_moves_of(const kb_rules *rules, const kb_state *state, int seat,
                              kb_move *moves) {
    if (!kb_is_actor(rules, state, seat))
        return 0;
    return seat == rules->turn(state) ? rules->moves(state, moves)
                                      : rules->free_order->moves(state, seat, moves);
}

// Makes the seat that makes `move` the mover of `state`, and returns the move as one in turn. A
// step stays as it is.
static inline kb_move kb_bring_into_turn(const kb_rules *rules, kb_state *state, kb_move move) {
    if (!kb_out_of_turn(rules, move))
        return move;
    rules->apply(state, kb_with_seat(rules->free_order->give_turn, kb_seat_in(move)));
    return kb_is_step(rules, move) ? move : kb_without_seat(move);
}
