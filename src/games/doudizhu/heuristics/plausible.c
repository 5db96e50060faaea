// Leads that a sound player might make. Most of a hand's leads break it up or waste a kicker, and
// scoring those would take most of a rollout's time.
#include "games/doudizhu/heuristics/plausible.h"

#include "games/doudizhu/heuristics/sorting.h"
#include "games/doudizhu/rules/state.h"

#define FEW_MOVES 8    // are all kept
#define SHORT_HAND 3   // another seat with no more cards may call for any lead
#define MOST_KICKERS 2 // choices of them for one body

static bool faces_short_hand(const ddz_state *s) {
    for (int seat = 0; seat < s->seats; seat++)
        if (seat != s->turn && ddz_cards_to_go(s, seat) <= SHORT_HAND)
            return true;
    return false;
}

// How many turns longer the hand takes to play out if it starts with this move.
static int turns_lost(const ddz_state *s, ddz_sorting sorting, kb_move move) {
    int before = sorting.turns;
    kb_ddz_sorting_remove(&sorting, move, s->bans);
    return sorting.turns + 1 - before;
}

// Only for a move that leaves cards, which the sorting would count against it.
static bool goes_out(const ddz_state *s, kb_move move) {
    return s->handicap && ddz_is_out(s, s->turn, s->hand[s->turn] - ddz_cards_of(move));
}

// With wilds the sorting says little. This keeps the moves that spend no wild on a kicker or on a
// rank that is held, each body with kickers that leave no part of a rank behind.
static int keep_thrifty(const ddz_state *s, kb_move *moves, int count) {
    kb_move body = DDZ_PASS;
    int kept = 0, same_body = 0;
    for (int i = 0; i < count; i++) {
        kb_move move = moves[i], own = ddz_shape_at(move, ddz_rank_of(move));
        ddz_counts left = s->hand[s->turn] - ddz_cards_of(move);
        ddz_counts kickers = ddz_played_as(move) - ddz_played_as(own), stars = ddz_stars_of(move);
        same_body = own == body ? same_body : 0;
        body = own;
        bool wasteful = ddz_at_least(stars | kickers, 1) & ddz_at_least(left, 1) ||
                        ddz_wilds(s, kickers) || stars & ~(ddz_body_ranks(move) * 15);
        if (ddz_is_out(s, s->turn, left) || (!wasteful && same_body++ < MOST_KICKERS))
            moves[kept++] = move;
    }
    return kept ? kept : count;
}

int kb_ddz_plausible(const kb_state *state, kb_move *moves, int count) {
    const ddz_state *s = ddz_of(state);
    if (count <= FEW_MOVES || ddz_before_play(s))
        return count;
    if (ddz_wilds(s, s->hand[s->turn]))
        return keep_thrifty(s, moves, count);
    if (s->table)
        return count;
    ddz_sorting sorting = kb_ddz_sort(s->hand[s->turn], s->bans);
    bool urgent = faces_short_hand(s);
    kb_move body = DDZ_PASS;
    int kept = 0, same_body = 0;
    for (int i = 0; i < count; i++) {
        kb_move move = moves[i], own = move & DDZ_MOVE(15, 15, 15);
        same_body = own == body ? same_body : 0;
        body = own;
        if (same_body == MOST_KICKERS)
            continue;
        // A chain may cost a turn, and so may any move without kickers when time is short.
        int allowed = own == move && (urgent || ddz_length_of(move) > 1);
        if (move == DDZ_SHOW || goes_out(s, move) || turns_lost(s, sorting, move) <= allowed) {
            moves[kept++] = move;
            same_body++;
        }
    }
    return kept ? kept : count;
}
