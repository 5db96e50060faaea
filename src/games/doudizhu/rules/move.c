#include "games/doudizhu/rules/move.h"

// The longest first. Pairs come before solos, or one pair for each four could never be led.
const kb_move kb_ddz_shuttle_shapes[DDZ_SHUTTLE_SHAPES] = {
    DDZ_MOVE(DDZ_FOUR_SOLOS, 0, 4) | DDZ_ONE_EACH, DDZ_MOVE(DDZ_FOUR_PAIRS, 0, 3) | DDZ_ONE_EACH,
    DDZ_MOVE(DDZ_FOUR_SOLOS, 0, 3) | DDZ_ONE_EACH, DDZ_MOVE(DDZ_FOUR_SOLOS, 0, 3),
    DDZ_MOVE(DDZ_FOUR_PAIRS, 0, 2) | DDZ_ONE_EACH, DDZ_MOVE(DDZ_FOUR_PAIRS, 0, 2),
    DDZ_MOVE(DDZ_FOUR_SOLOS, 0, 2) | DDZ_ONE_EACH, DDZ_MOVE(DDZ_FOUR_SOLOS, 0, 2),
};

// Adds kickers from `spare` to `move`, in rising order, from number `index` up to `count`.
static kb_move *add_kickers(kb_move move, ddz_counts spare, int index, int count, kb_move *moves) {
    while (spare) {
        int rank = ddz_lowest(spare);
        kb_move longer = move | ddz_kicker(index, rank);
        if (index + 1 == count)
            *moves++ = longer;
        else if (rank != DDZ_BLACK_JOKER) // only the other joker could follow it
            moves = add_kickers(longer, spare - ddz_one(rank), index + 1, count, moves);
        spare &= ~(15 * ddz_one(rank));
    }
    return moves;
}

kb_move *kb_ddz_list_kickers(ddz_counts hand, kb_move body, kb_move *moves) {
    return add_kickers(body, ddz_spare_kickers(hand, body), 0, ddz_kicker_count(body), moves);
}

KB_INLINE kb_move *add_bodies(ddz_kind kind, ddz_ranks starts, int length, kb_move *moves) {
    while (starts)
        *moves++ = DDZ_MOVE(kind, ddz_pop_lowest(&starts), length);
    return moves;
}

KB_INLINE kb_move *add_singles(ddz_counts hand, ddz_kind kind, kb_move *moves) {
    return add_bodies(kind, ddz_at_least(hand, ddz_body_width(kind)), 1, moves);
}

KB_INLINE kb_move *add_chains(ddz_counts hand, ddz_kind kind, kb_move *moves) {
    int length = ddz_shortest_chain(kind);
    int width = ddz_body_width(kind) + ddz_kicker_width(kind);
    ddz_ranks starts = ddz_run_starts(ddz_at_least(hand, ddz_body_width(kind)), length);
    for (; starts && length * width <= DDZ_MAX_HAND; starts &= starts >> 4)
        moves = add_bodies(kind, starts, length++, moves);
    return moves;
}

KB_INLINE kb_move *add_bombs(ddz_counts hand, kb_move table, kb_move *moves) {
    for (ddz_ranks bombs = ddz_bombs_over(hand, table); bombs;)
        *moves++ = ddz_bomb_at(ddz_pop_lowest(&bombs));
    return moves;
}

// Lists a body that takes no kickers as it is.
KB_INLINE kb_move *add_completed(ddz_counts hand, kb_move body, kb_move *moves) {
    if (ddz_kicker_width(ddz_kind_of(body)))
        return kb_ddz_list_kickers(hand, body, moves);
    *moves = body;
    return moves + 1;
}

KB_INLINE kb_move *add_all_completed(ddz_counts hand, ddz_kind kind, ddz_ranks starts, int length,
                                     kb_move *moves) {
    while (starts)
        moves = add_completed(hand, DDZ_MOVE(kind, ddz_pop_lowest(&starts), length), moves);
    return moves;
}

int kb_ddz_rare_bodies(ddz_counts hand, unsigned bans, kb_move *bodies) {
    kb_move *end = bodies;
    if (ddz_run_starts(ddz_at_least(hand, 3), 2))
        for (ddz_kind kind = DDZ_TRIO; kind <= DDZ_TRIO_PAIR; kind++)
            end = ddz_banned(bans, kind) ? end : add_chains(hand, kind, end);
    if (ddz_at_least(hand, 4))
        for (ddz_kind kind = DDZ_FOUR_SOLOS; kind <= DDZ_FOUR_PAIRS; kind++)
            end = ddz_banned(bans, kind) ? end : add_singles(hand, kind, end);
    return (int)(add_bombs(hand, DDZ_PASS, end) - bodies);
}

static kb_move *add_leads(ddz_counts hand, unsigned bans, kb_move *moves) {
    ddz_ranks trios = ddz_at_least(hand, 3);
    moves = add_singles(hand, DDZ_SOLO, moves);
    moves = add_singles(hand, DDZ_PAIR, moves);
    for (ddz_kind kind = DDZ_TRIO; trios && kind <= DDZ_TRIO_PAIR; kind++)
        moves = ddz_banned(bans, kind) ? moves : add_all_completed(hand, kind, trios, 1, moves);
    moves = add_chains(hand, DDZ_SOLO, moves);
    moves = add_chains(hand, DDZ_PAIR, moves);
    kb_move bodies[DDZ_MAX_RARE_BODIES];
    for (int i = 0, count = kb_ddz_rare_bodies(hand, bans, bodies); i < count; i++)
        moves = add_completed(hand, bodies[i], moves);
    return moves;
}

static kb_move *add_answers(ddz_counts hand, kb_move table, kb_move *moves) {
    if (!ddz_is_bomb(table) && !ddz_is_shuttle(table))
        moves = add_all_completed(hand, ddz_kind_of(table), ddz_higher_bodies(hand, table),
                                  ddz_length_of(table), moves);
    moves = add_bombs(hand, table, moves);
    *moves = DDZ_PASS;
    return moves + 1;
}

int kb_ddz_moves(ddz_counts hand, kb_move table, unsigned bans, kb_move *moves) {
    return (int)((table ? add_answers(hand, table, moves) : add_leads(hand, bans, moves)) - moves);
}

// The length of a move of that kind with `size` cards, or 0 if there is none.
static int length_for_size(ddz_kind kind, int size) {
    int width = ddz_shape_size(DDZ_MOVE(kind, 0, 1));
    if (size == width)
        return 1;
    bool chain = kind < DDZ_FOUR_SOLOS && size % width == 0 && size <= DDZ_MAX_HAND;
    return chain && size / width >= ddz_shortest_chain(kind) ? size / width : 0;
}

// Reads `cards`, which have its size, as that shape, with the highest body that will do, or gives
// DDZ_PASS.
static kb_move read_shape(ddz_counts cards, kb_move shape, bool any_kickers) {
    ddz_ranks held = ddz_at_least(cards, ddz_body_width(ddz_kind_of(shape)));
    ddz_ranks starts = ddz_run_starts(held, ddz_length_of(shape));
    for (; starts; starts -= ddz_one(ddz_highest(starts))) {
        kb_move body = ddz_shape_at(shape, ddz_highest(starts));
        ddz_counts rest = cards - ddz_played_as(body);
        if (ddz_are_kickers(rest, body, any_kickers))
            return ddz_add_kickers(body, rest);
    }
    return DDZ_PASS;
}

static kb_move read_as(ddz_counts cards, ddz_kind kind, bool any_kickers) {
    int length = length_for_size(kind, ddz_size(cards));
    return length ? read_shape(cards, DDZ_MOVE(kind, 0, length), any_kickers) : DDZ_PASS;
}

kb_move kb_ddz_move_of(ddz_counts cards) {
    kb_move move = cards == DDZ_JOKERS ? DDZ_ROCKET_MOVE : DDZ_PASS;
    for (ddz_kind kind = DDZ_SOLO; !move && kind <= DDZ_BOMB; kind++)
        move = read_as(cards, kind, false);
    return move;
}

// Shaped like `table` if it can be.
static kb_move read_shuttle(ddz_counts cards, kb_move table, unsigned bans) {
    kb_move found = DDZ_PASS;
    for (int i = 0; i < DDZ_SHUTTLE_SHAPES; i++) {
        kb_move shape = kb_ddz_shuttle_shapes[i];
        kb_move move =
            ddz_shape_size(shape) == ddz_size(cards) ? read_shape(cards, shape, true) : DDZ_PASS;
        if (move && (!found || ddz_banned(bans, ddz_kind_of(found)) || ddz_same_shape(move, table)))
            found = move;
    }
    return found;
}

kb_move kb_ddz_any_kicker_move_of(ddz_counts cards, kb_move table, unsigned bans) {
    kb_move standard = kb_ddz_move_of(cards);
    if (ddz_kicker_width(ddz_kind_of(table)) && !ddz_is_bomb(standard)) {
        kb_move move = read_as(cards, ddz_kind_of(table), true);
        if (ddz_same_shape(move, table))
            return move;
    }
    if (standard)
        return standard;
    // Kinds come in this order: planes with solos, which are the longer, with pairs, then fours.
    kb_move banned = DDZ_PASS;
    for (ddz_kind kind = DDZ_TRIO_SOLO; kind <= DDZ_FOUR_PAIRS; kind++) {
        kb_move move = read_as(cards, kind, true);
        if (move && !ddz_banned(bans, kind))
            return move;
        banned = banned ? banned : move;
    }
    return banned ? banned : read_shuttle(cards, table, bans);
}

bool kb_ddz_can_follow_any_kickers(ddz_counts hand, kb_move table) {
    int width = ddz_kicker_width(ddz_kind_of(table));
    for (ddz_ranks bodies = ddz_higher_bodies(hand, table); bodies;) {
        ddz_counts rest = hand - ddz_played_as(ddz_shape_at(table, ddz_pop_lowest(&bodies)));
        ddz_counts spare = width == 2 ? ddz_at_least(rest, 2) + ddz_at_least(rest, 4) : rest;
        if (!width || ddz_size(spare) >= ddz_kicker_count(table))
            return true;
    }
    return false;
}

typedef struct {
    kb_move table;
    unsigned bans;
    kb_move *end;
} nonstandard_list;

// As add_kickers, from any cards. A set of cards that several bodies give is listed only for the
// body that it is read with.
static void add_nonstandard(nonstandard_list *list, kb_move move, ddz_counts spare, int index) {
    ddz_kind kind = ddz_kind_of(move);
    int width = ddz_kicker_width(kind);
    if (index == ddz_kicker_count(move)) {
        ddz_counts cards = ddz_cards_of(move);
        if (read_as(cards, kind, false) != move &&
            kb_ddz_any_kicker_move_of(cards, list->table, list->bans) == move)
            *list->end++ = move;
        return;
    }
    for (ddz_ranks ranks = ddz_at_least(spare, width); ranks;) {
        int rank = ddz_pop_lowest(&ranks);
        spare &= -ddz_one(rank); // drops the lower ranks
        add_nonstandard(list, move | ddz_kicker(index, rank),
                        spare - ddz_one(rank) * (unsigned)width, index + 1);
    }
}

static void add_shuttles(nonstandard_list *list, ddz_counts hand) {
    for (int i = 0; i < DDZ_SHUTTLE_SHAPES; i++) {
        kb_move shape = kb_ddz_shuttle_shapes[i];
        if (ddz_banned(list->bans, ddz_kind_of(shape)))
            continue;
        for (ddz_ranks starts = ddz_run_starts(ddz_at_least(hand, 4), ddz_length_of(shape));
             starts;) {
            kb_move body = ddz_shape_at(shape, ddz_pop_lowest(&starts));
            if (!list->table || ddz_beats(body, list->table))
                add_nonstandard(list, body, hand - ddz_played_as(body), 0);
        }
    }
}

int kb_ddz_nonstandard_moves(ddz_counts hand, kb_move table, unsigned bans, kb_move *moves) {
    if (!ddz_may_have_nonstandard(hand))
        return 0;
    nonstandard_list list = {table, bans, moves};
    kb_move bodies[DDZ_MAX_RARE_BODIES];
    for (int i = 0, count = kb_ddz_rare_bodies(hand, bans, bodies); i < count; i++)
        if (ddz_kicker_width(ddz_kind_of(bodies[i])) && (!table || ddz_beats(bodies[i], table)))
            add_nonstandard(&list, bodies[i], hand - ddz_cards_of(bodies[i]), 0);
    if (ddz_run_starts(ddz_at_least(hand, 4), 2))
        add_shuttles(&list, hand);
    return (int)(list.end - moves);
}
