#include "games/durak/coach/defence_reasons.h"

#include "games/durak/coach/facts.h"

#define REAL_RISK 0.3F
#define CLEAR_GAP 0.1F // between two chances that are compared

static const kb_reason none;

static unsigned throwers_of(const durak_state *s) {
    unsigned throwers = 0;
    for (int seat = 0; s->room && seat < s->seats; seat++)
        throwers |= (unsigned)durak_is_thrower(s, seat) << seat;
    return throwers;
}

static bool holds_any(const void *wanted, uint64_t cards, int size) {
    (void)size;
    return cards & *(const uint64_t *)wanted;
}

// That a thrower holds one of the cards. The decision must have hands.
static float chance_of_throw(const kb_decision *d, uint64_t cards) {
    return kb_chance_of(d->hands, throwers_of(durak_of(d->state)), holds_any, &cards);
}

// The open cards that the mover cannot beat.
static uint64_t hopeless_in(const durak_state *s) {
    return s->open & ~durak_beaten_by(s->hand[s->turn], durak_trumps(s));
}

// Why `card` is better than the `cheap` one.
static kb_reason by_cheaper_cover(const kb_decision *d, uint64_t card, uint64_t cheap) {
    const durak_state *s = durak_of(d->state);
    uint64_t hand = s->hand[s->turn], theirs = 0;
    uint64_t fresh = ~durak_same_ranks(s->table);
    for (uint64_t seats = throwers_of(s); seats;)
        theirs |= kb_durak_may_hold(d, kb_pop_lowest(&seats));
    if (!(theirs & durak_same_ranks(card)) && theirs & durak_same_ranks(cheap) & fresh)
        return kb_reason_of("safe_rank", KB_TR("they have no card of this rank to throw in"));
    float risk = d->hands ? chance_of_throw(d, durak_same_ranks(card) & fresh) : 0;
    float other = d->hands ? chance_of_throw(d, durak_same_ranks(cheap) & fresh) : 0;
    if (other >= risk + CLEAR_GAP) {
        kb_reason reason = kb_durak_about(
            cheap, "safer_rank",
            KB_TR("%s would more likely let them throw in: a chance of %s, against %s for this"));
        return kb_with_chance(kb_with_chance(reason, other), risk);
    }
    uint64_t set = durak_paired(s, hand) & durak_same_ranks(cheap);
    if (set & cheap && !(set & card))
        return kb_durak_about(set, "keeps_set", KB_TR("you keep %s to play together"));
    uint64_t mates = hand & durak_same_ranks(card) & ~card;
    if (mates && s->room && !(hand & durak_same_ranks(cheap) & ~cheap))
        return kb_durak_about(
            mates, "holds_rank",
            KB_TR("you also hold %s, so they have fewer of this rank to throw in"));
    return none;
}

static kb_reason reason_for_cover(const kb_decision *d, kb_move move) {
    const durak_state *s = durak_of(d->state);
    int target = durak_move_target(move);
    uint64_t card = durak_move_cards(move), kept_out = 0;
    uint64_t covers = s->hand[s->turn] & durak_beaters(target, s->trump);
    uint64_t cheap = kb_bit(durak_cheapest(covers, s->trump));
    // Only a cheaper cover needs ruling out.
    uint64_t plain = ~durak_trumps(s), lower = card - 1;
    for (uint64_t rest = covers & (card & plain ? lower & plain : lower | plain); rest;)
        kept_out |= kb_durak_invited_by(d, durak_cover_move(target, kb_pop_lowest(&rest)));
    if (kept_out && !kb_durak_invited_by(d, move) && kb_durak_picked_up(d, kept_out))
        return kb_durak_about(
            kept_out, "keeps_out",
            KB_TR("they picked up %s earlier, and this keeps that rank off the table"));
    if (s->room && card & durak_same_ranks(s->table))
        return kb_reason_of("no_new_rank", KB_TR("this gives them no new rank to throw in"));
    if (covers == card)
        return kb_durak_about(kb_bit(target), "only_cover",
                              KB_TR("nothing else of yours beats %s"));
    if (card == cheap)
        return kb_durak_about(kb_bit(target), "cheapest",
                              KB_TR("this is your cheapest card that beats %s"));
    return by_cheaper_cover(d, card, cheap);
}

// What the trumps among the cheapest covers say for taking.
static kb_reason by_trumps_saved(const durak_state *s, uint64_t used) {
    uint64_t trumps = durak_trumps(s), hand = s->hand[s->turn];
    uint64_t costly = s->open & ~durak_under(hand);
    if (s->open & trumps)
        return kb_durak_about_both(s->open & trumps, used & trumps, "gains_trump",
                                   KB_TR("you gain the trump %s, and keep %s"));
    if (costly)
        return kb_durak_about(costly, "saves_trump", KB_TR("beating %s would cost you a trump"));
    return kb_durak_about(s->open, "saves_trump_on_all",
                          KB_TR("beating all of %s would cost you a trump"));
}

static kb_reason reason_for_take(const kb_decision *d) {
    const durak_state *s = durak_of(d->state);
    uint64_t hand = s->hand[s->turn], trumps = durak_trumps(s);
    uint64_t used = kb_durak_covers(s, hand, s->open), left = hand & ~used;
    if (hopeless_in(s))
        return kb_durak_about(hopeless_in(s), "cannot_cover", KB_TR("you cannot beat %s"));
    if (!used)
        return kb_durak_about(s->open, "cannot_cover_all", KB_TR("you cannot beat all of %s"));
    if (used & trumps)
        return by_trumps_saved(s, used);
    if (s->table & trumps)
        return kb_durak_about(s->table & trumps, "takes_trump", KB_TR("you pick up the trump %s"));
    uint64_t awkward = durak_same_ranks(s->table | used) & ~durak_under(left) & ~trumps;
    float risk = d->hands ? chance_of_throw(d, awkward) : 0;
    if (risk >= REAL_RISK)
        return kb_with_chance(
            kb_durak_about(used, "more_to_come",
                           KB_TR("after %s, the chance that they can throw in what you cannot beat "
                                 "without a trump is %s")),
            risk);
    uint64_t mates = hand & durak_same_ranks(s->table) & ~trumps;
    if (mates)
        return kb_durak_about_both(s->table & durak_same_ranks(mates), mates, "makes_set",
                                   KB_TR("you pick up %s to play together with %s"));
    if (durak_rank(kb_highest(used)) >= DURAK_QUEEN)
        return kb_durak_about(used, "saves_high", KB_TR("a cover would cost you %s"));
    return none;
}

static kb_reason reason_for_transfer(const kb_decision *d, kb_move move) {
    const durak_state *s = durak_of(d->state);
    uint64_t used = kb_durak_covers(s, s->hand[s->turn], s->open);
    kb_beaten odds;
    if (!(durak_move_cards(move) & durak_trumps(s)))
        return kb_reason_of("passes_on", KB_TR("this passes the attack on, and costs no trump"));
    if (!used)
        return kb_reason_of("saves_taking",
                            KB_TR("you cannot beat off this attack, so pass it on"));
    if (used & durak_trumps(s))
        return kb_reason_of("trump_either_way",
                            KB_TR("a cover would cost a trump too, and this makes them defend"));
    if (!d->hands || !kb_durak_beaten(d->state, d->hands, move, &odds) || odds.chance > 0.5F)
        return none;
    return kb_with_chance(
        kb_reason_of("hard_to_beat", KB_TR("the chance that they can beat this is only %s")),
        odds.chance);
}

kb_reason kb_durak_reason_to_defend(const kb_decision *d, kb_move move) {
    switch (durak_move_kind(move)) {
    case DURAK_COVER:
        return reason_for_cover(d, move);
    case DURAK_TRANSFER:
        return reason_for_transfer(d, move);
    case DURAK_SHOW:
        return kb_reason_of("shows", KB_TR("this passes the attack on, and you keep the trump"));
    default:
        return reason_for_take(d);
    }
}
