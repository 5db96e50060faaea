// A uniformly random legal move, mostly without listing the moves.
#pragma once

#include "games/durak/rules/rules.h"

// Moves each card to the suit before its own, and the first suit's to the last.
KB_INLINE uint64_t durak_turn_suits(uint64_t cards) {
    return (cards >> 1 & DURAK_ALL_SPADES * 7) | (cards & DURAK_ALL_SPADES) << 3;
}

// Every set of suits is a rotation of one of five patterns, or shapes. `starts` has a word for each
// shape, with a bit for each card of the hand at which that shape starts.
KB_INLINE kb_move durak_random_lead(const durak_state *s, kb_rng *rng) {
    static const unsigned shapes[] = {0x1, 0x3, 0x5, 0x7, 0xf};
    uint64_t hand = s->hand[s->turn];
    uint64_t two = s->room >= 2 ? hand & durak_turn_suits(hand) : 0;
    uint64_t apart = s->room >= 2 ? hand & hand >> 2 & DURAK_ALL_SPADES * 3 : 0;
    uint64_t three = s->room >= 3 ? two & durak_turn_suits(two) : 0;
    uint64_t four = s->room >= 4 ? apart & apart >> 1 & DURAK_ALL_SPADES : 0;
    const uint64_t starts[] = {hand, two, apart, three, four};

    int before[KB_COUNT(starts) + 1] = {0};
    for (int i = 0; i < KB_COUNT(starts); i++)
        before[i + 1] = before[i] + kb_popcount(starts[i]);
    int pick = kb_rng_below(rng, before[KB_COUNT(starts)]), shape = 0;
    for (int i = 1; i < KB_COUNT(starts); i++)
        shape += pick >= before[i];
    int start = kb_nth(starts[shape], pick - before[shape]);
    unsigned suits = shapes[shape] << durak_suit(start);
    return durak_move(DURAK_ATTACK, (uint64_t)((suits | suits >> 4) & 15) << 4 * durak_rank(start));
}

KB_INLINE kb_move durak_random_defence(const durak_state *s, kb_rng *rng) {
    uint64_t hand = s->hand[s->turn];
    if (kb_popcount(s->open) > 1 || (s->transfer && (hand & durak_same_ranks(s->open)))) {
        kb_move moves[KB_MAX_MOVES];
        return moves[kb_rng_below(rng, durak_defences(s, moves))];
    }
    int target = kb_lowest(s->open);
    uint64_t covers = hand & durak_beaters(target, s->trump);
    int pick = kb_rng_below(rng, kb_popcount(covers) + 1);
    return pick ? durak_cover_move(target, kb_nth(covers, pick - 1)) : DURAK_TAKE_MOVE;
}

KB_INLINE kb_move durak_random_throw(const durak_state *s, kb_rng *rng) {
    uint64_t cards = durak_throws(s);
    int pick = kb_rng_below(rng, kb_popcount(cards) + 1);
    return pick ? durak_card_move(DURAK_ATTACK, kb_nth(cards, pick - 1)) : DURAK_DONE_MOVE;
}

KB_INLINE kb_move durak_random_move(const kb_state *state, kb_rng *rng) {
    const durak_state *s = durak_of(state);
    if (!s->table)
        return durak_random_lead(s, rng);
    return durak_defending(s) ? durak_random_defence(s, rng) : durak_random_throw(s, rng);
}
