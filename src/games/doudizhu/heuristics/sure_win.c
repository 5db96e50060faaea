// Wins that the mover can be sure of from what he sees: a run of moves that no opponent can beat,
// with any last move; any move before a run that starts with a bomb; or a partner who is about to
// go out. A partner is trusted to pass.
#include "games/doudizhu/heuristics/sure.h"

#include "games/doudizhu/rules/state.h"

#define FAILURES 256        // slots in the cache of hands that have no winning run
#define MOST_HANDS 4000     // that are tried for one position
#define WILD_MOVES_A_HAND 4 // listing so many takes as long as trying a plain hand

// The search for a sure win. `may_hold` has every card that a seat could hold, as the mover sees
// it.
typedef struct {
    const ddz_state *s;
    ddz_counts may_hold[DDZ_SEATS];
    uint64_t failed[FAILURES];
    int tried;
} win_search;

static void begin_search(win_search *search, const ddz_state *s) {
    ddz_counts loose = ddz_outstanding(s, s->turn);
    *search = (win_search){.s = s};
    for (int seat = ddz_next(s, s->turn); seat != s->turn; seat = ddz_next(s, seat))
        loose -= s->known[seat];
    for (int seat = ddz_next(s, s->turn); seat != s->turn; seat = ddz_next(s, seat)) {
        bool all_known = ddz_size(s->known[seat]) == ddz_size(s->hand[seat]);
        search->may_hold[seat] = s->open ? s->hand[seat] : s->known[seat] + (all_known ? 0 : loose);
    }
}

// Whether the seat has room for `cards` beside those that it is known to hold.
static bool has_room(const ddz_state *s, int seat, ddz_counts cards) {
    return ddz_size(s->known[seat] + ddz_without(cards, s->known[seat])) <= ddz_size(s->hand[seat]);
}

static bool may_bomb(const win_search *search, int seat, kb_move move) {
    const ddz_state *s = search->s;
    if (ddz_wilds(s, search->may_hold[seat]) && ddz_size(s->hand[seat]) >= 4)
        return kb_ddz_wild_bombs(s, search->may_hold[seat], move);
    for (ddz_ranks bombs = ddz_bombs_over(search->may_hold[seat], move); bombs;)
        if (has_room(s, seat, ddz_cards_of(ddz_bomb_at(ddz_pop_lowest(&bombs)))))
            return true;
    return false;
}

static bool may_beat(const win_search *search, int seat, kb_move move) {
    ddz_counts cards = search->may_hold[seat];
    if (may_bomb(search, seat, move))
        return true;
    if (ddz_size(search->s->hand[seat]) < ddz_shape_size(move) ||
        !ddz_may_follow(search->s, cards, move))
        return false;
    if (ddz_wilds(search->s, cards))
        return true;
    unsigned width = (unsigned)ddz_body_width(ddz_kind_of(move));
    for (ddz_ranks bodies = ddz_higher_bodies(cards, move); bodies;)
        if (has_room(search->s, seat,
                     ddz_run(ddz_pop_lowest(&bodies), ddz_length_of(move)) * width))
            return true;
    return false;
}

static bool is_unbeatable(const win_search *search, kb_move move) {
    const ddz_state *s = search->s;
    for (int seat = 0; seat < s->seats; seat++)
        if (!ddz_same_side(s, seat, s->turn) && may_beat(search, seat, move))
            return false;
    return true;
}

// Whether `hand` splits into unbeatable leads, one other if `spare`, and up to `unplayed` cards.
// Their order is free, so only moves that hold the lowest card are tried.
static bool splits(win_search *search, ddz_counts hand, bool spare, int unplayed) {
    uint64_t key = (hand * 2 + spare) | (uint64_t)unplayed << 60;
    uint64_t *failed = &search->failed[kb_mix(key) % FAILURES];
    if (ddz_size(hand) <= unplayed)
        return true;
    if (*failed == key || search->tried++ > MOST_HANDS)
        return false;
    kb_move moves[KB_MAX_MOVES];
    int count = ddz_legal_moves(search->s, hand, DDZ_PASS, moves);
    search->tried += ddz_wilds(search->s, hand) ? count / WILD_MOVES_A_HAND : 0;
    for (int i = count; i-- > 0;) {
        ddz_counts cards = ddz_cards_of(moves[i]);
        if (!ddz_count(cards, ddz_lowest(hand)))
            continue;
        bool safe = is_unbeatable(search, moves[i]);
        if ((safe || spare) && splits(search, hand - cards, spare && safe, unplayed))
            return true;
    }
    if (unplayed && splits(search, hand - ddz_one(ddz_lowest(hand)), spare, unplayed - 1))
        return true;
    *failed = key;
    return false;
}

static bool has_run(win_search *search, ddz_counts hand) {
    return splits(search, hand, true, ddz_handicap_of(search->s, search->s->turn));
}

// Whether an opponent's answer to `move`, or to a higher one, may be his last.
static bool may_end_game(const win_search *search, kb_move move) {
    const ddz_state *s = search->s;
    for (int seat = 0; seat < s->seats; seat++) {
        int size = ddz_shape_size(move), to_go = ddz_cards_to_go(s, seat);
        bool could_follow_out = to_go <= size && size <= ddz_size(s->hand[seat]);
        if (!ddz_same_side(s, seat, s->turn) &&
            (could_follow_out ? may_beat(search, seat, move)
                              : to_go <= 4 && may_bomb(search, seat, move)))
            return true;
    }
    return false;
}

// Whether `hand` has a bomb that takes the lead back from any answer, and then a run. Without
// this a sure win would often spend a four with kickers, where a bomb would double it.
static bool can_regain_lead(win_search *search, ddz_counts hand) {
    for (ddz_ranks bombs = ddz_bombs_over(hand, DDZ_PASS); bombs;) {
        kb_move bomb = ddz_bomb_at(ddz_pop_lowest(&bombs));
        if (is_unbeatable(search, bomb) && has_run(search, hand - ddz_cards_of(bomb)))
            return true;
    }
    return false;
}

static bool is_sure(win_search *search, kb_move move) {
    ddz_counts left = search->s->hand[search->s->turn] - ddz_cards_of(move);
    if (!move || ddz_is_out(search->s, search->s->turn, left))
        return move;
    if (is_unbeatable(search, move))
        return has_run(search, left);
    return can_regain_lead(search, left) && !may_end_game(search, move);
}

// Whether any `size` cards of `pool`, with those in `held`, make one move.
static bool always_one_move(const ddz_state *s, ddz_counts held, ddz_counts pool, int size) {
    if (size == 0)
        return ddz_legal_move_of(s, held, DDZ_PASS);
    while (ddz_size(pool) >= size) {
        int rank = ddz_lowest(pool);
        if (!always_one_move(s, held + ddz_one(rank), pool - ddz_one(rank), size - 1))
            return false;
        pool -= ddz_one(rank) * (unsigned)ddz_count(pool, rank);
    }
    return true;
}

// Whether a pass leaves the lead with a partner whose whole hand is one move.
static bool partner_goes_out(const win_search *search) {
    const ddz_state *s = search->s;
    int partner = s->owner, next = ddz_next(s, s->turn);
    if (!s->table || !ddz_same_side(s, partner, s->turn) ||
        (next != partner && may_beat(search, next, s->table)))
        return false;
    ddz_counts known = s->open ? s->hand[partner] : s->known[partner];
    return always_one_move(s, known, search->may_hold[partner] - known,
                           ddz_size(s->hand[partner]) - ddz_size(known));
}

int kb_ddz_sure_wins(const kb_state *state, kb_move *moves) {
    const ddz_state *s = ddz_of(state);
    if (ddz_before_play(s))
        return 0;
    win_search search;
    begin_search(&search, s);
    if (partner_goes_out(&search)) {
        moves[0] = DDZ_PASS;
        return 1;
    }
    int legal = ddz_list_moves(s, moves, KB_MAX_MOVES), count = 0;
    for (int i = 0; i < legal; i++) // `show` comes last, and spoils no sure win
        if (moves[i] == DDZ_SHOW ? count > 0 : is_sure(&search, moves[i]))
            moves[count++] = moves[i];
    return count;
}
