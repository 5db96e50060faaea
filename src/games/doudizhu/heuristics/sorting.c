#include "games/doudizhu/heuristics/sorting.h"

#include <limits.h>

// A sorting's cost. One turn outweighs all the rest, which only breaks ties.
enum { TURN_COST = 256, BOMB_GAIN = 16 };

// The solos and pairs that no trio carries yet.
typedef struct {
    ddz_ranks solos, pairs;
} spare_cards;

KB_INLINE spare_cards spare_of(ddz_counts loose) {
    return (spare_cards){ddz_loose_solos(loose), ddz_exactly(loose, 2)};
}

KB_INLINE ddz_ranks lowest_few(ddz_ranks ranks, int count) {
    ddz_ranks rest = ranks;
    for (; count > 0; count--)
        rest &= rest - 1;
    return ranks - rest;
}

// Takes the kickers for a trio or a chain of trios out of `spare`, and returns their cards.
KB_INLINE ddz_counts take_kickers(spare_cards *spare, ddz_ranks body, unsigned bans) {
    int length = kb_popcount(body);
    ddz_ranks solos = spare->solos & ~body, pairs = spare->pairs;
    int solo_count = kb_popcount(solos), pair_count = kb_popcount(pairs);
    bool by_solos = !ddz_banned(bans, DDZ_TRIO_SOLO);
    if (!ddz_banned(bans, DDZ_TRIO_PAIR) && pair_count >= length &&
        (!by_solos || solo_count < length ||
         (length == 1 && (pairs & -pairs) < (solos & -solos)))) {
        solos = 0;
        pairs = lowest_few(pairs, length);
    } else {
        // Pairs make up for missing solos, two at a time.
        int split = kb_max(length - solo_count + 1, 0) / 2;
        if (!by_solos || split > pair_count || 2 * split > length)
            return 0;
        solos = lowest_few(solos, length - 2 * split);
        pairs = lowest_few(pairs, split);
    }
    spare->solos -= solos;
    spare->pairs -= pairs;
    return solos + 2 * pairs;
}

// Sets the number of turns, and returns the cost.
KB_INLINE int assess(ddz_sorting *sorting, unsigned bans) {
    spare_cards spare = spare_of(sorting->loose);
    ddz_ranks trios = ddz_exactly(sorting->loose, 3);
    int bombs = kb_popcount(ddz_bombs_over(sorting->loose, DDZ_PASS));
    for (int i = 0; i < sorting->chain_count; i++)
        if (ddz_kind_of(sorting->chains[i]) == DDZ_TRIO)
            take_kickers(&spare, ddz_body_ranks(sorting->chains[i]), bans);
    for (ddz_ranks rest = trios; rest; rest &= rest - 1)
        take_kickers(&spare, rest & -rest, bans);
    ddz_ranks alone = spare.solos | spare.pairs;
    sorting->turns = sorting->chain_count + bombs + kb_popcount(alone | trios);
    int low = kb_popcount(alone & ~ddz_above(DDZ_THREE + 3)) +
              kb_popcount(alone & ~ddz_above(DDZ_TEN)) + kb_popcount(alone & ~ddz_above(DDZ_KING));
    return TURN_COST * sorting->turns - BOMB_GAIN * bombs + low + kb_popcount(spare.solos);
}

typedef struct {
    ddz_sorting trial, best;
    int best_cost;
    unsigned bans;
} sorter;

// Tries the sorting as it is and with each further chain. So that no set of chains is tried in
// two orders, kinds only fall, and within `first_kind` chains start at one of `first_starts`.
static void try_chains(sorter *s, ddz_kind first_kind, ddz_ranks first_starts) {
    int cost = assess(&s->trial, s->bans);
    if (cost < s->best_cost) {
        s->best_cost = cost;
        s->best = s->trial;
    }
    ddz_counts loose = s->trial.loose;
    int index = s->trial.chain_count++;
    for (ddz_kind kind = first_kind; kind >= DDZ_SOLO; kind--, first_starts = DDZ_ALL_RANKS) {
        int width = ddz_body_width(kind), length = ddz_shortest_chain(kind);
        ddz_ranks starts = ddz_run_starts(ddz_at_least(loose, width), length) & first_starts;
        for (; starts; starts &= starts >> 4, length++)
            for (ddz_ranks rest = starts; rest;) {
                int rank = ddz_pop_lowest(&rest);
                s->trial.chains[index] = DDZ_MOVE(kind, rank, length);
                s->trial.loose = loose - ddz_run(rank, length) * (unsigned)width;
                try_chains(s, kind, ddz_above(rank) | ddz_one(rank));
            }
    }
    s->trial.chain_count = index;
}

ddz_sorting kb_ddz_sort(ddz_counts hand, unsigned bans) {
    sorter s = {.trial.loose = hand, .best_cost = INT_MAX, .bans = bans};
    try_chains(&s, DDZ_TRIO, DDZ_ALL_RANKS);
    return s.best;
}

static kb_move with_kickers(kb_move trio, spare_cards *spare, unsigned bans) {
    ddz_counts kickers = take_kickers(spare, ddz_body_ranks(trio), bans);
    if (!kickers)
        return trio;
    int length = ddz_length_of(trio);
    ddz_kind kind = ddz_size(kickers) == length ? DDZ_TRIO_SOLO : DDZ_TRIO_PAIR;
    return ddz_add_kickers(DDZ_MOVE(kind, ddz_rank_of(trio), length), kickers);
}

int kb_ddz_groups(const ddz_sorting *sorting, unsigned bans, kb_move *groups) {
    spare_cards spare = spare_of(sorting->loose);
    int count = 0;
    for (; count < sorting->chain_count; count++) {
        kb_move chain = sorting->chains[count];
        groups[count] = ddz_kind_of(chain) == DDZ_TRIO ? with_kickers(chain, &spare, bans) : chain;
    }
    for (ddz_ranks trios = ddz_exactly(sorting->loose, 3); trios;)
        groups[count++] = with_kickers(DDZ_MOVE(DDZ_TRIO, ddz_pop_lowest(&trios), 1), &spare, bans);
    while (spare.pairs)
        groups[count++] = DDZ_MOVE(DDZ_PAIR, ddz_pop_lowest(&spare.pairs), 1);
    while (spare.solos)
        groups[count++] = DDZ_MOVE(DDZ_SOLO, ddz_pop_lowest(&spare.solos), 1);
    for (ddz_ranks bombs = ddz_bombs_over(sorting->loose, DDZ_PASS); bombs;)
        groups[count++] = ddz_bomb_at(ddz_pop_lowest(&bombs));
    return count;
}

void kb_ddz_sorting_remove(ddz_sorting *sorting, kb_move move, unsigned bans) {
    ddz_counts cards = ddz_cards_of(move);
    for (int i = 0; i < sorting->chain_count && !ddz_holds(sorting->loose, cards); i++)
        if (sorting->chains[i] == ddz_body_of(move)) {
            sorting->loose += ddz_cards_of(sorting->chains[i]);
            sorting->chains[i] = sorting->chains[--sorting->chain_count];
        }
    if (ddz_holds(sorting->loose, cards)) {
        sorting->loose -= cards;
        assess(sorting, bans);
        return;
    }
    ddz_counts hand = sorting->loose;
    for (int i = 0; i < sorting->chain_count; i++)
        hand += ddz_cards_of(sorting->chains[i]);
    *sorting = kb_ddz_sort(hand - cards, bans);
}
