#include "games/doudizhu/features/variants.h"

#include "games/doudizhu/features/packing.h"
#include "games/doudizhu/rules/points.h"

// 12 bits.
static void pack_factors(kb_packer *out, const ddz_state *s, int mover) {
    uint64_t bits = 0;
    for (int seat = 0; seat < s->seats; seat++)
        bits |= (uint64_t)(s->factor[seat] | !!s->shown[seat] << 3) << 4 * role_of(s, seat, mover);
    kb_pack_bits(out, bits, 4 * DDZ_SEATS);
}

// How many of the next three doublings the cap would cut short.
static int doublings_capped(const ddz_state *s, int mover) {
    if (!s->cap)
        return 0;
    int stake = ddz_shared_stake(s);
    if (!ddz_in_bidding(s))
        stake = ddz_peasant_stake(s, mover == s->landlord ? ddz_next(s, mover) : mover, stake);
    return (2 * stake > s->cap) + (4 * stake > s->cap) + (8 * stake > s->cap);
}

// 19 bits.
static void pack_wilds(kb_packer *out, const ddz_state *s, int mover) {
    ddz_counts known = s->known[0] + s->known[1] + s->known[2] - s->known[mover];
    kb_pack_choice(out, s->wild ? ddz_lowest(s->wild) : -1, DDZ_TWO + 1);
    kb_pack_level(out, ddz_size(ddz_wilds(s, ddz_outstanding(s, mover))), 4);
    kb_pack_level(out, ddz_size(ddz_wilds(s, known)), 2);
}

uint64_t kb_ddz_describe_variant(const ddz_state *s, int mover) {
    kb_packer out = {0};
    bool bidding = ddz_in_bidding(s);
    kb_pack_flag(&out, s->has_wild);
    kb_pack_flag(&out, s->clumped);
    kb_pack_flag(&out, ddz_is_duel(s));
    kb_pack_choice(&out, ddz_before_play(s) ? s->doubling - 1 : -1, 3);
    kb_pack_flag(&out, s->in_doubling);
    kb_pack_flag(&out, s->may_show && ddz_before_play(s));
    kb_pack_flag(&out, bidding && s->first_if_all_pass);
    kb_pack_flag(&out, bidding && s->bidding == DDZ_BIDDING_ONCE);
    kb_pack_level(&out, bidding && ddz_is_duel(s) ? s->stake - 1 : s->handicap, 5);
    kb_pack_level(&out, doublings_capped(s, mover), 3);
    kb_pack_flag(&out, s->table & DDZ_SOFT);
    kb_pack_flag(&out, s->table & DDZ_FOUR_WILDS);
    pack_factors(&out, s, mover);
    pack_wilds(&out, s, mover);
    return out.word;
}

uint64_t kb_ddz_describe_variant_hand(const ddz_state *s, int seat, ddz_counts hand,
                                      const ddz_plan *plan) {
    kb_packer out = {0};
    if (!s->wild && !s->handicap)
        return 0;
    int wilds = ddz_size(ddz_wilds(s, hand));
    ddz_counts naturals = ddz_naturals(s, hand);
    kb_pack_level(&out, wilds, 4);
    kb_pack_level(&out, wilds > 0 ? kb_popcount(ddz_exactly(naturals, 3)) : 0, 3);
    kb_pack_level(&out, wilds > 1 ? kb_popcount(ddz_exactly(naturals, 2)) : 0, 2);
    kb_pack_level(&out, ddz_size(plan->cards) + ddz_handicap_of(s, seat) - ddz_size(hand), 3);
    return out.word;
}

uint64_t kb_ddz_describe_variant_move(const ddz_state *s, kb_move move, const ddz_plan *after) {
    ddz_counts cards = ddz_cards_of(move);
    kb_packer out = {kb_ddz_describe_variant_hand(s, s->turn, s->hand[s->turn] - cards, after),
                     DDZ_VARIANT_HAND_BITS};
    kb_pack_level(&out, ddz_size(ddz_wilds(s, cards)), 4);
    kb_pack_flag(&out, move & DDZ_SOFT);
    kb_pack_flag(&out, move & DDZ_FOUR_WILDS);
    kb_pack_flag(&out, ddz_is_shuttle(move));
    kb_pack_flag(&out, move == DDZ_SHOW);
    // By role, since the same cards call for different factors.
    int role = role_of(s, s->turn, s->turn);
    kb_pack_choice(&out, ddz_kind_of(move) == DDZ_DOUBLE ? role : -1, DDZ_SEATS);
    kb_pack_choice(&out, move == DDZ_SUPER_MOVE ? role : -1, DDZ_SEATS);
    kb_pack_choice(&out, s->in_doubling && !move ? role : -1, DDZ_SEATS);
    return out.word;
}
