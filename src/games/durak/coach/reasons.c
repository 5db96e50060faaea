// Durak's coach, and its reasons against moves.
#include "games/durak/coach/attack_reasons.h"
#include "games/durak/coach/defence_reasons.h"
#include "games/durak/coach/facts.h"
#include "games/durak/parts.h"

static kb_reason reason_for(const kb_decision *d, kb_move move) {
    const durak_state *s = durak_of(d->state);
    uint64_t cards = durak_move_cards(move);
    if (!s->deck_count && cards == s->hand[s->turn] && durak_move_kind(move) != DURAK_COVER)
        return kb_reason_of("goes_out", KB_TR("this empties your hand, with nothing left to draw"));
    if (durak_move_kind(move) == DURAK_ATTACK)
        return kb_durak_reason_to_attack(d, cards);
    return move == DURAK_DONE_MOVE ? kb_durak_reason_to_stop(d)
                                   : kb_durak_reason_to_defend(d, move);
}

// Plain cards that the defender surely holds, and that beat the whole move.
static uint64_t answers_to(const kb_decision *d, kb_move move) {
    const durak_state *s = durak_of(d->state);
    if (durak_move_kind(move) != DURAK_ATTACK || s->taking)
        return 0;
    return kb_durak_covers(s, kb_durak_surely_holds(d, s->defender) & ~durak_trumps(s),
                           durak_move_cards(move));
}

static kb_reason reason_against(const kb_decision *d, kb_move move, kb_move better) {
    const durak_state *s = durak_of(d->state);
    uint64_t invited = kb_durak_invited_by(d, better) ? 0 : kb_durak_invited_by(d, move);
    uint64_t answers = answers_to(d, better) ? 0 : answers_to(d, move);
    uint64_t trumps = durak_move_cards(move) & durak_trumps(s);
    if (invited)
        return kb_durak_picked_up(d, invited)
                   ? kb_durak_about(
                         invited, "invites_picked",
                         KB_TR("they picked up %s earlier, and can now throw that rank in"))
                   : kb_durak_about(invited, "invites",
                                    KB_TR("they hold %s, and can now throw that rank in"));
    if (trumps && !(durak_move_cards(better) & durak_trumps(s)))
        return kb_reason_of("spends_trump", KB_TR("this spends a trump"));
    if (answers && durak_move_kind(better) == DURAK_ATTACK)
        return kb_durak_picked_up(d, answers)
                   ? kb_durak_about(
                         answers, "answered_picked",
                         KB_TR("they picked up %s earlier, and can cover without a trump"))
                   : kb_durak_about(answers, "answered",
                                    KB_TR("they hold %s, and can cover without a trump"));
    if (move == DURAK_DONE_MOVE && s->taking)
        return kb_durak_about(durak_move_cards(better), "keeps_card",
                              KB_TR("they are taking, and would have to take %s too"));
    return (kb_reason){0};
}

static kb_counter_notes counter_notes(const kb_state *state) {
    return (kb_counter_notes){.trumps = durak_trumps(durak_of(state))};
}

const kb_coach kb_durak_coach = {.reason_for = reason_for,
                                 .reason_against = reason_against,
                                 .counter_notes = counter_notes,
                                 .beaten = kb_durak_beaten,
                                 .face_bits = 1,
                                 .suits = DURAK_SUITS};
