#include "games/durak/rules/rules.h"
#include "support/claims.h"

// Tries every way to cover the targets.
static bool can_cover(const durak_state *s, uint64_t hand, uint64_t targets) {
    if (!targets)
        return true;
    int target = kb_pop_lowest(&targets);
    for (uint64_t covers = hand & durak_beaters(target, s->trump); covers;)
        if (can_cover(s, hand ^ kb_bit(kb_pop_lowest(&covers)), targets))
            return true;
    return false;
}

bool is_beaten_in_durak(const kb_rules *rules, const kb_state *state, kb_move move, bool cheaply) {
    kb_state copy = *state;
    rules->apply(&copy, move);
    const durak_state *after = durak_of(&copy);
    uint64_t hand = after->hand[after->defender] & ~(cheaply ? durak_trumps(after) : 0);
    return can_cover(after, hand, after->open);
}

static uint64_t throwers_hold(const durak_state *s) {
    uint64_t held = 0;
    for (int seat = 0; s->room && seat < s->seats; seat++)
        held |= durak_is_thrower(s, seat) ? s->hand[seat] : 0;
    return held;
}

// The cards that legal moves of a kind play; of covers, only those on `targets`.
static uint64_t played_by(const claim *c, const kb_state *state, durak_kind kind,
                          uint64_t targets) {
    kb_move moves[KB_MAX_MOVES];
    uint64_t cards = 0;
    for (int i = c->rules->moves(state, moves); i-- > 0;)
        if (durak_move_kind(moves[i]) == kind &&
            (kind != DURAK_COVER || targets >> durak_move_target(moves[i]) & 1))
            cards |= durak_move_cards(moves[i]);
    return cards;
}

// Whether the cards have been on the table in this record and are now in other hands.
static bool were_picked_up(const claim *c, uint64_t cards) {
    const durak_state *s = durak_of(c->state);
    uint64_t played = 0, held = 0;
    for (int i = 0; i < c->record->count; i++)
        played |= durak_move_cards(c->record->moves[i]);
    for (int seat = 0; seat < s->seats; seat++)
        held |= seat == c->seat ? 0 : s->hand[seat];
    return !(cards & ~(played & held));
}

// Whether the mover's partners hold the cards, and have not said `done`.
static bool partners_hold(const claim *c, uint64_t cards) {
    const durak_state *s = durak_of(c->state);
    for (int seat = 0; s->teams && seat < s->seats; seat++)
        if (seat != c->seat && seat % 2 == c->seat % 2 && !((s->done | s->barred) >> seat & 1))
            cards &= ~s->hand[seat];
    return !cards;
}

static bool holds_of_attack(const claim *c) {
    const durak_state *s = durak_of(c->state);
    uint64_t named = named_cards(c, false), cards = durak_move_cards(c->move);
    uint64_t hand = s->hand[c->seat], trumps = durak_trumps(s);
    uint64_t covers = s->taking ? 0 : played_by(c, &c->after, DURAK_COVER, cards);
    KIND("partner_follows", partners_hold(c, named) && !(named & ~durak_same_ranks(cards)) &&
                                s->room > kb_popcount(cards));
    KIND("room_for_partner",
         partners_hold(c, named) && !(named & ~durak_same_ranks(s->table)) && !cards);
    KIND("unloads", s->taking && cards & ~trumps);
    KIND("unbeatable", !covers);
    KIND("draws_trump", !(cards & trumps) && !can_cover(s, covers & ~trumps, cards));
    KIND("follow_up", !(named & ~(hand & ~cards & durak_same_ranks(cards))));
    KIND("lowest", durak_rank(kb_lowest(hand & ~trumps)) == durak_rank(kb_lowest(cards)));
    KIND("keeps_trumps", !(played_by(c, c->state, DURAK_ATTACK, 0) & ~trumps));
    KIND("answered", !(named & ~(covers & ~trumps)) && can_cover(s, named, cards));
    KIND("answered_picked",
         can_cover(s, named & covers & ~trumps, cards) && were_picked_up(c, named));
    KIND("keeps_card", s->taking && named & played_by(c, c->state, DURAK_ATTACK, 0));
    KIND("spends_trump", cards & trumps);
    return false;
}

static bool holds_of_defence(const claim *c) {
    const durak_state *s = durak_of(c->state);
    uint64_t named = named_cards(c, false), cards = durak_move_cards(c->move), others = 0;
    uint64_t covers = played_by(c, c->state, DURAK_COVER, named), trumps = durak_trumps(s);
    uint64_t fresh = durak_same_ranks(cards) & ~durak_same_ranks(s->table);
    for (int seat = 0; seat < s->seats; seat++)
        others |= seat == c->seat ? 0 : s->hand[seat];
    KIND("keeps_out",
         were_picked_up(c, named) && !(named & durak_same_ranks(s->table | cards)) &&
             durak_same_ranks(named) & s->hand[c->seat] & durak_beaten_by(cards, trumps));
    KIND("no_new_rank", !fresh);
    KIND("only_cover", covers == cards);
    KIND("cheapest", cards == kb_bit(kb_lowest(covers & ~trumps ? covers & ~trumps : covers)));
    KIND("cannot_cover", !covers && !(named & ~s->open));
    KIND("saves_trump", covers && !(covers & ~trumps) && !(named & trumps));
    KIND("shows", durak_of(&c->after)->leader == c->seat &&
                      durak_of(&c->after)->hand[c->seat] == durak_of(c->state)->hand[c->seat]);
    KIND("passes_on", durak_of(&c->after)->defender != c->seat && !(cards & trumps));
    KIND("invites", s->room && !(named & ~(fresh & others)));
    KIND("invites_picked", s->room && !(named & ~fresh) && were_picked_up(c, named));
    KIND("spends_trump", cards & trumps);
    return false;
}

static bool holds_of_attack_too(const claim *c) {
    const durak_state *s = durak_of(c->state);
    uint64_t named = named_cards(c, false), second = named_cards(c, true);
    uint64_t cards = durak_move_cards(c->move), trumps = durak_trumps(s);
    uint64_t hand = s->hand[c->seat], left = hand & ~cards, theirs = s->hand[s->defender];
    uint64_t fitting = played_by(c, c->state, DURAK_ATTACK, 0) & ~trumps;
    uint64_t beaters = cards ? theirs & durak_beaters(kb_lowest(cards), s->trump) : 0;
    bool trump = cards & trumps && kb_popcount(cards) == 1 && !s->taking;
    KIND("too_many", kb_popcount(cards) > 1 && !can_cover(s, theirs, cards));
    KIND("forces_trump", trump);
    KIND("costs_trump", trump);
    KIND("costs_them", trump && kb_popcount(named) == 1 && !(beaters & ~named));
    KIND("lowest_trump", !(hand & ~trumps) && cards & hand & -hand);
    KIND("sheds_set", c->reason->number == kb_popcount(cards) && c->reason->number > 1);
    KIND("spare_in_suit", !(named & ~left) && !(cards & ~durak_under(named & -named)));
    KIND("races", !s->deck_count && named == left);
    KIND("wins_face_up", named == kb_bit(s->deck[0]) && c->seat == s->leader &&
                             kb_popcount(left) + s->deck_count == DURAK_HAND);
    KIND("may_draw_trump", !(cards & trumps));
    KIND("harder_to_beat", !(named & ~left) && kb_lowest(named) < kb_lowest(cards));
    KIND("draws_better", s->deck_count > 1 && kb_popcount(left) < DURAK_HAND);
    KIND("draws_worse", s->deck_count > 1 && kb_popcount(hand) <= DURAK_HAND && named & fitting);
    KIND("keeps_top", named == fitting && !(named & durak_under(theirs)));
    KIND("keeps_guard", named == fitting && !(named & durak_under(hand)));
    KIND("arms_them", s->taking && named == fitting && !(second & ~(hand & durak_under(named))));
    KIND("lets_shed", named == fitting && can_cover(s, second & theirs & ~trumps, named));
    KIND("may_let_shed", named == fitting && !s->taking);
    return holds_of_attack(c);
}

static bool holds_of_defence_too(const claim *c) {
    const durak_state *s = durak_of(c->state);
    uint64_t named = named_cards(c, false), second = named_cards(c, true);
    uint64_t cards = durak_move_cards(c->move), trumps = durak_trumps(s), hand = s->hand[c->seat];
    bool coverable = can_cover(s, hand, s->open), cheaply = can_cover(s, hand & ~trumps, s->open);
    bool takes = c->move == DURAK_TAKE_MOVE,
         spends = !(named & ~hand) && can_cover(s, named, s->open);
    KIND("safe_rank", s->room && !(throwers_hold(s) & durak_same_ranks(cards)));
    KIND("safer_rank", named & hand & durak_beaters(durak_move_target(c->move), s->trump));
    KIND("holds_rank", s->room && named == (hand & durak_same_ranks(cards) & ~cards));
    KIND("cannot_cover_all", takes && named == s->open && !coverable);
    KIND("gains_trump", takes && named == (s->open & trumps) && coverable &&
                            !(second & ~(hand & trumps)) && can_cover(s, second, named));
    KIND("saves_trump_on_all", named == s->open && coverable && !cheaply);
    KIND("takes_trump", takes && named == (s->table & trumps));
    KIND("more_to_come", takes && spends);
    KIND("saves_high", takes && spends && !can_cover(s, hand & durak_under(named), s->open));
    KIND("makes_set", takes && !(named & ~s->table) && !(second & ~hand) &&
                          durak_same_ranks(named) == durak_same_ranks(second));
    KIND("saves_taking", durak_passes_on(c->move) && !coverable);
    KIND("trump_either_way", durak_passes_on(c->move) && coverable && !cheaply);
    return holds_of_defence(c);
}

// Whether the mover keeps the cards, each with another of its rank.
static bool keeps_sets(const claim *c, uint64_t cards) {
    uint64_t left = durak_of(c->state)->hand[c->seat] & ~durak_move_cards(c->move);
    for (uint64_t rest = cards; rest;)
        if (kb_popcount(left & durak_same_ranks(kb_bit(kb_pop_lowest(&rest)))) < 2)
            return false;
    return !(cards & ~left);
}

bool holds_in_durak(const claim *c) {
    const durak_state *s = durak_of(c->state);
    if (c->reason->caveat && (!s->transfer || s->pair_count))
        return false;
    KIND("goes_out", !s->deck_count && durak_move_cards(c->move) == s->hand[c->seat]);
    KIND("hard_to_beat", !s->taking);
    KIND("keeps_set", keeps_sets(c, named_cards(c, false)));
    return s->defender == c->seat ? holds_of_defence_too(c) : holds_of_attack_too(c);
}

// Whether a thrower holds a plain card that fits once `used` have covered, and that takes a trump.
static bool has_awkward_throw(const durak_state *s, uint64_t used) {
    uint64_t plain = ~durak_trumps(s), left = s->hand[s->turn] & ~used & plain;
    for (uint64_t fit = throwers_hold(s) & durak_same_ranks(s->table | used) & plain; fit;)
        if (!can_cover(s, left, kb_bit(kb_pop_lowest(&fit))))
            return true;
    return false;
}

bool happens_in_durak(const claim *c, int which) {
    const durak_state *s = durak_of(c->state);
    uint64_t named = named_cards(c, false), cards = durak_move_cards(c->move);
    uint64_t subject = named && !which ? named : cards;
    int next = s->deck[kb_max(s->deck_count - 1, 0)], rank = durak_rank(kb_lowest(subject));
    bool trump = durak_suit(next) == s->trump;
    KIND("forces_trump", is_beaten_in_durak(c->rules, c->state, c->move, false));
    KIND("hard_to_beat", is_beaten_in_durak(c->rules, c->state, c->move, false));
    KIND("draws_better", trump || durak_rank(next) > rank);
    KIND("draws_worse", !trump && durak_rank(next) < rank);
    KIND("safer_rank", throwers_hold(s) & durak_same_ranks(subject) & ~durak_same_ranks(s->table));
    KIND("more_to_come", has_awkward_throw(s, named));
    return can_cover(s, s->hand[s->defender] & ~durak_trumps(s), subject);
}
