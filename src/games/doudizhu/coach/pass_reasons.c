#include "games/doudizhu/coach/pass_reasons.h"

#include "games/doudizhu/coach/facts.h"
#include "games/doudizhu/coach/odds.h"
#include "games/doudizhu/coach/plan.h"

#define LIKELY 0.5F

// The mover's answers, by what they cost.
typedef struct {
    ddz_counts bombs, broken_bombs; // that some answer plays whole, or takes cards from
    bool with_wild, without_wild;
    kb_move plain; // the lowest that costs neither a bomb nor a wild
    kb_move spare; // the lowest of those that saves a turn
} answers;

static bool is_lower(kb_move move, kb_move other) {
    return !other || ddz_rank_of(move) < ddz_rank_of(other);
}

static answers list_answers(const ddz_state *s) {
    ddz_counts hand = s->hand[s->turn];
    kb_move moves[KB_MAX_MOVES];
    answers found = {0};
    int turns = kb_ddz_turns_after(s, DDZ_PASS), count = ddz_legal_moves(s, hand, s->table, moves);
    for (const kb_move *move = moves; move < moves + count; move++) {
        if (!*move)
            continue;
        found.with_wild |= ddz_wilds_in(s, *move) > 0;
        if (ddz_wilds_in(s, *move))
            continue;
        found.without_wild = true;
        found.bombs |= ddz_is_bomb(*move) ? ddz_cards_of(*move) : 0;
        found.broken_bombs |= kb_ddz_broken_bombs(hand, *move);
        if (ddz_is_bomb(*move) || kb_ddz_broken_bombs(hand, *move))
            continue;
        found.plain = is_lower(*move, found.plain) ? *move : found.plain;
        if (is_lower(*move, found.spare) && kb_ddz_turns_after(s, *move) < turns)
            found.spare = *move;
    }
    return found;
}

static kb_reason by_dear_answers(const answers *found) {
    if (!found->without_wild)
        return kb_reason_of("saves_wild", KB_TR("any answer would spend a wild"));
    if (found->with_wild)
        return kb_reason_of("saves_wild_or_bomb",
                            KB_TR("any answer would cost you a wild or a bomb"));
    if (found->broken_bombs)
        return kb_ddz_about(found->bombs | found->broken_bombs, "saves_bomb",
                            KB_TR("any answer would spend or break up %s"));
    return kb_ddz_about(found->bombs, "keeps_bomb",
                        KB_TR("you can beat this only with %s, which you keep for later"));
}

static kb_reason by_partner(const kb_decision *d) {
    const ddz_state *s = ddz_of(d->state);
    int next = ddz_next(s, s->turn);
    bool follows = d->hands && ddz_same_side(s, next, s->turn);
    float chance = follows ? kb_ddz_chance_to_follow(s, d->hands, next, s->table) : 0;
    if (chance < LIKELY)
        return (kb_reason){0};
    return kb_with_chance(
        kb_reason_of("partner_may_beat",
                     KB_TR("your partner is next, and the chance that he can beat this is %s")),
        chance);
}

kb_reason kb_ddz_reason_to_pass(const kb_decision *d) {
    const ddz_state *s = ddz_of(d->state);
    if (ddz_partner_owns_table(s))
        return kb_reason_of("partner_leads", KB_TR("the move to beat is your partner's"));
    answers found = list_answers(s);
    if (!found.plain)
        return by_dear_answers(&found);
    if (ddz_rank_of(found.plain) >= DDZ_ACE)
        return kb_ddz_about(ddz_cards_of(found.plain), "saves_high",
                            KB_TR("your lowest answer is %s, which may win the lead later"));
    ddz_counts broken = kb_ddz_broken_group(s, found.plain);
    if (!found.spare && broken)
        return kb_ddz_about_both(ddz_cards_of(found.plain), broken, "keeps_groups",
                                 KB_TR("you have no spare cards for this: %s would break up %s"));
    if (found.spare && ddz_rank_of(found.spare) >= DDZ_KING)
        return kb_ddz_about(ddz_cards_of(found.spare), "saves_high_spare",
                            KB_TR("your lowest spare answer is %s, which may win the lead later"));
    kb_reason reason = by_partner(d);
    if (reason.kind || found.spare)
        return reason;
    return kb_ddz_about(ddz_cards_of(found.plain), "saves_no_turn",
                        KB_TR("after %s your hand would need as many turns as now, or more"));
}
