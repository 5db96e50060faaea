// Moves with wild cards. A move is its real cards, its kind and its body; kb_ddz_reading gives it
// its stars. A hand is listed by choosing a body, the natural cards in it, and real kickers.
//
// Four wilds beside a long chain make thousands of leads, nearly all of which spend a wild on a
// rank that the hand holds anyway. A list that has no room for all drops the most wasteful first.
#include "games/doudizhu/rules/state.h"

#define MOST_SHAPES 48
#define WASTE_LEVELS 26 // see waste_of

static int count_wilds(const ddz_state *s, ddz_counts cards) {
    return ddz_size(ddz_wilds(s, cards));
}

// The ranks at which the cards can make a body of that shape, with wilds filling in.
static ddz_ranks body_starts(const ddz_state *s, ddz_counts cards, kb_move shape) {
    ddz_counts naturals = cards - ddz_wilds(s, cards);
    int wilds = count_wilds(s, cards), width = ddz_body_width(ddz_kind_of(shape));
    bool has_kickers = ddz_kicker_width(ddz_kind_of(shape));
    ddz_ranks found = 0;
    for (ddz_ranks starts = ddz_run_starts(ddz_at_least(s->pack, width), ddz_length_of(shape));
         starts;) {
        int rank = ddz_pop_lowest(&starts);
        ddz_counts body = ddz_run(rank, ddz_length_of(shape)) * (unsigned)width;
        ddz_counts missing = ddz_without(body, naturals);
        bool wilds_alone = missing == body && !has_kickers && ddz_wilds(s, body) != body;
        if (ddz_size(missing) <= wilds && !(missing & DDZ_JOKERS) && !wilds_alone)
            found |= ddz_one(rank);
    }
    return found;
}

ddz_ranks kb_ddz_wild_bodies(const ddz_state *s, ddz_counts hand, kb_move table) {
    return ddz_is_bomb(table) ? 0 : body_starts(s, hand, table) & ddz_above(ddz_rank_of(table));
}

// The ranks of the bombs with at least one star that beat `table`.
static ddz_ranks soft_bombs(const ddz_state *s, ddz_counts hand, kb_move table) {
    int wilds = count_wilds(s, hand);
    if (!wilds || ddz_bomb_class(table) > 1)
        return 0;
    ddz_ranks ranks = ddz_at_least(hand, kb_max(4 - wilds, 1)) & ~(s->wild | DDZ_JOKERS);
    return ddz_is_bomb(table) ? ranks & ddz_above(ddz_rank_of(table)) : ranks;
}

ddz_ranks kb_ddz_wild_bombs(const ddz_state *s, ddz_counts hand, kb_move table) {
    bool four_wilds = count_wilds(s, hand) == 4 && ddz_bomb_class(table) < 3;
    return ddz_bombs_over(hand - ddz_wilds(s, hand), table) | soft_bombs(s, hand, table) |
           (four_wilds ? s->wild : 0);
}

// The search for what the wilds among a move's kickers stand for.
typedef struct {
    const ddz_state *s;
    kb_move body, table;
    ddz_counts naturals;
    unsigned width; // of a kicker
} reading;

static kb_move with_stars(const reading *r, kb_move move) {
    ddz_counts stars = (ddz_played_as(move) - r->naturals) & ~(r->s->wild * 15);
    if (!stars)
        return ddz_kind_of(move) == DDZ_BOMB && !r->naturals ? move | DDZ_FOUR_WILDS : move;
    if (!r->naturals)
        return DDZ_PASS; // wilds alone are of their own rank
    for (int at = DDZ_STARS_AT; stars; at += 4, stars -= ddz_one(ddz_lowest(stars)))
        move |= (kb_move)(ddz_lowest(stars) + 1) << at;
    move |= (kb_move)ddz_lowest(r->s->wild) << DDZ_WILD_AT;
    return ddz_kind_of(move) == DDZ_BOMB ? move | DDZ_SOFT : move;
}

static kb_move try_kickers(const reading *r, ddz_counts kickers) {
    const ddz_state *s = r->s;
    ddz_counts all = ddz_played_as(r->body) + kickers;
    if (!ddz_holds(s->pack, all) || !ddz_are_kickers(kickers, r->body, s->any_kickers))
        return DDZ_PASS;
    kb_move move = ddz_add_kickers(r->body, kickers);
    if (s->any_kickers && kb_ddz_any_kicker_move_of(all, r->table, s->bans) != move)
        return DDZ_PASS;
    return with_stars(r, move);
}

// Adds `count` kickers of the lowest of `ranks` that will do.
static kb_move star_kickers(const reading *r, ddz_counts kickers, ddz_ranks ranks, int count) {
    if (!count)
        return try_kickers(r, kickers);
    kb_move move = DDZ_PASS;
    for (; ranks && !move; ranks &= ranks - 1)
        move = star_kickers(r, kickers + (ranks & -ranks) * r->width, ranks, count - 1);
    return move;
}

kb_move kb_ddz_reading(const ddz_state *s, ddz_counts cards, kb_move like, kb_move table) {
    reading r = {s, ddz_shape_at(like & ~(DDZ_SOFT | DDZ_FOUR_WILDS), ddz_rank_of(like)), table,
                 cards - ddz_wilds(s, cards), (unsigned)ddz_kicker_width(ddz_kind_of(like))};
    ddz_counts body = ddz_played_as(r.body), kickers = ddz_without(r.naturals, body);
    ddz_ranks halves = r.width == 2 ? kickers & DDZ_ALL_RANKS : 0; // of pairs
    ddz_counts missing = ddz_without(body, r.naturals);
    int spare = count_wilds(s, cards) - ddz_size(missing) - ddz_size(halves);
    if (ddz_size(cards) != ddz_shape_size(r.body) || spare < 0 || (missing | halves) & DDZ_JOKERS ||
        !ddz_holds(s->pack, body) || (!s->any_kickers && ddz_has_rocket(kickers)))
        return DDZ_PASS;
    if (!r.width)
        return with_stars(&r, r.body);
    ddz_ranks others = ddz_at_least(s->pack, 4) - s->wild;
    kb_move move = DDZ_PASS;
    for (int all = spare / (int)r.width, own = all; own >= 0 && !move; own--)
        move = star_kickers(&r, kickers + halves + s->wild * r.width * (unsigned)own, others,
                            all - own);
    return move;
}

// The shapes that answer `table`, or that may be led, but for bombs.
static int list_shapes(const ddz_state *s, kb_move table, kb_move *shapes) {
    if (table) {
        shapes[0] = table & DDZ_SHAPE_BITS;
        return !ddz_is_bomb(table);
    }
    int count = 0;
    for (ddz_kind kind = DDZ_SOLO; kind <= DDZ_FOUR_PAIRS; kind++) {
        shapes[count++] = DDZ_MOVE(kind, 0, 1);
        int longest = kb_min(DDZ_MAX_HAND / ddz_shape_size(DDZ_MOVE(kind, 0, 1)), DDZ_ACE + 1);
        for (int length = ddz_shortest_chain(kind); kind < DDZ_FOUR_SOLOS && length <= longest;)
            shapes[count++] = DDZ_MOVE(kind, 0, length++);
    }
    for (int i = 0; s->any_kickers && i < DDZ_SHUTTLE_SHAPES; i++)
        shapes[count++] = kb_ddz_shuttle_shapes[i];
    return count;
}

// Lists the bodies of `cards` that a legal move with stars could have, and returns how many.
static int list_bodies(const ddz_state *s, ddz_counts cards, kb_move table, kb_move *bodies) {
    kb_move shapes[MOST_SHAPES];
    int count = 0;
    for (int i = 0, all = list_shapes(s, table, shapes); i < all; i++) {
        if (ddz_banned(s->bans, ddz_kind_of(shapes[i])) ||
            ddz_shape_size(shapes[i]) > ddz_size(cards))
            continue;
        ddz_ranks starts = body_starts(s, cards, shapes[i]);
        for (starts &= table ? ddz_above(ddz_rank_of(table)) : DDZ_ALL_RANKS; starts;)
            bodies[count++] = ddz_shape_at(shapes[i], ddz_pop_lowest(&starts));
    }
    for (ddz_ranks bombs = soft_bombs(s, cards, table); bombs;)
        bodies[count++] = DDZ_MOVE(DDZ_BOMB, ddz_pop_lowest(&bombs), 1);
    return count;
}

int kb_ddz_readings(const ddz_state *s, ddz_counts cards, kb_move table, kb_move *moves) {
    kb_move bodies[MOST_SHAPES * DDZ_RANKS];
    moves[0] = ddz_natural_move_of(s, cards, table);
    int count = ddz_is_allowed(s, moves[0], table);
    for (int i = 0, all = ddz_wilds(s, cards) ? list_bodies(s, cards, table, bodies) : 0; i < all;
         i++) {
        kb_move move = kb_ddz_reading(s, cards, bodies[i], table);
        if (ddz_stars_of(move))
            moves[count++] = move;
    }
    return count;
}

typedef struct {
    const ddz_state *s;
    ddz_counts hand, naturals;
    kb_move table, body;
    kb_move *moves;
    int count, room;
    int found[WASTE_LEVELS], allowed[WASTE_LEVELS];
} lister;

// Higher for more wilds where natural cards were at hand. Among equals the moves with kickers go
// first, since they are so many, and of them those with the most stars. Bombs and moves that go out
// are never dropped.
static int waste_of(const lister *l, kb_move move, ddz_counts cards) {
    ddz_counts stars = ddz_stars_of(move), left = l->hand - cards;
    if (ddz_is_bomb(move) || !left)
        return 0;
    return 5 * ddz_size(stars - ddz_without(stars, left)) + 1 +
           (ddz_kicker_width(ddz_kind_of(move)) ? ddz_size(stars) : 0);
}

static void add_move(lister *l, ddz_counts cards) {
    kb_move move = ddz_wilds(l->s, cards) ? kb_ddz_reading(l->s, cards, l->body, l->table) : 0;
    if (!ddz_stars_of(move))
        return; // it is listed among the natural moves
    int waste = waste_of(l, move, cards);
    if (l->found[waste]++ < l->allowed[waste] && l->count < l->room)
        l->moves[l->count++] = move;
}

// Adds `count` more kickers from `spare` and the wilds: whole ones, or pairs of a card and a wild.
static void add_kickers(lister *l, ddz_counts cards, ddz_counts spare, int wilds, int count) {
    int width = ddz_kicker_width(ddz_kind_of(l->body));
    for (; count && spare; spare &= ~(15 * ddz_one(ddz_lowest(spare)))) {
        ddz_counts card = ddz_one(ddz_lowest(spare)), whole = card * (unsigned)width;
        if (ddz_holds(spare, whole))
            add_kickers(l, cards + whole, spare - whole, wilds, count - 1);
        if (width == 2 && wilds)
            add_kickers(l, cards + card + l->s->wild, spare & ~(15 * card), wilds - 1, count - 1);
    }
    if (count * width <= wilds)
        add_move(l, cards + l->s->wild * (unsigned)(count * width));
}

// `cards` make the body. Tries them, and then with a wild in place of each card of `swappable`.
static void add_body(lister *l, ddz_counts cards, ddz_counts swappable, int wilds) {
    ddz_kind kind = ddz_kind_of(l->body);
    // A rank of the body can give a kicker only under kickers=any, and if it needs no star.
    ddz_ranks whole = l->s->any_kickers ? ddz_at_least(cards, ddz_body_width(kind)) : 0;
    ddz_counts spare = ddz_without(l->naturals, cards) & ~((ddz_body_ranks(l->body) & ~whole) * 15);
    add_kickers(l, cards, spare, wilds, ddz_kicker_width(kind) ? ddz_kicker_count(l->body) : 0);
    for (; wilds && swappable; swappable &= ~(15 * ddz_one(ddz_lowest(swappable)))) {
        ddz_counts card = ddz_one(ddz_lowest(swappable));
        add_body(l, cards - card + l->s->wild, swappable - card, wilds - 1);
    }
}

static void add_starred(lister *l) {
    kb_move bodies[MOST_SHAPES * DDZ_RANKS];
    for (int i = 0, count = list_bodies(l->s, l->hand, l->table, bodies); i < count; i++) {
        ddz_counts body = ddz_played_as(l->body = bodies[i]);
        ddz_counts missing = ddz_without(body, l->naturals), held = body - missing;
        add_body(l, held + l->s->wild * (unsigned)ddz_size(missing), held & ~DDZ_JOKERS,
                 count_wilds(l->s, l->hand) - ddz_size(missing));
    }
}

// The moves without stars. Four wilds beat more than the bomb of their rank would.
static int list_natural(const ddz_state *s, ddz_counts hand, kb_move table, kb_move *moves) {
    kb_move four = DDZ_MOVE(DDZ_BOMB, ddz_lowest(s->wild), 1);
    int count = ddz_natural_moves(s, hand, table, moves);
    if (count_wilds(s, hand) < 4 || ddz_bomb_class(table) > 2)
        return count;
    int at = kb_find_move(moves, count, four);
    if (at >= 0)
        memmove(moves + at, moves + at + 1, (size_t)(--count - at) * sizeof *moves);
    moves[count] = four | DDZ_FOUR_WILDS;
    return count + 1;
}

int kb_ddz_wild_moves(const ddz_state *s, ddz_counts hand, kb_move table, kb_move *moves,
                      int room) {
    int natural = list_natural(s, hand, table, moves), left = room - natural, starred = 0;
    lister l = {s, hand, hand - ddz_wilds(s, hand), table, .moves = moves, natural, room};
    for (int waste = 0; waste < WASTE_LEVELS; waste++)
        l.allowed[waste] = room;
    add_starred(&l);
    for (int waste = 0; waste < WASTE_LEVELS; waste++) {
        starred += l.found[waste];
        left -= l.allowed[waste] = kb_min(l.found[waste], left);
        l.found[waste] = 0;
    }
    if (natural + starred > room) {
        l.count = natural;
        add_starred(&l);
    }
    return l.count;
}
