// The start and the end of a game, and the rare moves. The others are inline, in rules.h.
#include "games/durak/rules/rules.h"

static void copy_options(const kb_options *options, durak_state *s) {
    const durak_options *own = durak_options_of(options);
    s->seats = (uint8_t)options->seats;
    s->all_open = options->open;
    s->pack_size = (uint8_t)durak_pack_size(options);
    s->limit = (uint8_t)(own->simple ? 1 : own->limit);
    s->first_limit = (uint8_t)kb_min(own->first_limit, s->limit);
    s->transfer = (uint8_t)own->transfer;
    s->throwing = (uint8_t)own->throwing;
    s->free_order = own->free_order;
    s->teams = own->teams;
    s->show = own->show;
    s->draws = own->draws;
    s->simple = own->simple;
    s->can_cycle = own->transfer != DURAK_TRANSFER_OFF || options->seats > 2;
}

static void place_cards(const kb_deal *deal, durak_state *s) {
    for (int slot = deal->size - 1; slot >= 0; slot--) {
        uint64_t card = kb_bit(deal->face[slot]);
        bool shown = deal->shown >> slot & 1;
        int place = deal->place[slot];
        if (place < KB_MAX_SEATS) {
            s->hand[place] |= card;
            s->known |= shown ? card : 0;
        } else if (place == KB_IN_DECK) {
            s->trump_named = s->deck_count ? s->trump_named : shown;
            s->deck[s->deck_count++] = deal->face[slot];
        } else if (place == KB_IN_SIGHT) {
            s->discard |= card;
        } else {
            s->lost |= card;
        }
    }
}

static void lay_table(const durak_facts *facts, durak_state *s) {
    s->table = s->open = facts->open;
    for (int i = 0; i < facts->pair_count; i++) {
        durak_add_pair(s, facts->pairs[i]);
        s->table |= kb_bit(facts->pairs[i].attack) | kb_bit(facts->pairs[i].cover);
    }
    s->discard &= ~s->table;
    s->taking = facts->taking;
    s->shown = facts->shown;
    s->done = facts->done;
}

// A record does not count bouts. It is the first if every card may be where the deal put it.
static bool is_first_bout(const durak_state *s) {
    if (s->discard | s->lost || s->deck_count != s->pack_size - DURAK_HAND * s->seats)
        return false;
    for (int seat = 0; seat < s->seats; seat++)
        if (kb_popcount(s->hand[seat]) > DURAK_HAND)
            return false;
    return kb_popcount(s->hand[s->defender]) + s->pair_count == DURAK_HAND;
}

// A leader who has laid his last card is in until the bout ends. But with teams, a seat without
// cards is taken to be out if a partner is left to play its turn.
static unsigned seats_in(const durak_state *s, int lead_seat) {
    unsigned holders = durak_holders(s);
    if (s->teams && (!s->table || holders & durak_side(s, lead_seat)))
        return holders;
    return holders | 1U << lead_seat;
}

void kb_durak_begin(const kb_setup *setup, kb_state *state) {
    const durak_facts *facts = durak_facts_of(setup);
    durak_state *s = (durak_state *)state;
    memset(s, 0, sizeof *s);
    copy_options(&setup->options, s);
    place_cards(&setup->deal, s);
    lay_table(facts, s);
    s->trump = facts->trump;
    s->trump_drawer = KB_NOBODY;
    s->in = (uint8_t)((1U << s->seats) - 1);
    if (!s->deck_count)
        durak_keep_in(s, seats_in(s, facts->leader));
    durak_set_leader(s, facts->leader);
    int reached = kb_popcount(s->hand[s->defender]) + s->pair_count;
    s->room = (uint8_t)(kb_min(durak_limit(s), reached) - s->pair_count - kb_popcount(s->open));
    s->first_bout = is_first_bout(s);
    s->turn = (int8_t)(durak_has_rivals(s, s->in) ? facts->turn : KB_NOBODY);
}

// Settles who plays the lead and the defence with teams, and who may not throw in.
void kb_durak_restrict_bout(durak_state *s) {
    unsigned allowed = ~0U;
    if (s->teams) {
        s->leader = (uint8_t)durak_stand_in(s, s->lead_seat);
        s->defender = (uint8_t)durak_stand_in(s, s->lead_seat + 1);
        allowed = durak_side(s, s->leader);
    }
    if (s->throwing == DURAK_THROW_NEIGHBOURS)
        allowed = 1U << s->leader | 1U << durak_next_defender(s);
    else if (s->throwing == DURAK_THROW_LEADER)
        allowed = 1U << s->leader;
    s->barred = (uint8_t)~allowed;
}

// The last bout is still on the table, and `holders` hold cards after it.
int kb_durak_end_game(durak_state *s, unsigned holders) {
    if (holders)
        durak_keep_in(s, holders);
    else if (!s->draws)
        durak_keep_in(s, 1U << s->defender);
    if (s->taking && durak_score(s, s->defender) == 0)
        s->epaulettes = (uint8_t)kb_popcount(durak_attacks(s) & durak_rank_cards(DURAK_SIX));
    durak_clear_table(s);
    return KB_NOBODY;
}

static int show_trump(durak_state *s, int face) {
    durak_note_trumps(s, kb_bit(face));
    s->known |= kb_bit(face);
    s->shown = true;
    return durak_transfer(s, 0);
}

// `show`, and all that carries a seat.
int kb_durak_apply_rare(durak_state *s, kb_move move) {
    durak_kind kind = durak_move_kind(move);
    int seat = kb_seat_in(move);
    if (seat == KB_NOBODY)
        return show_trump(s, durak_move_target(move));
    s->turn = (int8_t)seat;
    s->offered = kind == DURAK_OFFER_TURN;
    if (kind == DURAK_ATTACK)
        return durak_attack(s, durak_move_cards(move));
    return kind == DURAK_DONE ? durak_done(s) : s->turn;
}
