#include "games/doudizhu/heuristics/planning.h"

#include "games/doudizhu/heuristics/plain.h"
#include <limits.h>

// What a hand costs. A rank costs 1, which only breaks ties.
enum { TURN_COST = 32, BOMB_GAIN = 40 };

static int hand_cost(const ddz_state *s, ddz_counts hand) {
    return TURN_COST * ddz_turns(hand, s->bans) -
           BOMB_GAIN * kb_popcount(ddz_bombs_over(hand, DDZ_PASS));
}

// The best use found so far for some of the wilds that are left.
typedef struct {
    const ddz_state *s;
    ddz_counts hand, best;
    int best_cost;
} casting;

static void try_cast(casting *c, ddz_counts stars) {
    ddz_counts wilds = c->s->wild * (unsigned)ddz_size(stars);
    if (!stars || ddz_wilds(c->s, stars) || !ddz_holds(c->hand, wilds))
        return;
    ddz_counts hand = c->hand - wilds + stars;
    if (!ddz_holds(c->s->pack, hand))
        return;
    int cost = hand_cost(c->s, hand) + DDZ_RANKS - ddz_highest(stars);
    if (cost < c->best_cost) {
        c->best_cost = cost;
        c->best = hand;
    }
}

// Each step adds to one rank that is held, or closes the gaps of one shortest chain.
ddz_counts kb_ddz_cast_wilds(const ddz_state *s, ddz_counts hand) {
    casting c = {s, .best = hand};
    while (c.hand != c.best && ddz_wilds(s, c.best)) {
        c.hand = c.best;
        c.best_cost = hand_cost(s, c.hand) + DDZ_RANKS;
        for (ddz_ranks held = ddz_at_least(c.hand, 1) & ~DDZ_JOKERS; held; held &= held - 1)
            for (unsigned count = 1; count < 4; count++)
                try_cast(&c, (held & -held) * count);
        for (int length = 5; length <= 7; length++)
            for (int rank = 0; rank + length <= DDZ_TWO; rank++)
                try_cast(&c, ddz_without(ddz_run(rank, length), c.hand));
    }
    return c.best;
}

// Leaves out the lowest solos and pairs that no trio carries.
static ddz_counts without_worst(const ddz_state *s, ddz_counts hand, int spare) {
    ddz_sorting sorting = kb_ddz_sort(hand, s->bans);
    kb_move groups[DDZ_MAX_HAND];
    int count = kb_ddz_groups(&sorting, s->bans, groups);
    for (int size = 1; size <= 2; size++)
        for (int i = 0; i < count; i++)
            if (size <= spare && ddz_same_shape(groups[i], DDZ_MOVE(size, 0, 1))) {
                hand -= ddz_cards_of(groups[i]);
                spare -= size;
            }
    return hand;
}

ddz_counts kb_ddz_planned_hand(const ddz_state *s, int seat, ddz_counts hand) {
    hand = kb_ddz_cast_wilds(s, hand);
    return ddz_handicap_of(s, seat) ? without_worst(s, hand, s->handicap) : hand;
}

// What `rules` would play from the plain hand, made with the real cards. It may be illegal.
static kb_move play_plain(const ddz_state *s, ddz_counts plain) {
    ddz_counts hand = s->hand[s->turn];
    ddz_state as = *s;
    as.wild = 0;
    as.hand[s->turn] = plain;
    as.pack += plain - hand; // so that the same cards are outstanding
    ddz_sorting sorting = kb_ddz_sort(plain, s->bans);
    kb_move move = kb_ddz_choose_plain(&as, &sorting, false);
    if (!move || !ddz_wilds(s, hand))
        return move;
    ddz_counts cards = ddz_played_as(move), missing = ddz_without(cards, hand - ddz_wilds(s, hand));
    cards += s->wild * (unsigned)ddz_size(missing) - missing;
    move = kb_ddz_reading(s, cards, move, s->table);
    return move ? move : ddz_natural_move_of(s, cards, s->table);
}

// The answer that does least harm, if that is none or if the opponent is nearly out. The wilds may
// be cast anew for it.
static kb_move flexible_answer(const ddz_state *s, const kb_move *moves, int count) {
    ddz_counts hand = s->hand[s->turn];
    int to_go = ddz_cards_to_go(s, s->owner);
    int best_cost =
        to_go <= DDZ_BOMB_CARDS ? INT_MAX : hand_cost(s, kb_ddz_cast_wilds(s, hand)) + DDZ_RANKS;
    kb_move best = DDZ_PASS;
    for (int i = 0; i < count; i++) {
        ddz_counts left = hand - ddz_cards_of(moves[i]);
        if (!moves[i] || ddz_at_least(ddz_stars_of(moves[i]), 1) & ddz_at_least(left, 1))
            continue; // it spends a wild on a rank that is held
        int cost = hand_cost(s, kb_ddz_cast_wilds(s, left)) + ddz_rank_of(moves[i]) +
                   (ddz_is_bomb(moves[i]) ? TURN_COST : 0);
        if (cost < best_cost) {
            best_cost = cost;
            best = moves[i];
        }
    }
    return best;
}

// A bomb if one will do, since it doubles the points.
static kb_move going_out(const ddz_state *s, const kb_move *moves, int count) {
    kb_move out = DDZ_PASS;
    for (int i = 0; i < count; i++)
        if (ddz_is_out(s, s->turn, s->hand[s->turn] - ddz_cards_of(moves[i])) &&
            (!out || ddz_is_bomb(moves[i])))
            out = moves[i];
    return out;
}

kb_move kb_ddz_choose_by_plan(const ddz_state *s) {
    kb_move moves[KB_MAX_MOVES];
    int count = ddz_list_moves(s, moves, KB_MAX_MOVES);
    kb_move move = count == 1 ? moves[0] : going_out(s, moves, count);
    if (move || count == 1)
        return move;
    // A card that need not be played is still good for an answer.
    move = play_plain(s, s->table ? kb_ddz_cast_wilds(s, s->hand[s->turn])
                                  : kb_ddz_planned_hand(s, s->turn, s->hand[s->turn]));
    if (move && kb_find_move(moves, count, move) >= 0)
        return move;
    if (!s->table)
        return moves[0];
    bool flexible = ddz_wilds(s, s->hand[s->turn]) && !ddz_same_side(s, s->turn, s->owner);
    return flexible ? flexible_answer(s, moves, count) : DDZ_PASS;
}
