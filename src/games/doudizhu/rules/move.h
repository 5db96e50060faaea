// Dou Dizhu moves, and the moves that a bare hand can make.
// A move is, from the low bits up and four bits each: its kind, the lowest rank of its body, the
// body's length in ranks, and up to six kicker ranks, lowest first, each plus one, then 0. All that
// is the move as it is played. From bit 40 come its stars, the ranks that up to four wilds stand
// for, written like the kickers; then the wilds' own rank, if there is a star; then the flags
// below.
#pragma once

#include "games/doudizhu/rules/counts.h"
#include "interface/game.h"

// A chain is a solo, pair or trio longer than 1, a plane is a trio with kickers that is, and a
// shuttle is a four with kickers that is.
typedef enum {
    DDZ_PASS, // 0 is also the whole move, and "nothing to beat"
    DDZ_SOLO,
    DDZ_PAIR,
    DDZ_TRIO,
    DDZ_TRIO_SOLO,
    DDZ_TRIO_PAIR,
    DDZ_FOUR_SOLOS,
    DDZ_FOUR_PAIRS,
    DDZ_BOMB,
    DDZ_ROCKET, // a body of both jokers
    DDZ_BID,    // its rank is the bid
    DDZ_CALL,
    DDZ_ROB,
    DDZ_DOUBLE, // its rank is the factor
    DDZ_SHOW,
} ddz_kind;

#define DDZ_MAX_HAND 20
#define DDZ_MAX_RARE_BODIES 153 // those of the whole pack
#define DDZ_MOVE(kind, rank, length)                                                               \
    ((kb_move)(kind) | (kb_move)(rank) << 4 | (kb_move)(length) << 8)
#define DDZ_ROCKET_MOVE DDZ_MOVE(DDZ_ROCKET, DDZ_BLACK_JOKER, 2)
#define DDZ_DOUBLE_MOVE DDZ_MOVE(DDZ_DOUBLE, 2, 0)
#define DDZ_SUPER_MOVE DDZ_MOVE(DDZ_DOUBLE, 4, 0)

enum { DDZ_KICKERS_AT = 12, DDZ_STARS_AT = 40, DDZ_WILD_AT = 56 };

#define DDZ_SOFT ((kb_move)1 << 60)       // a bomb with stars
#define DDZ_FOUR_WILDS ((kb_move)1 << 61) // the bomb of the wild rank
#define DDZ_ONE_EACH ((kb_move)1 << 62)   // a shuttle with one kicker for each four, not two
#define DDZ_SHAPE_BITS (DDZ_MOVE(15, 0, 15) | DDZ_SOFT | DDZ_FOUR_WILDS | DDZ_ONE_EACH)

KB_INLINE ddz_kind ddz_kind_of(kb_move move) {
    return (ddz_kind)(move & 15);
}

KB_INLINE int ddz_rank_of(kb_move move) {
    return (int)(move >> 4 & 15);
}

KB_INLINE int ddz_length_of(kb_move move) {
    return (int)(move >> 8 & 15);
}

// The bits to add to a move for its kicker number `index`.
KB_INLINE kb_move ddz_kicker(int index, int rank) {
    return (kb_move)(rank + 1) << (DDZ_KICKERS_AT + 4 * index);
}

// The cards of each rank in the body. This and the next read a table of hex digits, by kind.
KB_INLINE int ddz_body_width(ddz_kind kind) {
    return ddz_count(0x1444333210, kind);
}

// The cards in each kicker: 0 for a kind that has none.
KB_INLINE int ddz_kicker_width(ddz_kind kind) {
    return ddz_count(0x21210000, kind);
}

// For a move of a kind that has kickers.
KB_INLINE int ddz_kicker_count(kb_move move) {
    return ddz_length_of(move) << (ddz_kind_of(move) >= DDZ_FOUR_SOLOS && !(move & DDZ_ONE_EACH));
}

// The cards in a whole move of this shape.
KB_INLINE int ddz_shape_size(kb_move move) {
    ddz_kind kind = ddz_kind_of(move);
    return ddz_body_width(kind) * ddz_length_of(move) +
           ddz_kicker_width(kind) * ddz_kicker_count(move);
}

KB_INLINE bool ddz_is_shuttle(kb_move move) {
    return ddz_body_width(ddz_kind_of(move)) == 4 && ddz_length_of(move) > 1;
}

// The fewest ranks in a chain or plane.
KB_INLINE int ddz_shortest_chain(ddz_kind kind) {
    return kind == DDZ_SOLO ? 5 : kind == DDZ_PAIR ? 3 : 2;
}

// Whether it is a bomb or the rocket.
KB_INLINE bool ddz_is_bomb(kb_move move) {
    return ddz_kind_of(move) == DDZ_BOMB || ddz_kind_of(move) == DDZ_ROCKET;
}

// From 1 to 4: a soft bomb, a hard one, four wilds, the rocket. 0 for any other move.
KB_INLINE int ddz_bomb_class(kb_move move) {
    if (ddz_kind_of(move) != DDZ_BOMB)
        return ddz_kind_of(move) == DDZ_ROCKET ? 4 : 0;
    return move & DDZ_SOFT ? 1 : move & DDZ_FOUR_WILDS ? 3 : 2;
}

// Whether the two have the same kind, length and flags, so that the rank decides between them.
KB_INLINE bool ddz_same_shape(kb_move a, kb_move b) {
    return !((a ^ b) & DDZ_SHAPE_BITS);
}

// The body of that shape which starts at `rank`, with no kickers or stars.
KB_INLINE kb_move ddz_shape_at(kb_move move, int rank) {
    return (move & DDZ_SHAPE_BITS) | DDZ_MOVE(0, rank, 0);
}

// `bans` has a bit for each kind from DDZ_TRIO_SOLO to DDZ_FOUR_PAIRS.
KB_INLINE bool ddz_banned(unsigned bans, ddz_kind kind) {
    return bans << DDZ_TRIO_SOLO >> kind & 1;
}

KB_INLINE ddz_ranks ddz_body_ranks(kb_move move) {
    return ddz_run(ddz_rank_of(move), ddz_length_of(move));
}

// The cards as they are played, with each wild as the rank that it stands for.
KB_INLINE ddz_counts ddz_played_as(kb_move move) {
    ddz_kind kind = ddz_kind_of(move);
    ddz_counts cards = ddz_body_ranks(move) * (unsigned)ddz_body_width(kind);
    for (kb_move kickers = move >> DDZ_KICKERS_AT; kickers & 15; kickers >>= 4)
        cards += ddz_one((int)(kickers & 15) - 1) * (unsigned)ddz_kicker_width(kind);
    return cards;
}

// Those of them that are wilds of another rank.
KB_INLINE ddz_counts ddz_stars_of(kb_move move) {
    ddz_counts stars = 0;
    for (kb_move ranks = move >> DDZ_STARS_AT & 0xffff; ranks; ranks >>= 4)
        stars += ddz_one((int)(ranks & 15) - 1);
    return stars;
}

// The cards that leave the hand: nothing for a pass or any other word.
KB_INLINE ddz_counts ddz_cards_of(kb_move move) {
    ddz_counts cards = ddz_played_as(move);
    if (__builtin_expect(move >> DDZ_STARS_AT != 0, false))
        for (kb_move ranks = move >> DDZ_STARS_AT & 0xffff; ranks; ranks >>= 4)
            cards += ddz_one((int)(move >> DDZ_WILD_AT & 15)) - ddz_one((int)(ranks & 15) - 1);
    return cards;
}

// A trio or plane without its kickers; any other move as it is.
KB_INLINE kb_move ddz_body_of(kb_move move) {
    bool trio = ddz_body_width(ddz_kind_of(move)) == 3;
    return trio ? DDZ_MOVE(DDZ_TRIO, ddz_rank_of(move), ddz_length_of(move)) : move;
}

// Completes `body`, a move of a kind that has kickers, with these cards as the kickers.
static inline kb_move ddz_add_kickers(kb_move body, ddz_counts kickers) {
    unsigned width = (unsigned)ddz_kicker_width(ddz_kind_of(body));
    for (int index = 0; kickers; index++) {
        body |= ddz_kicker(index, ddz_lowest(kickers));
        kickers -= ddz_one(ddz_lowest(kickers)) * width;
    }
    return body;
}

// Whether a move of cards beats `table`, another.
KB_INLINE bool ddz_beats(kb_move move, kb_move table) {
    if (ddz_same_shape(move, table))
        return ddz_rank_of(move) > ddz_rank_of(table);
    return ddz_bomb_class(move) > ddz_bomb_class(table);
}

// The lowest ranks of the bodies in `hand` that are shaped like that of `table`, and higher.
KB_INLINE ddz_ranks ddz_higher_bodies(ddz_counts hand, kb_move table) {
    ddz_ranks held = ddz_at_least(hand, ddz_body_width(ddz_kind_of(table)));
    return ddz_run_starts(held, ddz_length_of(table)) & ddz_above(ddz_rank_of(table));
}

// The ranks of the bombs in `hand` that beat `table`, with the black joker's for the rocket. Like
// all that follows, it takes the cards of `hand` as they stand: wild.c knows of wilds.
KB_INLINE ddz_ranks ddz_bombs_over(ddz_counts hand, kb_move table) {
    ddz_ranks bombs = (hand >> 2 & DDZ_ALL_RANKS) | (hand & hand >> 4 & ddz_one(DDZ_BLACK_JOKER));
    if (!ddz_is_bomb(table) || table & DDZ_SOFT)
        return bombs;
    return bombs & ddz_above(table & DDZ_FOUR_WILDS ? DDZ_TWO : ddz_rank_of(table));
}

// The move for a rank from ddz_bombs_over.
KB_INLINE kb_move ddz_bomb_at(int rank) {
    return rank == DDZ_BLACK_JOKER ? DDZ_ROCKET_MOVE : DDZ_MOVE(DDZ_BOMB, rank, 1);
}

// The kickers that `hand` has for `body`, a move without its own, as a count for each rank: the
// solos that may be used, or 1 for a pair. Both jokers may be there, but never go together.
KB_INLINE ddz_counts ddz_spare_kickers(ddz_counts hand, kb_move body) {
    ddz_ranks ranks = ddz_body_ranks(body);
    hand &= ~(ranks * 15);
    if (ddz_kicker_width(ddz_kind_of(body)) == 2)
        return ddz_at_least(hand, 2);
    // A trio next to a plane would make a longer one, and four kickers would be a bomb.
    ddz_ranks beside = (ranks << 4 | ranks >> 4) & DDZ_CHAIN_RANKS;
    return hand - ddz_at_least(hand, 4) - (ddz_at_least(hand, 3) & beside);
}

// Whether `hand` has kickers enough for `body`, which it holds.
KB_INLINE bool ddz_has_kickers(ddz_counts hand, kb_move body) {
    ddz_counts spare = ddz_spare_kickers(hand, body);
    return ddz_size(spare) - ddz_has_rocket(spare) >= ddz_kicker_count(body);
}

// Whether `hand` beats `table`, a move of cards, with one of the same shape.
KB_INLINE bool ddz_can_follow(ddz_counts hand, kb_move table) {
    ddz_kind kind = ddz_kind_of(table);
    ddz_ranks bodies = ddz_higher_bodies(hand, table);
    if (!ddz_kicker_width(kind))
        return bodies;
    while (bodies)
        if (ddz_has_kickers(hand, DDZ_MOVE(kind, ddz_pop_lowest(&bodies), ddz_length_of(table))))
            return true;
    return false;
}

// Whether `hand`, which may be of any size, beats `table` in any way.
KB_INLINE bool ddz_can_beat(ddz_counts hand, kb_move table) {
    return ddz_bombs_over(hand, table) || ddz_can_follow(hand, table);
}

// Whether `hand`, or a part of it, may have a nonstandard move: one that only kickers=any allows.
// That takes a plane, or a four beside another bomb.
KB_INLINE bool ddz_may_have_nonstandard(ddz_counts hand) {
    ddz_ranks bombs = ddz_bombs_over(hand, DDZ_PASS);
    return ddz_run_starts(ddz_at_least(hand, 3), 2) || bombs & (bombs - 1);
}

// Whether `rest`, which has the right size, may be the kickers of `body`.
KB_INLINE bool ddz_are_kickers(ddz_counts rest, kb_move body, bool any_kickers) {
    unsigned width = (unsigned)ddz_kicker_width(ddz_kind_of(body));
    if (any_kickers)
        return width == 1 || !(rest & DDZ_ALL_RANKS); // pairs leave no count odd
    return !ddz_has_rocket(rest) && ddz_spare_kickers(rest, body) * width == rest;
}

// As ddz_can_follow, when any cards may be kickers. Against a shuttle it also counts cards that
// have another reading.
bool kb_ddz_can_follow_any_kickers(ddz_counts hand, kb_move table);

// The standard moves of `hand` that beat `table`, then the pass; or with DDZ_PASS, its leads.
// Within a kind and length, lower moves come first. A hand of DDZ_MAX_HAND has fewer than
// KB_MAX_MOVES, even with its nonstandard moves.
int kb_ddz_moves(ddz_counts hand, kb_move table, unsigned bans, kb_move *moves);

// The moves that kickers=any adds to those, each as kb_ddz_any_kicker_move_of reads its cards.
int kb_ddz_nonstandard_moves(ddz_counts hand, kb_move table, unsigned bans, kb_move *moves);

// A hand's trio chains, planes, fours that take kickers, bombs and rocket, all without kickers.
int kb_ddz_rare_bodies(ddz_counts hand, unsigned bans, kb_move *bodies);

// Lists `body` with each choice of kickers from `hand`, and returns the end of the list.
kb_move *kb_ddz_list_kickers(ddz_counts hand, kb_move body, kb_move *moves);

// The standard move made of just these cards, or DDZ_PASS.
kb_move kb_ddz_move_of(ddz_counts cards);

// The move that these cards make when any cards may be kickers, or DDZ_PASS: shaped like `table`
// if they can be, else the standard move, the longest plane with the highest body, or a four. They
// are a shuttle only if they are none of those.
kb_move kb_ddz_any_kicker_move_of(ddz_counts cards, kb_move table, unsigned bans);

// The shapes of shuttles, in the order in which cards are read as them.
#define DDZ_SHUTTLE_SHAPES 8
extern const kb_move kb_ddz_shuttle_shapes[DDZ_SHUTTLE_SHAPES];
