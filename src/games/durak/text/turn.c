// Who leads and who moves in a record's position, and whether play can be there at all.
#include "games/durak/rules/rules.h"
#include "games/durak/text/text.h"
#include "interface/cardtext.h"

// A seat that the record gives, with its field; KB_NOBODY and NULL if it does not.
typedef struct {
    int seat;
    const kb_field *field;
} given;

static bool read_given(const kb_fields *fields, const char *key, int seats, given *out,
                       kb_error *error) {
    const kb_field *field = kb_field_find(fields, key);
    *out = (given){KB_NOBODY, field && *field->value ? field : NULL};
    return !out->field || kb_read_seat(field, seats, &out->seat, error);
}

static uint64_t unnamed_cards(const kb_setup *setup) {
    const kb_deal *deal = &setup->deal;
    return durak_pack(durak_pack_size(&setup->options)) &
           ~durak_cards_in(deal, kb_bit(deal->size) - 1);
}

// The position as led by `leader`, with placeholders for its `?`s. Only its counts and turns are
// right.
static durak_state placeholder_state(const kb_setup *setup, int leader) {
    kb_setup filled = *setup;
    uint64_t unnamed = unnamed_cards(setup);
    for (uint64_t slots = kb_deal_unseen(&setup->deal); slots;)
        filled.deal.face[kb_pop_lowest(&slots)] = (uint8_t)kb_pop_lowest(&unnamed);
    ((durak_facts *)filled.facts)->leader = (uint8_t)leader;
    kb_state state;
    kb_durak_begin(&filled, &state);
    return *durak_of(&state);
}

// The holder of the lowest trump, seat 1 if none is dealt, or KB_NOBODY if a `?` may change that.
static int first_leader(const kb_setup *setup) {
    const kb_deal *deal = &setup->deal;
    uint64_t trumps = durak_suit_cards(durak_facts_of(setup)->trump);
    int leader = 0, lowest = DURAK_FACES;
    unsigned hidden = 0;
    for (int seat = 0; seat < setup->options.seats; seat++) {
        uint64_t slots = kb_deal_slots(deal, seat), held = durak_cards_in(deal, slots) & trumps;
        hidden |= slots & kb_deal_unseen(deal) ? 1U << seat : 0;
        if (held && kb_lowest(held) < lowest) {
            lowest = kb_lowest(held);
            leader = seat;
        }
    }
    uint64_t unnamed = unnamed_cards(setup) & trumps;
    if (deal->narrow_faces && kb_popcount(unnamed) == 1)
        return leader; // that one is under the deck
    return unnamed && kb_lowest(unnamed) < lowest && hidden & ~(1U << leader) ? KB_NOBODY : leader;
}

static bool check_hands(const kb_fields *fields, const durak_state *s, kb_error *error) {
    for (int seat = 0; seat < s->seats; seat++) {
        if (!s->hand[seat] && s->deck_count) {
            kb_refuse(error, "between bouts no hand is empty while the deck has cards");
            return kb_at_field(error, kb_seat_field(fields, "hand", seat));
        }
    }
    if (durak_holders(s))
        return true;
    kb_refuse(error, "nobody holds a card");
    return kb_at_field(error, kb_seat_field(fields, "hand", 0));
}

static bool settle_lead(const kb_fields *fields, given turn, given leader, kb_setup *setup,
                        kb_error *error) {
    durak_state s = placeholder_state(setup, 0);
    unsigned holders = durak_holders(&s);
    if (!check_hands(fields, &s, error))
        return false;
    // With teams, the lead of a seat that is out falls to a partner.
    int lead_seat = leader.seat;
    if (leader.field && s.teams)
        leader.seat = durak_stand_in(&s, lead_seat);
    if (turn.field && leader.field && turn.seat != leader.seat) {
        kb_refuse(error, "with no cards on the table it is the leader's turn");
        return kb_at_field(error, turn.field);
    }
    given lead = turn.field ? turn : leader;
    bool over = !durak_has_rivals(&s, holders);
    if (!lead.field || over)
        lead.seat = s.first_bout ? first_leader(setup) : kb_lowest(holders);
    if (lead.seat == KB_NOBODY) {
        kb_refuse(error, "hidden cards decide who leads: add a line such as \"turn: 1\"");
        return kb_at_field(error, kb_seat_field(fields, "hand", s.seats - 1));
    }
    if (lead.field && !s.hand[lead.seat]) {
        kb_refuse(error, "seat %d has no cards and is out", lead.seat + 1);
        return kb_at_field(error, lead.field);
    }
    durak_facts *facts = (durak_facts *)setup->facts;
    facts->turn = (uint8_t)lead.seat;
    facts->leader = (uint8_t)(leader.field && !over ? lead_seat : lead.seat);
    return true;
}

// For a bout without `leader`: the thrower whose turn it is, or the player before the defender.
static int likely_leader(const kb_setup *setup, given turn) {
    if (!turn.field)
        return 0;
    durak_state s = placeholder_state(setup, turn.seat);
    if (!s.open || s.taking)
        return turn.seat;
    int leader = (turn.seat + s.seats - 1) % s.seats;
    while (!s.teams && kb_popcount(s.in) > 1 && !(s.in >> leader & 1))
        leader = (leader + s.seats - 1) % s.seats;
    return leader;
}

// Finds who must act next in a bout.
static bool find_mover(const durak_state *s, int *mover, kb_error *error) {
    int attacks = s->pair_count + kb_popcount(s->open);
    if (attacks > durak_limit(s))
        return kb_refuse(error, "too many cards: this bout has room for %d", durak_limit(s));
    if (s->turn == KB_NOBODY || kb_popcount(s->open) > kb_popcount(s->hand[s->defender]))
        return kb_refuse(error, "the defender holds too few cards for this bout");
    *mover = durak_awaits_cover(s) ? s->defender : durak_thrower_from(s, s->leader);
    if (*mover == KB_NOBODY || (s->simple && !s->deck_count && !s->hand[s->leader]))
        return kb_refuse(error, "this bout is over: give the position after it");
    return true;
}

// Only a thrower can have said `done`, and only after a cover or a take.
static bool check_done(const kb_fields *fields, const durak_state *s, kb_error *error) {
    for (uint64_t done = s->done; done;) {
        int seat = kb_pop_lowest(&done);
        if (!durak_is_thrower(s, seat) || !(s->pair_count || s->taking)) {
            kb_refuse(error, "seat %d cannot have said done here", seat + 1);
            return kb_at_field(error, kb_field_find(fields, "done"));
        }
    }
    return true;
}

// The throwers who are asked before `turn`, and so have said `done`.
static unsigned asked_before(const durak_state *s, int turn) {
    unsigned seats = 0;
    for (int seat = s->leader; turn != s->defender && seat != turn; seat = durak_next(s, seat))
        seats |= (unsigned)durak_is_thrower(s, seat) << seat;
    return seats;
}

static bool settle_bout(const kb_fields *fields, given turn, given leader, kb_setup *setup,
                        kb_error *error) {
    durak_state s =
        placeholder_state(setup, leader.field ? leader.seat : likely_leader(setup, turn));
    int mover;
    if (!check_done(fields, &s, error))
        return false;
    if (!find_mover(&s, &mover, error))
        return kb_at_field(error, kb_field_find(fields, "table"));
    if (turn.field && turn.seat != mover &&
        (mover == s.defender || !durak_is_thrower(&s, turn.seat) || s.done >> turn.seat & 1)) {
        kb_refuse(error, "seat %d cannot be the one to move here; seat %d can", turn.seat + 1,
                  mover + 1);
        return kb_at_field(error, turn.field);
    }
    durak_facts *facts = (durak_facts *)setup->facts;
    facts->leader = s.lead_seat;
    facts->turn = (uint8_t)(turn.field ? turn.seat : mover);
    facts->done |= (uint8_t)(s.free_order ? asked_before(&s, facts->turn) : 0);
    return true;
}

static bool read_done(const kb_fields *fields, kb_setup *setup, kb_error *error) {
    const kb_field *field = kb_field_find(fields, "done");
    durak_facts *facts = (durak_facts *)setup->facts;
    if (!field || !*field->value)
        return true;
    if (!durak_options_of(&setup->options)->free_order || !(facts->open || facts->pair_count)) {
        kb_refuse(error, "seats are listed as done only during a bout, and if all throw in at will "
                         "(needs order=free)");
        return kb_at_field(error, field);
    }
    for (const char *at = field->value; *at; at++) {
        if (*at >= '1' && *at < '1' + setup->options.seats) {
            facts->done |= (uint8_t)(1U << (*at - '1'));
        } else if (!strchr(" \t,[]", *at)) {
            kb_refuse(error, "list seats from 1 to %d, as in \"done: 1 3\"", setup->options.seats);
            return kb_at_field(error, field);
        }
    }
    return true;
}

bool kb_durak_read_turn(const kb_fields *fields, kb_setup *setup, kb_error *error) {
    const durak_facts *facts = durak_facts_of(setup);
    given turn, leader;
    if (!read_given(fields, "turn", setup->options.seats, &turn, error) ||
        !read_given(fields, "leader", setup->options.seats, &leader, error) ||
        !read_done(fields, setup, error))
        return false;
    return facts->open || facts->pair_count ? settle_bout(fields, turn, leader, setup, error)
                                            : settle_lead(fields, turn, leader, setup, error);
}
