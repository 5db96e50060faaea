#include "games/doudizhu/heuristics/plain.h"

#include <limits.h>

enum {
    BREAK_CARDS = 8,        // any group is broken to answer an opponent with so few cards
    BOMB_TURNS = 3,         // any opponent is bombed by a hand that needs so few turns
    FINISH_TURNS = 5,       // with so few turns to go, it may answer high to win the lead
    PARTNER_CARDS = 2,      // a partner with so few cards is never overtaken
    RANKS_FOR_A_TURN = 6,   // an answer may be so much higher if that saves a turn
    BROKEN_CHAIN_TURNS = 2, // the estimated cost of breaking a chain
};

// The order of leads: within each class, by rank.
enum { LEAD_SOON = 0, LEAD_LATE = 100, LEAD_BOMB = 200, LEAD_LAST = 300 };

// What the mover knows.
typedef struct {
    const ddz_state *s;
    const ddz_sorting *sorting;
    ddz_counts hand;
    int fewest, most; // cards that an opponent must play, and that he holds
    int next, next_cards;
    bool quick;
} mover_info;

static mover_info mover_info_of(const ddz_state *s, const ddz_sorting *sorting, bool quick) {
    mover_info info = {s, sorting, s->hand[s->turn], .next = ddz_next(s, s->turn), .quick = quick};
    int other = s->turn == s->landlord ? ddz_next(s, info.next) : s->landlord;
    info.next_cards = ddz_size(s->hand[info.next]);
    info.fewest = info.most = other == s->turn ? info.next_cards : ddz_size(s->hand[other]);
    if (s->turn == s->landlord) {
        info.most = kb_max(info.most, info.next_cards);
        info.fewest = kb_min(info.fewest, info.next_cards);
        info.fewest -= s->handicap;
    }
    return info;
}

// Whether no opponent can have a higher move of that shape. Bombs are too rare to fear.
static bool holds_the_lead(const mover_info *info, kb_move move) {
    return ddz_is_bomb(move) || ddz_shape_size(move) > info->most ||
           !ddz_higher_bodies(ddz_outstanding(info->s, info->s->turn), move);
}

// How many of the groups may lose the lead. With one at most, the hand can be run out.
static int count_losers(const mover_info *info, const kb_move *groups, int count) {
    int losers = 0;
    for (int i = 0; i < count; i++)
        losers += !holds_the_lead(info, groups[i]);
    return losers;
}

// A group's sort key: the group with the lowest is led.
static int lead_order(const mover_info *info, kb_move group, bool running_out) {
    int size = ddz_shape_size(group), rank = ddz_rank_of(group);
    if (ddz_is_bomb(group))
        return LEAD_BOMB + rank;
    if (running_out)
        return holds_the_lead(info, group) ? LEAD_SOON + rank : LEAD_LAST;
    // An opponent could go out on a group of this size, so it is led late, highest first.
    if (size <= 2 && (size == info->fewest || size == info->most))
        return LEAD_LATE - rank;
    return LEAD_SOON + rank;
}

// Trios keep twos and jokers back for later, unless the hand is being run out.
static kb_move without_high_kickers(kb_move group) {
    kb_move body = ddz_body_of(group);
    return (ddz_played_as(group) - ddz_played_as(body)) >> 4 * DDZ_TWO ? body : group;
}

static kb_move lead(const mover_info *info) {
    kb_move groups[DDZ_MAX_HAND], best = DDZ_PASS;
    int count = kb_ddz_groups(info->sorting, info->s->bans, groups), best_order = INT_MAX;
    bool running_out = count_losers(info, groups, count) <= 1;
    if (!running_out && info->next_cards == 1 && ddz_same_side(info->s, info->s->turn, info->next))
        return DDZ_MOVE(DDZ_SOLO, ddz_lowest(info->hand), 1);
    for (int i = 0; i < count; i++) {
        int order = lead_order(info, groups[i], running_out);
        if (order < best_order) {
            best_order = order;
            best = groups[i];
        }
    }
    return running_out ? best : without_high_kickers(best);
}

// Gives `body` the lowest kickers of `from`, whole groups if it can. DDZ_PASS if there are none.
static kb_move complete(kb_move body, ddz_counts from, bool may_break) {
    ddz_kind kind = ddz_kind_of(body);
    int width = ddz_kicker_width(kind);
    if (!width)
        return body;
    ddz_counts spare = ddz_spare_kickers(from, body), kickers = 0;
    ddz_counts whole = spare & (width == 1 ? ddz_loose_solos(from) : ddz_exactly(from, 2));
    whole &= may_break ? DDZ_ALL_RANKS : ~ddz_above(DDZ_ACE);
    for (int left = ddz_kicker_count(body); left > 0; left--) {
        ddz_counts choice = spare & whole ? spare & whole : may_break ? spare : 0;
        if (!choice)
            return DDZ_PASS;
        kickers += ddz_one(ddz_lowest(choice));
        spare -= ddz_one(ddz_lowest(choice));
    }
    return ddz_has_rocket(kickers) ? DDZ_PASS : ddz_add_kickers(body, kickers * (unsigned)width);
}

static kb_move table_shape_at(const mover_info *info, int rank) {
    return DDZ_MOVE(ddz_kind_of(info->s->table), rank, ddz_length_of(info->s->table));
}

// The smallest answer that breaks no group, or DDZ_PASS.
static kb_move whole_answer(const mover_info *info) {
    kb_move table = info->s->table;
    ddz_counts loose = info->sorting->loose;
    int width = ddz_body_width(ddz_kind_of(table));
    ddz_ranks bodies = 0;
    if (ddz_length_of(table) > 1) {
        for (int i = 0; i < info->sorting->chain_count; i++)
            if (ddz_same_shape(info->sorting->chains[i], ddz_body_of(table)))
                bodies |= ddz_one(ddz_rank_of(info->sorting->chains[i]));
    } else if (width < 4) {
        bodies = width == 1 ? ddz_loose_solos(loose) : ddz_exactly(loose, width);
    }
    bodies &= ddz_above(ddz_rank_of(table));
    return bodies ? complete(table_shape_at(info, ddz_lowest(bodies)), loose, false) : DDZ_PASS;
}

// The lowest answer that only kickers=any allows, or DDZ_PASS.
static kb_move nonstandard_answer(const mover_info *info) {
    kb_move moves[KB_MAX_MOVES];
    return kb_ddz_nonstandard_moves(info->hand, info->s->table, info->s->bans, moves) ? moves[0]
                                                                                      : DDZ_PASS;
}

// The answer that does least harm, and leaves at most `most_turns`; never from a bomb.
static kb_move breaking_answer(const mover_info *info, int most_turns) {
    ddz_counts loose = info->sorting->loose;
    ddz_counts bombs = 4 * ddz_at_least(loose, 4) + (ddz_has_rocket(loose) ? DDZ_JOKERS : 0);
    ddz_counts hand = info->hand - bombs;
    kb_move best = DDZ_PASS;
    int best_cost = INT_MAX;
    for (ddz_ranks bodies = ddz_higher_bodies(hand, info->s->table); bodies;) {
        int rank = ddz_pop_lowest(&bodies);
        kb_move body = table_shape_at(info, rank), move = complete(body, loose - bombs, true);
        if (!move || !ddz_holds(hand, ddz_played_as(move)))
            move = complete(body, hand, true);
        if (!move)
            continue;
        ddz_counts cards = ddz_played_as(move);
        int turns = info->quick
                        ? info->sorting->turns + BROKEN_CHAIN_TURNS * !ddz_holds(loose, cards)
                        : ddz_turns(info->hand - cards, info->s->bans);
        int cost = RANKS_FOR_A_TURN * turns + rank;
        if (turns <= most_turns && cost < best_cost) {
            best_cost = cost;
            best = move;
        }
    }
    return best;
}

static kb_move smallest_bomb(const mover_info *info, ddz_counts from) {
    ddz_ranks bombs = ddz_bombs_over(from, info->s->table);
    return bombs ? ddz_bomb_at(ddz_lowest(bombs)) : DDZ_PASS;
}

// Whether the mover expects to keep the lead after `move` until he is out.
static bool runs_out_after(const mover_info *info, kb_move move) {
    if (!move || !holds_the_lead(info, move))
        return false;
    ddz_sorting rest = *info->sorting;
    kb_move groups[DDZ_MAX_HAND];
    kb_ddz_sorting_remove(&rest, move, info->s->bans);
    return count_losers(info, groups, kb_ddz_groups(&rest, info->s->bans, groups)) <= 1;
}

// Only small cards: no bomb, joker, 2 or AAA.
static kb_move follow_partner(const mover_info *info) {
    kb_move move = whole_answer(info);
    int top = ddz_body_width(ddz_kind_of(move)) == 3 ? DDZ_KING : DDZ_ACE;
    bool small = move && ddz_highest(ddz_body_ranks(move)) <= top;
    return small && ddz_size(info->s->hand[info->s->owner]) > PARTNER_CARDS ? move : DDZ_PASS;
}

// The highest solo, against a player with one card left.
static kb_move block(const mover_info *info) {
    kb_move move = DDZ_MOVE(DDZ_SOLO, ddz_highest(info->hand), 1);
    kb_move bomb = smallest_bomb(info, info->sorting->loose);
    bool beats = ddz_beats(move, info->s->table);
    if (ddz_same_side(info->s, info->s->turn, info->s->owner))
        return beats && !holds_the_lead(info, info->s->table) ? move : DDZ_PASS;
    return beats && !runs_out_after(info, bomb) ? move : bomb;
}

// The highest answer outside the chains, if the mover can then keep the lead until he is out; else
// DDZ_PASS.
static kb_move finishing_answer(const mover_info *info) {
    ddz_counts loose = info->sorting->loose;
    ddz_ranks bodies = ddz_higher_bodies(loose, info->s->table);
    if (info->sorting->turns > FINISH_TURNS || !bodies || ddz_is_bomb(info->s->table))
        return DDZ_PASS;
    kb_move move = complete(table_shape_at(info, ddz_highest(bodies)), loose, true);
    return runs_out_after(info, move) ? move : DDZ_PASS;
}

static kb_move follow_opponent(const mover_info *info) {
    int cards = ddz_cards_to_go(info->s, info->s->owner);
    kb_move move = whole_answer(info), high = finishing_answer(info);
    if (move || high)
        return high && !runs_out_after(info, move) ? high : move;
    kb_move bomb = smallest_bomb(info, info->sorting->loose);
    if (runs_out_after(info, bomb))
        return bomb;
    move = breaking_answer(info, cards <= BREAK_CARDS ? INT_MAX : info->sorting->turns);
    if (move)
        return move;
    if (info->s->any_kickers && cards <= BREAK_CARDS && !smallest_bomb(info, info->hand))
        return nonstandard_answer(info);
    if (cards <= DDZ_BOMB_CARDS)
        return smallest_bomb(info, info->hand);
    return info->sorting->turns <= BOMB_TURNS ? bomb : DDZ_PASS;
}

// To a shuttle or four wilds, which the sorting knows nothing of.
static kb_move rare_answer(const mover_info *info) {
    kb_move move = info->s->any_kickers ? nonstandard_answer(info) : DDZ_PASS;
    return move ? move : smallest_bomb(info, info->hand);
}

// The whole hand as one legal move, or DDZ_PASS.
static kb_move going_out(const mover_info *info) {
    // A sorting misses such a move only where a trio or a four gives or takes kickers.
    if (info->sorting->turns > (ddz_at_least(info->hand, 3) ? 3 : 1) &&
        !(info->s->any_kickers && ddz_may_have_nonstandard(info->hand)))
        return DDZ_PASS;
    kb_move move = ddz_natural_move_of(info->s, info->hand, info->s->table);
    return ddz_is_allowed(info->s, move, info->s->table) ? move : DDZ_PASS;
}

kb_move kb_ddz_choose_plain(const ddz_state *s, const ddz_sorting *sorting, bool quick) {
    if (s->table && !ddz_may_beat(s, s->hand[s->turn], s->table))
        return DDZ_PASS;
    mover_info info = mover_info_of(s, sorting, quick);
    kb_move out = going_out(&info);
    if (out)
        return out;
    if (!s->table)
        return lead(&info);
    bool after_partner = ddz_same_side(s, s->turn, s->owner);
    if (ddz_is_shuttle(s->table) || s->table & DDZ_FOUR_WILDS)
        return after_partner ? DDZ_PASS : rare_answer(&info);
    if (info.fewest == 1 && ddz_same_shape(s->table, DDZ_MOVE(DDZ_SOLO, 0, 1)) &&
        (!after_partner || info.next == s->landlord))
        return block(&info);
    return after_partner ? follow_partner(&info) : follow_opponent(&info);
}
