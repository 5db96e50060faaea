// The critic's input, which has every hand open.
#include "games/doudizhu/features/inputs.h"
#include "games/doudizhu/features/packing.h"
#include "games/doudizhu/features/variants.h"

// 8 bits: how a hand can answer the move on the table.
KB_INLINE void pack_answers(kb_packer *out, const ddz_state *s, int seat,
                            const ddz_sorting *sorting, uint64_t rivals) {
    ddz_counts hand = s->hand[seat];
    kb_move table = s->table;
    bool wild = ddz_wilds(s, hand);
    int width = ddz_body_width(ddz_kind_of(table));
    ddz_ranks bodies = wild ? kb_ddz_wild_bodies(s, hand, table) : ddz_higher_bodies(hand, table);
    bool follows = bodies && (wild ? ddz_may_follow(s, hand, table) : ddz_can_follow(hand, table));
    bool whole = ddz_length_of(table) == 1 && (bodies & ddz_exactly(sorting->loose, width));
    for (int i = 0; i < sorting->chain_count; i++)
        whole = whole || ddz_beats(sorting->chains[i], ddz_body_of(table));
    ddz_ranks theirs = ddz_run_starts(rivals >> (width - 1) & DDZ_ALL_RANKS, ddz_length_of(table));
    kb_pack_level(out, follows ? kb_popcount(bodies) : 0, 3);
    kb_pack_flag(out, follows && whole);
    kb_pack_flag(out, follows && kb_highest(bodies) >= kb_highest(theirs | 1));
    kb_pack_flag(out, follows && ddz_cards_to_go(s, seat) <= ddz_shape_size(table));
    kb_pack_flag(out, wild ? kb_ddz_wild_bombs(s, hand, table) : ddz_bombs_over(hand, table));
    kb_pack_flag(out, !follows);
}

// Describes the state after the mover's move. `plans` has one for each seat.
static void describe_open(const ddz_state *s, int mover, kb_goal goal, const ddz_plan *plans,
                          kb_input *input) {
    bool bidding = ddz_in_bidding(s);
    uint64_t *words = input->words;
    uint64_t held[DDZ_SEATS] = {0};
    *input = (kb_input){.stack = bidding ? BIDDING_STACK : role_of(s, mover, mover)};
    for (int seat = 0; seat < s->seats; seat++)
        held[role_of(s, seat, mover)] = natural_levels(s, s->hand[seat]);
    for (int seat = 0; seat < s->seats; seat++) {
        int role = role_of(s, seat, mover);
        uint64_t rivals = role ? held[0] : held[1] | held[2];
        kb_packer outlook = pack_hand(&plans[seat], rivals);
        kb_pack_flag(&outlook, s->turn == seat);
        kb_pack_flag(&outlook, s->turn == seat && !s->table);
        if (s->table && s->owner != seat)
            pack_answers(&outlook, s, seat, &plans[seat].sorting, rivals);
        words[OPEN_HAND + role] = held[role];
        words[OPEN_SHAPE + role] = shape_of(&plans[seat]);
        words[OPEN_OUTLOOK + role] = outlook.word;
        words[OPEN_VARIANT_HANDS] |=
            kb_ddz_describe_variant_hand(s, seat, s->hand[seat], &plans[seat])
            << DDZ_VARIANT_HAND_BITS * role;
    }
    words[OPEN_TABLE] = pack_move(s->table).word;
    words[OPEN_SITUATION] = pack_situation(s, mover, goal).word;
    words[OPEN_KITTY] = bidding ? levels(s->kitty) : 0;
    words[OPEN_VARIANT] = kb_ddz_describe_variant(s, mover);
}

void kb_ddz_critic_inputs(const kb_position *position, const kb_move *moves, int count,
                          kb_input *inputs) {
    const ddz_state *s = ddz_of(&position->state);
    ddz_plan before[DDZ_SEATS], after[DDZ_SEATS];
    for (int seat = 0; seat < DDZ_SEATS; seat++)
        before[seat] = ddz_plan_of(s, seat, s->hand[seat]);
    for (int i = 0; i < count; i++) {
        ddz_state next = *s;
        ddz_apply((kb_state *)&next, moves[i]);
        memcpy(after, before, sizeof after);
        after[s->turn] = ddz_plan_after(s, before[s->turn], moves[i]);
        // The kitty, the wild rank and the handicap come at once.
        for (int seat = 0; next.landlord != s->landlord && seat < s->seats; seat++)
            after[seat] = ddz_plan_of(&next, seat, next.hand[seat]);
        describe_open(&next, s->turn, position->goal, after, &inputs[i]);
    }
}
