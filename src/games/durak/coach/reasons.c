// Reasons for Durak moves.
#include "interface/coach.h"

#include "games/durak/parts.h"
#include "games/durak/rules/rules.h"

static kb_reason reason_about(uint64_t cards, const char *kind, const char *text) {
    kb_reason reason = kb_reason_of(kind, text);
    reason.count = durak_list(cards, reason.faces);
    return reason;
}

static uint64_t surely_holds(const kb_decision *d, int seat) {
    const durak_state *s = durak_of(d->state);
    return d->exact ? s->hand[seat] : s->hand[seat] & s->known;
}

static uint64_t may_hold(const kb_decision *d, int seat) {
    const durak_state *s = durak_of(d->state);
    uint64_t sure = surely_holds(d, seat);
    return sure == s->hand[seat] ? sure : sure | durak_unseen(s, s->turn);
}

// Whether everyone saw the cards go from the table into a hand. A trump may only have been shown.
static bool picked_up(const kb_decision *d, uint64_t cards) {
    const durak_state *s = durak_of(d->state);
    return !(cards & ~(d->played & s->known)) && !(s->show && cards & durak_trumps(s));
}

// The plain cards of these ranks that the mover's partners surely hold, and may throw in.
static uint64_t partners_hold(const kb_decision *d, uint64_t ranks) {
    const durak_state *s = durak_of(d->state);
    uint64_t held = 0;
    for (uint64_t partners = durak_side(s, s->turn) & ~kb_bit(s->turn) & ~s->done; partners;) {
        int seat = kb_pop_lowest(&partners);
        held |= durak_is_thrower(s, seat) ? surely_holds(d, seat) : 0;
    }
    return held & ranks & ~durak_trumps(s);
}

// The cards that beat an attack of one rank, or a part of it.
static uint64_t beaters_of(const durak_state *s, uint64_t cards) {
    uint64_t beaters = 0;
    while (cards)
        beaters |= durak_beaters(kb_pop_lowest(&cards), s->trump);
    return beaters;
}

// The cards that the throwers surely hold, and that a cover would let in.
static uint64_t invited_by(const kb_decision *d, kb_move move) {
    const durak_state *s = durak_of(d->state);
    uint64_t held = 0;
    if (durak_move_kind(move) != DURAK_COVER || !s->room)
        return 0;
    for (int seat = 0; seat < s->seats; seat++)
        held |= durak_is_thrower(s, seat) ? surely_holds(d, seat) : 0;
    return held & durak_same_ranks(durak_move_cards(move)) & ~durak_same_ranks(s->table);
}

static kb_reason reason_for_attack(const kb_decision *d, uint64_t cards) {
    const durak_state *s = durak_of(d->state);
    uint64_t hand = s->hand[s->turn], trumps = durak_trumps(s);
    uint64_t beaters = beaters_of(s, cards) & may_hold(d, s->defender);
    uint64_t same_rank = hand & durak_same_ranks(cards) & ~cards & ~trumps;
    if (s->taking)
        return kb_reason_of("unloads", KB_TR("they are taking, so they must take this too"));
    if (!beaters)
        return kb_reason_of("unbeatable", KB_TR("they cannot hold a card that beats this"));
    if (!(cards & trumps) && !(beaters & ~trumps))
        return kb_reason_of("draws_trump", KB_TR("they can beat this only with a trump"));
    uint64_t partners = partners_hold(d, durak_same_ranks(cards) & ~durak_same_ranks(s->table));
    if (partners && s->room > kb_popcount(cards))
        return reason_about(partners, "partner_follows",
                            KB_TR("your partner holds %s to throw in next"));
    if (same_rank && s->room > kb_popcount(cards))
        return reason_about(same_rank, "follow_up", KB_TR("you keep %s to throw in next"));
    if (!(cards & trumps) && durak_same_ranks(cards) >> durak_cheapest(hand, s->trump) & 1)
        return kb_reason_of("lowest", KB_TR("trumps aside, you hold nothing lower"));
    return (kb_reason){0};
}

static kb_reason reason_for_cover(const kb_decision *d, kb_move move) {
    const durak_state *s = durak_of(d->state);
    int target = durak_move_target(move);
    uint64_t card = durak_move_cards(move), kept_out = 0;
    uint64_t covers = s->hand[s->turn] & durak_beaters(target, s->trump);
    for (uint64_t rest = covers; rest;)
        kept_out |= invited_by(d, durak_cover_move(target, kb_pop_lowest(&rest)));
    if (kept_out && !invited_by(d, move) && picked_up(d, kept_out))
        return reason_about(
            kept_out, "keeps_out",
            KB_TR("they picked up %s earlier, and this keeps that rank off the table"));
    if (s->room && card & durak_same_ranks(s->table))
        return kb_reason_of("no_new_rank", KB_TR("this gives them no new rank to throw in"));
    if (covers == card)
        return reason_about(kb_bit(target), "only_cover", KB_TR("nothing else of yours beats %s"));
    if (card == kb_bit(durak_cheapest(covers, s->trump)))
        return reason_about(kb_bit(target), "cheapest",
                            KB_TR("this is your cheapest card that beats %s"));
    return (kb_reason){0};
}

static kb_reason reason_for_take(const durak_state *s) {
    uint64_t hand = s->hand[s->turn], hopeless = 0, costly = 0;
    for (uint64_t open = s->open; open;) {
        int target = kb_pop_lowest(&open);
        uint64_t covers = hand & durak_beaters(target, s->trump);
        hopeless |= covers ? 0 : kb_bit(target);
        costly |= covers & ~durak_trumps(s) ? 0 : kb_bit(target);
    }
    if (hopeless)
        return reason_about(hopeless, "cannot_cover", KB_TR("you cannot beat %s"));
    if (costly)
        return reason_about(costly, "saves_trump", KB_TR("beating %s would cost you a trump"));
    return (kb_reason){0};
}

static kb_reason reason_for_stopping(const kb_decision *d) {
    const durak_state *s = durak_of(d->state);
    uint64_t partners = partners_hold(d, durak_same_ranks(s->table));
    if (!(durak_throws(s) & ~durak_trumps(s)))
        return kb_reason_of("keeps_trumps", KB_TR("you have only trumps to throw in"));
    // Under strict order, only the leader knows that no partner has been asked yet.
    if (partners && (s->free_order || s->turn == s->leader) && s->room <= kb_popcount(partners))
        return reason_about(partners, "room_for_partner",
                            KB_TR("this leaves room for your partner, who holds %s"));
    return (kb_reason){0};
}

static kb_reason reason_for(const kb_decision *d, kb_move move) {
    const durak_state *s = durak_of(d->state);
    switch (durak_move_kind(move)) {
    case DURAK_ATTACK:
        return reason_for_attack(d, durak_move_cards(move));
    case DURAK_COVER:
        return reason_for_cover(d, move);
    case DURAK_TAKE:
        return reason_for_take(s);
    case DURAK_TRANSFER:
        return durak_move_cards(move) & durak_trumps(s)
                   ? (kb_reason){0}
                   : kb_reason_of("passes_on",
                                  KB_TR("this passes the attack on, and costs no trump"));
    case DURAK_SHOW:
        return kb_reason_of("shows", KB_TR("this passes the attack on, and you keep the trump"));
    default:
        return reason_for_stopping(d);
    }
}

// The cards that the defender surely holds, trumps aside, and that beat the move.
static uint64_t answers_to(const kb_decision *d, kb_move move) {
    const durak_state *s = durak_of(d->state);
    if (durak_move_kind(move) != DURAK_ATTACK || s->taking)
        return 0;
    return beaters_of(s, durak_move_cards(move)) & surely_holds(d, s->defender) & ~durak_trumps(s);
}

static kb_reason reason_against(const kb_decision *d, kb_move move, kb_move better) {
    const durak_state *s = durak_of(d->state);
    uint64_t invited = invited_by(d, better) ? 0 : invited_by(d, move);
    uint64_t answers = answers_to(d, better) ? 0 : answers_to(d, move);
    uint64_t trumps = durak_move_cards(move) & durak_trumps(s);
    if (invited)
        return picked_up(d, invited)
                   ? reason_about(
                         invited, "invites_picked",
                         KB_TR("they picked up %s earlier, and can now throw that rank in"))
                   : reason_about(invited, "invites",
                                  KB_TR("they hold %s, and can now throw that rank in"));
    if (trumps && !(durak_move_cards(better) & durak_trumps(s)))
        return kb_reason_of("spends_trump", KB_TR("this spends a trump"));
    if (answers && durak_move_kind(better) == DURAK_ATTACK)
        return picked_up(d, answers)
                   ? reason_about(answers, "answered_picked",
                                  KB_TR("they picked up %s earlier, and can cover without a trump"))
                   : reason_about(answers, "answered",
                                  KB_TR("they hold %s, and can cover without a trump"));
    if (move == DURAK_DONE_MOVE && s->taking)
        return reason_about(durak_move_cards(better), "keeps_card",
                            KB_TR("they are taking, and would have to take %s too"));
    return (kb_reason){0};
}

const kb_coach kb_durak_coach = {
    .reason_for = reason_for, .reason_against = reason_against, .suits = DURAK_SUITS};
