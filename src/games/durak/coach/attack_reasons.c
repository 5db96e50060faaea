#include "games/durak/coach/attack_reasons.h"

#include "games/durak/coach/facts.h"
#include <math.h>

#define UNLIKELY 0.4F
#define LIKELY 0.6F
#define CLEAR_GAP 0.1F // between two chances that are compared
#define FEW_CARDS 4    // no more are named as all that is left

static const kb_reason none;

// The plain cards of these ranks that the mover's partners surely hold, and may throw in.
static uint64_t partners_hold(const kb_decision *d, uint64_t ranks) {
    const durak_state *s = durak_of(d->state);
    uint64_t held = 0;
    for (uint64_t partners = durak_side(s, s->turn) & ~kb_bit(s->turn) & ~s->done; partners;) {
        int seat = kb_pop_lowest(&partners);
        held |= durak_is_thrower(s, seat) ? kb_durak_surely_holds(d, seat) : 0;
    }
    return held & ranks & ~durak_trumps(s);
}

// The cards that beat any of these.
static uint64_t beaters_of(const durak_state *s, uint64_t cards) {
    uint64_t beaters = 0;
    while (cards)
        beaters |= durak_beaters(kb_pop_lowest(&cards), s->trump);
    return beaters;
}

static bool may_pass_on(const kb_decision *d, uint64_t cards) {
    const durak_state *s = durak_of(d->state);
    return durak_transfers_allowed(s) && !s->pair_count && !s->taking &&
           kb_durak_may_hold(d, s->defender) & durak_same_ranks(cards);
}

// NAN where only certain reasons are wanted, so that every comparison fails.
static kb_beaten odds_of(const kb_decision *d, uint64_t cards) {
    kb_beaten beaten = {NAN, NAN};
    if (d->hands && !durak_of(d->state)->open)
        kb_durak_beaten(d->state, d->hands, durak_move(DURAK_ATTACK, cards), &beaten);
    return beaten;
}

// The chance that the deck's next card is one of `cards`, if the mover would draw in place of a
// card that he plays; else NAN.
static float chance_to_draw(const kb_decision *d, uint64_t cards) {
    const durak_state *s = durak_of(d->state);
    int before = s->turn == s->leader ? 0 : durak_limit(s), found = 0, all = 0;
    if (!d->hands || s->deck_count <= before + 1 || kb_popcount(s->hand[s->turn]) > DURAK_HAND ||
        s->simple || d->exact)
        return NAN;
    for (int deal = 0; deal < d->hands->count; deal++) {
        uint64_t deck = durak_unseen(s, s->turn);
        for (int seat = 0; seat < s->seats; seat++)
            deck &= ~d->hands->hands[deal][seat];
        found += kb_popcount(deck & cards);
        all += kb_popcount(deck);
    }
    return kb_with_doubt((float)found / (float)all);
}

// The plain cards of a lower rank.
static uint64_t weaker_than(const durak_state *s, int face) {
    return (kb_bit(durak_face(durak_rank(face), 0)) - 1) & ~durak_trumps(s);
}

// Whether these cards, and no fewer, make the leader draw the last of the deck.
static bool wins_face_up(const kb_decision *d, uint64_t cards) {
    const durak_state *s = durak_of(d->state);
    int draws = DURAK_HAND - kb_popcount(s->hand[s->turn] & ~cards);
    return durak_face_up(s) && s->turn == s->leader && draws == s->deck_count && !s->simple &&
           (s->table || kb_popcount(cards) > 1) && !may_pass_on(d, cards);
}

static kb_reason by_trump(const kb_decision *d, uint64_t card, uint64_t beaters) {
    const durak_state *s = durak_of(d->state);
    uint64_t hand = s->hand[s->turn];
    if (!s->table && !(hand & ~durak_trumps(s)) && card >> kb_lowest(hand) & 1)
        return kb_reason_of("lowest_trump", KB_TR("you hold only trumps, and none lower"));
    float chance = odds_of(d, card).chance;
    if (chance < 1)
        return kb_with_chance(
            kb_reason_of("forces_trump", KB_TR("they must take or spend a higher trump; the chance "
                                               "that they hold one is %s")),
            chance);
    if (kb_popcount(beaters) == 1)
        return kb_durak_about(beaters, "costs_them", KB_TR("they can beat this only with %s"));
    return kb_reason_of("costs_trump", KB_TR("they must take, or spend a higher trump"));
}

static kb_reason by_sure_answers(const kb_decision *d, uint64_t cards) {
    const durak_state *s = durak_of(d->state);
    uint64_t theirs = kb_durak_may_hold(d, s->defender), beaters = beaters_of(s, cards) & theirs;
    uint64_t trumps = durak_trumps(s);
    if (!beaters)
        return kb_reason_of("unbeatable", KB_TR("they cannot hold a card that beats this"));
    if (!kb_durak_covers(s, theirs, cards))
        return kb_reason_of("too_many", KB_TR("they cannot beat all of these"));
    if (cards & trumps)
        return cards & ~trumps ? none : by_trump(d, cards, beaters);
    if (!kb_durak_covers(s, theirs & ~trumps, cards))
        return kb_reason_of("draws_trump", KB_TR("they can beat this only with a trump"));
    return none;
}

static kb_reason by_likely_answers(const kb_decision *d, uint64_t cards) {
    const durak_state *s = durak_of(d->state);
    kb_beaten odds = odds_of(d, cards);
    if (odds.chance <= UNLIKELY)
        return kb_with_chance(
            kb_reason_of("hard_to_beat", KB_TR("the chance that they can beat this is only %s")),
            odds.chance);
    if (cards & durak_trumps(s))
        return none;
    if (odds.cheaply <= UNLIKELY)
        return kb_with_chance(
            kb_reason_of("may_draw_trump",
                         KB_TR("the chance that they can beat this without a trump is only %s")),
            odds.cheaply);
    int lowest = durak_cheapest(s->table ? durak_throws(s) : s->hand[s->turn], s->trump);
    float easier = odds_of(d, kb_bit(lowest)).cheaply;
    if (!(easier >= odds.cheaply + CLEAR_GAP) || cards >> lowest & 1)
        return none;
    kb_reason reason = kb_durak_about(
        kb_bit(lowest), "harder_to_beat",
        KB_TR("they can more likely beat %s without a trump: a chance of %s, against %s for this"));
    return kb_with_chance(kb_with_chance(reason, easier), odds.cheaply);
}

static kb_reason by_what_follows(const kb_decision *d, uint64_t cards) {
    const durak_state *s = durak_of(d->state);
    uint64_t partners = partners_hold(d, durak_same_ranks(cards) & ~durak_same_ranks(s->table));
    uint64_t same_rank = s->hand[s->turn] & durak_same_ranks(cards) & ~cards & ~durak_trumps(s);
    if (s->room <= kb_popcount(cards))
        return none;
    if (partners)
        return kb_durak_about(partners, "partner_follows",
                              KB_TR("your partner holds %s to throw in next"));
    if (same_rank && !(cards & durak_trumps(s)))
        return kb_durak_about(same_rank, "follow_up", KB_TR("you keep %s to throw in next"));
    return none;
}

// Why a lead is not the lowest card.
static kb_reason by_what_is_kept(const durak_state *s, uint64_t cards) {
    uint64_t hand = s->hand[s->turn], lower = hand & weaker_than(s, kb_lowest(cards));
    uint64_t higher = hand & beaters_of(s, cards) & ~durak_trumps(s);
    if (kb_popcount(cards) > 1)
        return kb_with_number(
            kb_reason_of("sheds_set", KB_TR("this sheds %s cards at once, and each needs a cover")),
            kb_popcount(cards));
    if (lower && !(lower & ~durak_paired(s, hand)) && !(cards & durak_trumps(s)))
        return kb_durak_about(lower, "keeps_set", KB_TR("you keep %s to play together"));
    if (higher)
        return kb_durak_about(higher, "spare_in_suit",
                              KB_TR("you can spare it, since you keep %s in that suit"));
    return none;
}

// Why a card is thrown in, rather than kept.
static kb_reason by_shedding(const kb_decision *d, uint64_t card) {
    const durak_state *s = durak_of(d->state);
    uint64_t left = s->hand[s->turn] & ~card;
    if (!s->deck_count && kb_popcount(left) <= FEW_CARDS)
        return kb_durak_about(left, "races",
                              KB_TR("the deck is empty, and this leaves you only %s"));
    if (card & durak_trumps(s))
        return none;
    uint64_t weaker = weaker_than(s, kb_lowest(card)) | (durak_same_ranks(card) & ~durak_trumps(s));
    float better = chance_to_draw(d, ~weaker);
    if (better > 1 - LIKELY)
        return kb_with_chance(
            kb_reason_of("draws_better",
                         KB_TR("you draw a card in its place; the chance of a better one is %s")),
            better);
    return s->taking ? none : by_what_is_kept(s, card);
}

kb_reason kb_durak_reason_to_attack(const kb_decision *d, uint64_t cards) {
    const durak_state *s = durak_of(d->state);
    if (wins_face_up(d, cards))
        return kb_durak_about(durak_face_up(s), "wins_face_up",
                              KB_TR("you will then draw the rest of the deck, with the trump %s"));
    if (s->taking)
        return cards & durak_trumps(s)
                   ? by_shedding(d, cards)
                   : kb_reason_of("unloads", KB_TR("they are taking, so they must take this too"));
    const char *caveat = may_pass_on(d, cards) ? KB_TR(", though they may pass it on") : NULL;
    kb_reason reason = by_sure_answers(d, cards);
    if (reason.kind) {
        reason.caveat = caveat;
        return reason;
    }
    reason = by_what_follows(d, cards);
    if (reason.kind)
        return reason;
    if (!(cards & durak_trumps(s)) && !(s->hand[s->turn] & weaker_than(s, kb_lowest(cards))))
        return kb_reason_of("lowest", KB_TR("trumps aside, you hold nothing lower"));
    reason = by_likely_answers(d, cards);
    reason.caveat = reason.kind ? caveat : NULL;
    return reason.kind ? reason : s->table ? by_shedding(d, cards) : by_what_is_kept(s, cards);
}

// What the plain cards that fit are worth in the hand.
static kb_reason by_worth(const kb_decision *d, uint64_t plain) {
    const durak_state *s = durak_of(d->state);
    uint64_t hand = s->hand[s->turn], gone = s->discard | s->table | hand | durak_trumps(s);
    int lowest = kb_lowest(plain);
    if (!(beaters_of(s, plain) & ~gone))
        return kb_durak_about(plain, "keeps_top",
                              KB_TR("you keep %s, which only a trump can beat"));
    float worse = chance_to_draw(d, weaker_than(s, lowest));
    if (worse > UNLIKELY)
        return kb_with_chance(
            kb_durak_about(
                kb_bit(lowest), "draws_worse",
                KB_TR("you would draw in place of %s; the chance of a worse card is %s")),
            worse);
    if (!(plain & ~durak_paired(s, hand)))
        return kb_durak_about(plain, "keeps_set", KB_TR("you keep %s to play together"));
    return none;
}

// What the defender would gain from the cards.
static kb_reason by_their_gain(const kb_decision *d, uint64_t plain) {
    const durak_state *s = durak_of(d->state);
    uint64_t hand = s->hand[s->turn], weak = hand & durak_under(plain) & ~plain;
    if (s->taking)
        return weak ? kb_durak_about_both(plain, weak, "arms_them",
                                          KB_TR("they would pick up %s, good against your %s"))
                    : none;
    if (kb_popcount(plain) > 1)
        return none;
    uint64_t cover = kb_durak_covers(s, kb_durak_surely_holds(d, s->defender), plain);
    if (cover & ~durak_trumps(s))
        return kb_durak_about_both(plain, cover, "lets_shed",
                                   KB_TR("throwing in %s would let them shed %s"));
    float chance = odds_of(d, plain).cheaply;
    if (chance >= LIKELY)
        return kb_with_chance(
            kb_durak_about(plain, "may_let_shed",
                           KB_TR("%s would probably let them shed a plain card: the chance is %s")),
            chance);
    return none;
}

kb_reason kb_durak_reason_to_stop(const kb_decision *d) {
    const durak_state *s = durak_of(d->state);
    uint64_t partners = partners_hold(d, durak_same_ranks(s->table));
    uint64_t plain = durak_throws(s) & ~durak_trumps(s);
    if (!plain)
        return kb_reason_of("keeps_trumps", KB_TR("you have only trumps to throw in"));
    // Under strict order, only the leader knows that no partner has been asked yet.
    if (partners && (s->free_order || s->turn == s->leader) && s->room <= kb_popcount(partners))
        return kb_durak_about(partners, "room_for_partner",
                              KB_TR("this leaves room for your partner, who holds %s"));
    kb_reason reason = by_worth(d, plain);
    reason = reason.kind ? reason : by_their_gain(d, plain);
    if (reason.kind || plain & durak_under(s->hand[s->turn]))
        return reason;
    return kb_durak_about(plain, "keeps_guard", KB_TR("you keep %s, your best cover in the suit"));
}
