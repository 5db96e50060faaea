// Dou Dizhu's coach, and its reasons against moves of cards.
#include "games/doudizhu/coach/odds.h"
#include "games/doudizhu/coach/pass_reasons.h"
#include "games/doudizhu/coach/plan.h"
#include "games/doudizhu/coach/play_reasons.h"
#include "games/doudizhu/coach/word_reasons.h"
#include "games/doudizhu/parts.h"

static kb_reason reason_for(const kb_decision *d, kb_move move) {
    const ddz_state *s = ddz_of(d->state);
    if (ddz_before_play(s) || move == DDZ_SHOW)
        return kb_ddz_reason_for_word(s, move);
    return move ? kb_ddz_reason_to_play(d, move) : kb_ddz_reason_to_pass(d);
}

static bool breaks_only_chain(ddz_counts hand, kb_move move) {
    ddz_ranks chain = kb_ddz_chain_ranks(hand);
    return chain && chain == ddz_run(ddz_lowest(chain), kb_popcount(chain)) &&
           ddz_length_of(move) < DDZ_CHAIN && !kb_ddz_chain_ranks(hand - ddz_cards_of(move));
}

// Whether the peasant of a duel may follow the landlord's move, and would win by it.
static bool risks_handicap(const kb_decision *d, kb_move move) {
    const ddz_state *s = ddz_of(d->state);
    int next = ddz_next(s, s->turn);
    return move && ddz_handicap_of(s, next) && ddz_cards_to_go(s, next) <= ddz_shape_size(move) &&
           ddz_cards_of(move) != s->hand[s->turn] && kb_ddz_answers_to(d, move).follow;
}

static kb_reason reason_against(const kb_decision *d, kb_move move, kb_move better) {
    const ddz_state *s = ddz_of(d->state);
    ddz_counts hand = s->hand[s->turn];
    if (ddz_before_play(s) || move == DDZ_SHOW || better == DDZ_SHOW)
        return kb_ddz_reason_against_word(s, move, better);
    if (better && risks_handicap(d, move) && !risks_handicap(d, better))
        return kb_reason_of("risks_handicap",
                            KB_TR("by beating this the peasant would reach his handicap"));
    if (kb_ddz_broken_bombs(hand, move) && !kb_ddz_broken_bombs(hand, better))
        return kb_ddz_about(kb_ddz_broken_bombs(hand, move), "breaks_bomb",
                            KB_TR("this breaks up %s"));
    if (!ddz_wilds(s, hand) && breaks_only_chain(hand, move) && !breaks_only_chain(hand, better))
        return kb_reason_of("breaks_chain", KB_TR("this breaks your only chain"));
    if (!better && ddz_partner_owns_table(s))
        return kb_reason_of("beats_partner", KB_TR("this beats your own partner"));
    if (ddz_is_solo(move) && !s->table && !ddz_is_solo(better) && kb_ddz_is_down_to(s, false, 1))
        return kb_reason_of("feeds_opponent", KB_TR("an opponent has one card left"));
    if (ddz_is_bomb(move) && !ddz_is_bomb(better))
        return kb_ddz_raises_stake(s, move)
                   ? kb_reason_of("spends_bomb", KB_TR("this spends a bomb and doubles the stake"))
                   : kb_reason_of("spends_capped_bomb", KB_TR("this spends a bomb"));
    if (ddz_wilds_in(s, move) > ddz_wilds_in(s, better))
        return kb_reason_of("spends_wild", KB_TR("this spends a wild that you could keep"));
    return (kb_reason){0};
}

static kb_counter_notes counter_notes(const kb_state *state) {
    const ddz_state *s = ddz_of(state);
    return (kb_counter_notes){.wilds = s->wild ? 1U << ddz_lowest(s->wild) : 0,
                              .aside = ddz_is_duel(s) ? kb_min(ddz_size(s->unseen), DDZ_ASIDE) : 0};
}

static void plan_of(const kb_state *state, int seat, kb_plan *plan) {
    kb_ddz_plan(ddz_of(state), seat, ddz_of(state)->hand[seat], plan);
}

const kb_coach kb_doudizhu_coach = {
    .reason_for = reason_for,
    .reason_against = reason_against,
    .counter_notes = counter_notes,
    .beaten = kb_ddz_beaten,
    .kicker_bits = ~(DDZ_SHAPE_BITS | DDZ_MOVE(0, 15, 0)),
    .face_bits = 4,
    .bomb_odds = kb_ddz_bomb_odds,
    .plan = plan_of,
    .stake_after = kb_ddz_stake_after,
};
