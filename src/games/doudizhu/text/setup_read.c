// The keys of a record to a starting position.
#include "games/doudizhu/text/terms.h"
#include "interface/cardtext.h"
#include <stdlib.h>

// The position so far.
typedef struct {
    const kb_fields *fields;
    kb_setup *setup;
    ddz_facts *facts;
    kb_error *error;
    int seats;
    const ddz_options *options;
    ddz_counts pack;
    ddz_pile hand[DDZ_SEATS], kitty, aside;
    ddz_counts known[DDZ_SEATS], played[DDZ_SEATS], discard;
    ddz_counts last[DDZ_SEATS]; // the cards of each seat's last move
    ddz_counts named;           // all that is named, but for the kitty of a landlord
    bool has_unseen; // a hand was typed with a `?`, though the kitty may have named it since
} reader;

static const kb_field *given(const reader *r, const char *key) {
    return ddz_filled(kb_field_find(r->fields, key));
}

#define refuse_at(r, field, ...)                                                                   \
    (kb_refuse((r)->error, __VA_ARGS__) || kb_at_field((r)->error, field))

static int pile_size(ddz_pile pile) {
    return ddz_size(pile.named) + pile.unseen;
}

// Leaves *seat as it is if the key is not given.
static bool read_seat(reader *r, const char *key, int *seat) {
    return !given(r, key) || kb_read_seat(given(r, key), r->seats, seat, r->error);
}

static bool is_kitty(ddz_pile pile, const ddz_state *state) {
    (void)state;
    return pile_size(pile) == DDZ_KITTY;
}

static bool read_pile(reader *r, const kb_field *field, ddz_pile *pile) {
    const ddz_pile_filter kitty = {.fits = is_kitty};
    return !field ||
           (kb_ddz_read_pile(field->value, pile == &r->kitty ? &kitty : NULL, pile, r->error) &&
            kb_ddz_check_ranks(pile->named, r->pack, r->error)) ||
           kb_at_field(r->error, field);
}

// Notes that these cards have a place now.
static bool claim(reader *r, const kb_field *field, ddz_counts cards) {
    r->named += cards;
    return kb_ddz_check_pack(r->named, r->error) || kb_at_field(r->error, field);
}

static bool read_hands(reader *r) {
    for (int seat = 0; seat < r->seats; seat++) {
        const kb_field *field = kb_seat_field(r->fields, "hand", seat);
        if (!field && !r->fields->count)
            return kb_refuse(r->error, "the record needs a seed, or a hand for each seat");
        if (!field)
            return kb_refuse(r->error, "hand%d is missing; ?17 stands for 17 unseen cards",
                             seat + 1);
        ddz_pile *hand = &r->hand[seat];
        if (!read_pile(r, field, hand) || !claim(r, field, hand->named))
            return false;
        if (!pile_size(*hand))
            return refuse_at(r, field, KB_TR("a hand cannot be empty: the game would be over"));
        bool has_unseen = strchr(field->value, '?');
        if (r->facts->shown[seat] && hand->unseen)
            return refuse_at(r, field, KB_TR("this hand lies open, so it cannot hold a ?"));
        r->known[seat] = has_unseen || r->facts->shown[seat] ? hand->named : 0;
        r->has_unseen |= has_unseen;
    }
    return true;
}

static bool read_discard_and_kitty(reader *r) {
    const kb_field *discard = given(r, "discard"), *kitty = given(r, "kitty");
    ddz_pile pile = {0};
    if (!read_pile(r, discard, &pile) || !claim(r, discard, pile.named) ||
        !read_pile(r, kitty, &r->kitty))
        return false;
    if (pile.unseen)
        return refuse_at(r, discard, KB_TR("only cards that are known go here, not ?"));
    r->discard = pile.named;
    if (kitty && pile_size(r->kitty) != DDZ_KITTY)
        return refuse_at(r, kitty, KB_TR("the kitty has three cards, not %d"), pile_size(r->kitty));
    return true;
}

static bool read_aside(reader *r) {
    const kb_field *field = given(r, "aside");
    if (!field)
        return true;
    if (!read_pile(r, field, &r->aside) || !claim(r, field, r->aside.named))
        return false;
    r->has_unseen |= r->aside.unseen > 0;
    return pile_size(r->aside) == DDZ_ASIDE ||
           refuse_at(r, field, KB_TR("nine cards lie aside, not %d"), pile_size(r->aside));
}

// Reads a move made before the position, as if it had been led.
static bool read_past_move(reader *r, const kb_field *field, const char *typed, kb_move *move) {
    if (r->options->wild && !r->facts->wild)
        return refuse_at(r, field, KB_TR("cards have been played, so give the key wild too"));
    ddz_state lead = {.pack = r->pack,
                      .wild = r->facts->wild,
                      .bans = (uint8_t)r->options->bans,
                      .any_kickers = r->options->any_kickers};
    return (kb_ddz_read_play(&lead, typed, &(kb_style){0}, move, r->error) &&
            kb_ddz_check_ban(*move, lead.bans, r->error)) ||
           kb_at_field(r->error, field);
}

static bool add_past_move(reader *r, const kb_field *field, int seat, kb_move move) {
    ddz_counts cards = ddz_cards_of(move);
    if (!claim(r, field, cards))
        return false;
    uint8_t faces[DDZ_MAX_HAND];
    ddz_counts stars = ddz_stars_of(move);
    for (int i = 0, count = ddz_faces(ddz_played_as(move), faces); i < count; i++) {
        bool star = ddz_count(stars, faces[i]);
        stars -= star ? ddz_one(faces[i]) : 0;
        r->facts->past[r->facts->past_count++] =
            (ddz_past_card){faces[i], seat, i == count - 1, star};
    }
    r->facts->bombs += ddz_is_bomb(move);
    r->played[seat] += cards;
    r->last[seat] = cards;
    return true;
}

static bool read_played(reader *r, int seat) {
    const kb_field *field = ddz_filled(kb_seat_field(r->fields, "played", seat));
    if (!field)
        return true;
    char *items = strdup(field->value);
    bool ok = items || kb_no_memory(r->error);
    for (char *rest = ok ? kb_unwrap_lists(items) : NULL; ok && rest;) {
        const char *item = kb_split_item(&rest);
        kb_move move;
        if (*item && !kb_ddz_is_pass(item))
            ok = read_past_move(r, field, item, &move) && add_past_move(r, field, seat, move);
    }
    free(items);
    return ok;
}

// Without `owner`: the one seat that played those cards last, else the seat before `turn`.
static int guess_owner(const reader *r, ddz_counts cards, int turn) {
    int owner = KB_NOBODY, matches = 0;
    for (int seat = 0; seat < r->seats; seat++)
        if (r->last[seat] == cards) {
            owner = seat;
            matches++;
        }
    if (matches == 1)
        return owner;
    return turn == KB_NOBODY ? KB_NOBODY : (turn + r->seats - 1) % r->seats;
}

// Reads the move to beat. *turn becomes the next seat, unless it is given.
static bool read_table(reader *r, int *turn) {
    const kb_field *field = given(r, "table");
    if (!field || kb_ddz_is_pass(field->value))
        return !given(r, "owner") ||
               refuse_at(r, given(r, "owner"), KB_TR("there is no table to own"));
    if (!read_past_move(r, field, field->value, &r->facts->table))
        return false;
    ddz_counts cards = ddz_cards_of(r->facts->table);
    int owner = guess_owner(r, cards, *turn);
    if (!read_seat(r, "owner", &owner))
        return false;
    if (owner == KB_NOBODY)
        return refuse_at(r, field, KB_TR("say whose move this is, with owner"));
    if (owner == *turn)
        return refuse_at(r, given(r, "turn"),
                         KB_TR("seat %d cannot answer its own move: it leads, with no table"),
                         owner + 1);
    if (r->last[owner] && r->last[owner] != cards)
        return refuse_at(r, field, KB_TR("this must also be the last move in played%d"), owner + 1);
    r->facts->owner = (int8_t)owner;
    *turn = *turn == KB_NOBODY ? (owner + 1) % r->seats : *turn;
    return r->last[owner] || add_past_move(r, field, owner, r->facts->table);
}

static bool is_puzzle(const reader *r) {
    return r->seats == 2 && !r->options->duel;
}

static bool is_fresh_deal(const reader *r) {
    for (int seat = 0; seat < r->seats; seat++)
        if (pile_size(r->hand[seat]) != DDZ_DEALT)
            return false;
    return !r->facts->past_count && !is_puzzle(r);
}

// The kitty of a fresh deal is whatever the hands leave.
static bool complete_kitty(reader *r) {
    if (given(r, "discard"))
        return refuse_at(r, given(r, "discard"),
                         KB_TR("no card is out of play before the bidding"));
    if (!claim(r, given(r, "kitty"), r->kitty.named))
        return false;
    if (!given(r, "kitty") && ddz_size(r->named) == ddz_size(r->pack) - DDZ_KITTY) {
        r->kitty.named = r->pack - r->named;
        r->named = r->pack;
    }
    r->kitty.unseen = DDZ_KITTY - ddz_size(r->kitty.named);
    return true;
}

// With no bidding, seat 1 takes the kitty of a fresh deal at once.
static bool hand_over_kitty(reader *r) {
    if (r->kitty.unseen && !r->hand[0].unseen)
        return refuse_at(r, kb_seat_field(r->fields, "hand", 0),
                         KB_TR("the landlord has seen the kitty: name its cards"));
    r->hand[0].named += r->kitty.named;
    r->hand[0].unseen += r->kitty.unseen;
    r->known[0] += r->kitty.named;
    r->facts->kitty = r->kitty.named;
    r->facts->landlord = 0;
    return true;
}

// The cards that the seat was dealt and that neither its hand nor its moves account for.
static int cards_unaccounted(const reader *r, int seat) {
    int dealt = seat == r->facts->landlord || is_puzzle(r) ? DDZ_MAX_HAND : DDZ_DEALT;
    return dealt - pile_size(r->hand[seat]) - ddz_size(r->played[seat]);
}

static bool check_sizes(reader *r) {
    int total = ddz_size(r->named) + r->aside.unseen;
    for (int seat = 0; seat < r->seats; seat++) {
        const kb_field *field = kb_seat_field(r->fields, "hand", seat);
        int size = pile_size(r->hand[seat]) + ddz_size(r->played[seat]);
        if (cards_unaccounted(r, seat) < 0)
            return refuse_at(r, field, KB_TR("seat %d has held %d cards, but is dealt only %d"),
                             seat + 1, size, size + cards_unaccounted(r, seat));
        total += r->hand[seat].unseen;
        if (total > ddz_size(r->pack))
            return refuse_at(r, field, KB_TR("more cards than the pack holds"));
    }
    return true;
}

// Everyone knows that the landlord holds what he has not played of the kitty.
static bool show_kitty(reader *r) {
    const kb_field *field = given(r, "kitty");
    int seat = (uint8_t)r->facts->landlord;
    ddz_pile *hand = &r->hand[seat];
    ddz_counts owed = ddz_without(r->kitty.named, r->played[seat]);
    ddz_counts unnamed = ddz_without(owed, hand->named);
    // Cards that he played in moves that the record does not list are under `discard`.
    ddz_counts gone = unnamed - ddz_without(unnamed, r->discard);
    if (ddz_size(gone) > cards_unaccounted(r, seat))
        gone = 0;
    if (ddz_size(unnamed - gone) > hand->unseen)
        return refuse_at(r, field,
                         KB_TR("the landlord's hand includes the kitty, but %s is not in it, nor "
                               "played or discarded"),
                         kb_ddz_name(unnamed - gone, &(kb_style){0}).text);
    hand->named += unnamed - gone;
    hand->unseen -= ddz_size(unnamed - gone);
    r->known[seat] = hand->unseen || r->known[seat] ? hand->named : owed - gone;
    r->facts->kitty = r->kitty.named;
    return claim(r, field, unnamed - gone);
}

static bool settle_landlord(reader *r, int landlord) {
    if (landlord != KB_NOBODY || !is_fresh_deal(r)) {
        r->facts->landlord = (int8_t)kb_max(landlord, 0);
        return check_sizes(r) && show_kitty(r);
    }
    bool bidding = r->options->bidding != DDZ_BIDDING_OFF;
    return complete_kitty(r) && (bidding || hand_over_kitty(r));
}

static void add_slots(kb_deal *deal, int place, ddz_pile pile, bool shown) {
    uint8_t faces[KB_MAX_CARDS];
    for (int i = 0, count = ddz_faces(pile.named, faces); i < count; i++)
        kb_deal_add(deal, place, faces[i], shown);
    for (int i = 0; i < pile.unseen; i++)
        kb_deal_add(deal, place, KB_UNSEEN, false);
}

static void fill_deal(const reader *r) {
    kb_deal *deal = &r->setup->deal;
    *deal = (kb_deal){0};
    for (int seat = 0; seat < r->seats; seat++) {
        ddz_pile closed = {r->hand[seat].named - r->known[seat], r->hand[seat].unseen, 0};
        add_slots(deal, seat, (ddz_pile){.named = r->known[seat]}, true);
        add_slots(deal, seat, closed, false);
        add_slots(deal, KB_IN_SIGHT, (ddz_pile){.named = r->played[seat]}, true);
    }
    add_slots(deal, KB_IN_SIGHT, (ddz_pile){.named = r->discard}, true);
    if (r->facts->landlord == KB_NOBODY)
        add_slots(deal, KB_IN_KITTY, r->kitty, false);
    // Without the key, the nine that a whole deal leaves are the cards aside.
    bool whole = r->options->duel && ddz_size(r->pack - r->named) == DDZ_ASIDE &&
                 !given(r, "aside") && !kb_deal_unseen(deal);
    add_slots(deal, KB_OUT_UNSEEN, whole ? (ddz_pile){.named = r->pack - r->named} : r->aside,
              false);
    if (r->has_unseen)
        add_slots(deal, KB_OUT_UNSEEN, (ddz_pile){.unseen = ddz_size(r->pack) - deal->size}, false);
    kb_deal_rest(r->setup);
}

static bool read_typed(reader *r, int landlord, int *turn) {
    if (!read_hands(r) || !read_aside(r))
        return false;
    for (int seat = 0; seat < r->seats; seat++)
        if (!read_played(r, seat))
            return false;
    if (!read_table(r, turn) || !read_discard_and_kitty(r) || !settle_landlord(r, landlord))
        return false;
    fill_deal(r);
    return true;
}

static bool names_cards(const char *key) {
    static const char *const stems[] = {"hand1", "hand2", "hand3",  "discard", "kitty",
                                        "table", "owner", "played", "aside"};
    for (int i = 0; i < KB_COUNT(stems); i++)
        if (kb_skip(&key, stems[i]))
            return true;
    return false;
}

static bool adjust_seeded(reader *r, int landlord) {
    for (int i = 0; i < r->fields->count; i++) {
        const kb_field *field = &r->fields->items[i];
        if (ddz_filled(field) && names_cards(field->key))
            return refuse_at(r, field,
                             KB_TR("the seed deals every card, so this key cannot go with it"));
    }
    if (landlord != KB_NOBODY)
        kb_ddz_set_landlord(r->setup, landlord);
    for (int seat = 0; seat < r->seats; seat++)
        r->setup->deal.shown |= r->facts->shown[seat] ? kb_deal_slots(&r->setup->deal, seat) : 0;
    return true;
}

bool kb_ddz_read_setup(const kb_fields *fields, bool dealt, kb_setup *setup, kb_error *error) {
    reader r = {fields,
                setup,
                (ddz_facts *)setup->facts,
                error,
                .seats = setup->options.seats,
                .options = ddz_options_of(&setup->options),
                .pack = ddz_pack_of(&setup->options)};
    int landlord = KB_NOBODY, turn = KB_NOBODY;
    if (!dealt) {
        memset(setup->facts, 0, sizeof setup->facts);
        r.facts->landlord = r.facts->owner = KB_NOBODY;
    }
    if (!kb_check_seat_fields(fields, r.seats, error) || !read_seat(&r, "landlord", &landlord) ||
        !read_seat(&r, "turn", &turn) || !kb_ddz_read_deal_terms(fields, setup, error) ||
        !(dealt ? adjust_seeded(&r, landlord) : read_typed(&r, landlord, &turn)))
        return false;
    r.facts->turn = (int8_t)(turn == KB_NOBODY ? kb_max(r.facts->landlord, 0) : turn);
    return kb_ddz_read_stakes(fields, setup, error);
}
