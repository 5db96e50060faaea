// What the inputs of Dou Dizhu's policy and critic have in common. Seats go by role: the landlord,
// the peasant after him, the peasant before him; in the bidding, from the mover on. There is a
// stack for each role and one for the bidding.
#pragma once

#include "games/doudizhu/features/plan.h"
#include "interface/features.h"

#define BIDDING_STACK DDZ_SEATS

KB_INLINE int role_of(const ddz_state *s, int seat, int mover) {
    int first = ddz_in_bidding(s) ? mover : s->landlord;
    return seat >= first ? seat - first : seat + s->seats - first;
}

// Each count as a thermometer in its own four bits.
KB_INLINE uint64_t levels(ddz_counts cards) {
    return ddz_at_least(cards, 1) | ddz_at_least(cards, 2) << 1 | ddz_at_least(cards, 3) << 2 |
           ddz_at_least(cards, 4) << 3;
}

// The same without the wilds, which are counted apart.
KB_INLINE uint64_t natural_levels(const ddz_state *s, ddz_counts cards) {
    return levels(ddz_naturals(s, cards));
}

// For each rank, whether it is left as a solo, a pair or a trio, and whether a chain uses it.
KB_INLINE uint64_t shape_of(const ddz_plan *plan) {
    ddz_counts loose = plan->sorting.loose;
    return ddz_loose_solos(loose) | ddz_exactly(loose, 2) << 1 | ddz_exactly(loose, 3) << 2 |
           ddz_at_least(plan->cards - loose, 1) << 3;
}

// The ranks under the highest of `ranks`.
KB_INLINE ddz_ranks under_top(ddz_ranks ranks) {
    return kb_bit(kb_highest(ranks | 1)) - 1;
}

// How much of a sorted hand the rivals could follow. `held` is their `levels`.
KB_INLINE void pack_weakness(kb_packer *out, const ddz_sorting *sorting, uint64_t held) {
    ddz_counts loose = sorting->loose;
    ddz_ranks trios = ddz_exactly(loose, 3);
    int solos = kb_popcount(ddz_loose_solos(loose) & under_top(held & DDZ_ALL_RANKS));
    int pairs = kb_popcount(ddz_exactly(loose, 2) & under_top(held >> 1 & DDZ_ALL_RANKS));
    int others = kb_popcount(trios & under_top(held >> 2 & DDZ_ALL_RANKS));
    int kickers = kb_popcount(trios);
    for (int i = 0; i < sorting->chain_count; i++) {
        kb_move chain = sorting->chains[i];
        ddz_ranks ranks = held >> (ddz_kind_of(chain) - DDZ_SOLO) & DDZ_ALL_RANKS;
        others += !!(ddz_run_starts(ranks, ddz_length_of(chain)) & ddz_above(ddz_rank_of(chain)));
        kickers += ddz_kind_of(chain) == DDZ_TRIO ? ddz_length_of(chain) : 0;
    }
    kb_pack_level(out, kb_max(solos + pairs - kickers, 0) + others, 8);
    kb_pack_level(out, solos, 5);
}

// 42 bits.
KB_INLINE kb_packer pack_hand(const ddz_plan *plan, uint64_t rivals) {
    kb_packer out = {0};
    int size = ddz_size(plan->cards);
    kb_pack_level(&out, size, 8);
    kb_pack_level(&out, (size - 7) / 2, 6);
    kb_pack_level(&out, plan->sorting.turns, 12);
    kb_pack_level(&out, kb_popcount(ddz_bombs_over(plan->cards, DDZ_PASS)), 3);
    pack_weakness(&out, &plan->sorting, rivals);
    return out;
}

// 40 bits.
KB_INLINE kb_packer pack_move(kb_move move) {
    kb_packer out = {0};
    move = ddz_kind_of(move) < DDZ_DOUBLE ? move : DDZ_PASS; // see kb_ddz_describe_variant_move
    kb_pack_choice(&out, (int)ddz_kind_of(move), 13);
    kb_pack_choice(&out, ddz_length_of(move) - 2, 11);
    kb_pack_choice(&out, move ? ddz_rank_of(move) : -1, 16);
    return out;
}

// 40 bits: the rules in force, the stakes, and whose move lies on the table.
static inline kb_packer pack_situation(const ddz_state *s, int mover, kb_goal goal) {
    kb_packer out = {0};
    bool bidding = ddz_in_bidding(s);
    uint64_t bids = 0;
    for (int seat = 0; seat < s->seats; seat++) {
        int bid = ddz_calls_and_robs(s) ? 4 * !!s->bid[seat] : s->bid[seat];
        bids |= kb_bit(bid) >> 1 << 4 * role_of(s, seat, mover);
    }
    kb_pack_bits(&out, bids, 12);
    int method = s->bidding == DDZ_BIDDING_ONCE ? DDZ_BIDDING_ON : s->bidding;
    kb_pack_choice(&out, ddz_is_duel(s) ? DDZ_BIDDING_ROB : method, 3);
    kb_pack_choice(&out, bidding ? s->spoken : -1, 5);
    kb_pack_level(&out, bidding ? s->stake : 0, 4);
    kb_pack_bits(&out, s->bans, 4);
    kb_pack_choice(&out, s->owner == KB_NOBODY ? -1 : role_of(s, s->owner, mover), 3);
    kb_pack_choice(&out, bidding ? BIDDING_STACK : role_of(s, mover, mover), 4);
    kb_pack_flag(&out, goal == KB_GOAL_POINTS);
    kb_pack_flag(&out, s->seats == 2);
    kb_pack_flag(&out, !ddz_before_play(s) && !s->table);
    bool spring = s->spring && !bidding && goal == KB_GOAL_POINTS;
    kb_pack_flag(&out, spring && s->plays[s->landlord] <= 1);
    kb_pack_flag(&out, spring && s->plays[0] + s->plays[1] + s->plays[2] == s->plays[s->landlord]);
    return out;
}
