// The state at the start of a game. The moves are inline, in rules.h.
#include "games/durak/rules/rules.h"

static void copy_options(const kb_options *options, durak_state *s) {
    const durak_options *own = durak_options_of(options);
    s->seats = (uint8_t)options->seats;
    s->all_open = options->open;
    s->pack_size = (uint8_t)durak_pack_size(options);
    s->limit = (uint8_t)(own->simple ? 1 : own->limit);
    s->first_limit = (uint8_t)kb_min(own->first_limit, s->limit);
    s->transfer = (uint8_t)own->transfer;
    s->neighbours = own->neighbours;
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

void kb_durak_begin(const kb_setup *setup, kb_state *state) {
    const durak_facts *facts = durak_facts_of(setup);
    durak_state *s = (durak_state *)state;
    memset(s, 0, sizeof *s);
    copy_options(&setup->options, s);
    place_cards(&setup->deal, s);
    lay_table(facts, s);
    s->trump = facts->trump;
    s->trump_drawer = KB_NOBODY;
    s->in =
        (uint8_t)(s->deck_count ? (1U << s->seats) - 1 : durak_holders(s) | 1U << facts->leader);
    durak_set_leader(s, facts->leader);
    int reached = kb_popcount(s->hand[s->defender]) + s->pair_count;
    s->room = (uint8_t)(kb_min(durak_limit(s), reached) - s->pair_count - kb_popcount(s->open));
    s->first_bout = is_first_bout(s);
    s->turn = (int8_t)(kb_popcount(s->in) < 2 ? KB_NOBODY : facts->turn);
}
