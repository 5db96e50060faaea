#include "games/doudizhu/coach/odds.h"

typedef struct {
    const ddz_state *s;
    kb_move move;
} target;

static bool has_bomb(const void *context, uint64_t cards, int size) {
    const target *t = context;
    ddz_ranks bombs = ddz_wilds(t->s, cards) ? kb_ddz_wild_bombs(t->s, cards, t->move)
                                             : ddz_bombs_over(cards, t->move);
    return size >= 4 && bombs & ~DDZ_JOKERS;
}

static bool has_rocket(const void *context, uint64_t cards, int size) {
    (void)context;
    return size >= 2 && ddz_has_rocket(cards);
}

// With wilds ddz_may_follow takes the kickers on trust, so a real hand's moves are listed.
static bool can_follow(const void *context, uint64_t cards, int size) {
    const target *t = context;
    if (ddz_is_bomb(t->move) || size < ddz_shape_size(t->move) ||
        !ddz_may_follow(t->s, cards, t->move))
        return false;
    ddz_counts wilds = ddz_wilds(t->s, cards);
    if (!wilds || !ddz_kicker_width(ddz_kind_of(t->move)) || ddz_size(cards) > size ||
        ddz_can_follow(cards - wilds, t->move))
        return true;
    kb_move moves[KB_MAX_MOVES];
    for (int i = ddz_legal_moves(t->s, cards, t->move, moves); i-- > 0;)
        if (moves[i] && !ddz_is_bomb(moves[i]))
            return true;
    return false;
}

static bool can_beat(const void *context, uint64_t cards, int size) {
    return has_rocket(context, cards, size) || has_bomb(context, cards, size) ||
           can_follow(context, cards, size);
}

bool kb_ddz_beaten(const kb_state *state, const kb_hand_sample *hands, kb_move move,
                   kb_beaten *beaten) {
    const ddz_state *s = ddz_of(state);
    if (ddz_before_play(s) || !move || move == DDZ_SHOW)
        return false;
    unsigned opponents = 0;
    for (int seat = 0; seat < s->seats; seat++)
        opponents |= (unsigned)!ddz_same_side(s, seat, s->turn) << seat;
    target t = {s, move};
    beaten->chance = kb_chance_of(hands, opponents, can_beat, &t);
    beaten->cheaply = kb_chance_of(hands, opponents, can_follow, &t);
    return true;
}

kb_bomb_odds kb_ddz_bomb_odds(const kb_state *state, const kb_hand_sample *hands, int seat) {
    target t = {ddz_of(state), DDZ_PASS};
    return (kb_bomb_odds){kb_chance_of(hands, 1U << seat, has_bomb, &t),
                          kb_chance_of(hands, 1U << seat, has_rocket, &t)};
}

float kb_ddz_chance_to_follow(const ddz_state *s, const kb_hand_sample *hands, int seat,
                              kb_move move) {
    return kb_chance_of(hands, 1U << seat, can_follow, &(target){s, move});
}
