// Losses that the mover can be sure of from what he sees: whatever the hidden cards are, an
// opponent gets the turn and has a sure win.
#include "games/doudizhu/heuristics/sure.h"

#include "games/doudizhu/rules/state.h"

#define MOST_HIDDEN 4 // with more hidden cards, an opponent has too many hands to try

typedef struct {
    ddz_state after; // the state after the move, with the mover's hand known to all
    int mover, opponent;
} trial;

// Whether the turn comes to the opponent with the table as it is. `loose` is what the mover's
// partner may hold, beside his known cards.
static bool passes_round(const trial *t, ddz_state *s, ddz_counts loose) {
    while (s->turn != t->opponent) {
        bool ours = ddz_same_side(s, s->turn, t->mover);
        ddz_counts hand = s->known[s->turn];
        hand += ddz_size(hand) < ddz_size(s->hand[s->turn]) ? loose : 0;
        if (!s->table || (ours && (s->any_kickers || ddz_may_beat(s, hand, s->table))))
            return false;
        ddz_play(s, DDZ_PASS);
    }
    return true;
}

static bool wins_with(const trial *t, ddz_counts hand, ddz_counts loose) {
    ddz_state s = t->after;
    kb_move moves[KB_MAX_MOVES];
    s.hand[t->opponent] = hand;
    return passes_round(t, &s, loose) && kb_ddz_sure_wins((const kb_state *)&s, moves) > 0;
}

// Tries each way to add `size` cards of `pool` to `hand`. `spare` is what has been passed over.
static bool always_wins(const trial *t, ddz_counts hand, ddz_counts pool, ddz_counts spare,
                        int size) {
    if (size == 0)
        return wins_with(t, hand, pool + spare);
    while (ddz_size(pool) >= size) {
        ddz_counts card = ddz_one(ddz_lowest(pool));
        ddz_counts rank = card * (unsigned)ddz_count(pool, ddz_lowest(pool));
        if (!always_wins(t, hand + card, pool - card, spare, size - 1))
            return false;
        pool -= rank;
        spare += rank;
    }
    return true;
}

bool kb_ddz_sure_loss(const kb_state *state, kb_move move) {
    trial t = {.after = *ddz_of(state), .mover = ddz_of(state)->turn};
    ddz_state *s = &t.after;
    if (ddz_before_play(s) || move == DDZ_SHOW || s->open || ddz_play(s, move) == KB_NOBODY)
        return false;
    ddz_counts loose = ddz_outstanding(s, t.mover);
    for (int seat = ddz_next(s, t.mover); seat != t.mover; seat = ddz_next(s, seat))
        loose -= s->known[seat];
    s->known[t.mover] = s->hand[t.mover];
    for (t.opponent = 0; t.opponent < s->seats; t.opponent++) {
        int hidden = ddz_size(s->hand[t.opponent]) - ddz_size(s->known[t.opponent]);
        if (!ddz_same_side(s, t.opponent, t.mover) && hidden <= MOST_HIDDEN &&
            always_wins(&t, s->known[t.opponent], loose, 0, hidden))
            return true;
    }
    return false;
}
