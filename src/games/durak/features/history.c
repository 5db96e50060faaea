#include "games/durak/features/history.h"

#include "games/durak/rules/rules.h"

#define FORGET_AFTER 4 // cards drawn, for `lacks` and `withheld`
#define LARGE_DRAW 3   // ages the tells twice

// The cards that are cheaper to part with than `face`.
static uint64_t cheaper_than(const durak_state *s, int face) {
    uint64_t lower = kb_bit(4 * durak_rank(face)) - 1, plain = ~durak_trumps(s);
    return durak_suit(face) == s->trump ? lower | plain : lower & plain;
}

static void note_tells(const durak_state *s, kb_move move, uint64_t *tells) {
    uint64_t cards = durak_move_cards(move);
    durak_kind kind = durak_move_kind(move);
    if (kind == DURAK_TAKE) {
        tells[DURAK_NO_COVER] |= durak_beaters(kb_highest(s->open), s->trump);
    } else if (kind == DURAK_DONE) {
        tells[DURAK_NO_THROW] |= durak_same_ranks(s->table);
    } else if (kind == DURAK_COVER && !(cards & durak_same_ranks(s->table))) {
        // A rank that is on the table already is a reason to play a dearer card.
        tells[DURAK_NO_CHEAPER_COVER] |=
            durak_beaters(durak_move_target(move), s->trump) & cheaper_than(s, kb_lowest(cards));
    } else if (!s->table) {
        tells[DURAK_NO_LOWER_LEAD] |= cheaper_than(s, kb_lowest(cards));
    }
}

static void note_move(const durak_state *s, kb_move move, durak_past *own) {
    uint64_t cards = durak_move_cards(move);
    durak_kind kind = durak_move_kind(move);
    if (kind == DURAK_TAKE) {
        own->lacks = durak_beaters(kb_highest(s->open), s->trump);
        own->drawn = 0;
    } else if (kind == DURAK_DONE) {
        own->withheld |= durak_same_ranks(s->table);
    } else if (kind == DURAK_COVER) {
        own->last_cover = (uint8_t)(kb_lowest(cards) + 1);
    } else if (!s->table) {
        own->last_lead = (uint8_t)(kb_lowest(cards) + 1);
    }
    if (s->deck_count && kb_popcount(s->hand[durak_mover(s, move)]) <= DURAK_HAND)
        own->drawn += kb_popcount(cards);
    if (own->drawn >= FORGET_AFTER)
        own->lacks = own->withheld = own->drawn = 0;
    own->trumps_played += kb_popcount(cards & durak_trumps(s) & ~s->known);
}

static void note_draw(durak_past *past, int cards) {
    past->last_draw = (uint8_t)cards;
    past->all_drawn += cards;
    for (int times = cards < LARGE_DRAW ? 1 : 2; times > 0; times--) {
        memmove(past->tells[1], past->tells[0], (DURAK_AGES - 1) * sizeof *past->tells);
        memset(past->tells[0], 0, sizeof *past->tells);
    }
}

void kb_durak_remember(kb_position *position, kb_move move) {
    const durak_state *s = durak_of(&position->state);
    durak_past *pasts = (durak_past *)&position->history;
    int mover = durak_mover(s, move);
    if (s->offered && move == DURAK_DONE_MOVE)
        return; // he only waits
    note_move(s, move, &pasts[mover]);
    note_tells(s, move, pasts[mover].tells[0]);
    if (!s->deck_count)
        return;
    durak_state after = *s;
    durak_apply(&after, move);
    for (int seat = 0; after.deck_count < s->deck_count && seat < s->seats; seat++) {
        uint64_t drawn = after.hand[seat] & ~(s->hand[seat] | s->table | durak_move_cards(move));
        if (drawn)
            note_draw(&pasts[seat], kb_popcount(drawn));
    }
}

// Renames the trump to suit 0, by `face ^ trump`.
static uint64_t trump_first(const durak_state *s, uint64_t cards) {
    const uint64_t even = DURAK_ALL_SPADES * 5, low = DURAK_ALL_SPADES * 3;
    if (s->trump & 1)
        cards = (cards & even) << 1 | (cards >> 1 & even);
    return s->trump & 2 ? (cards & low) << 2 | (cards >> 2 & low) : cards;
}

static uint64_t describe_sizes(const durak_state *s, int seat, const durak_past *past) {
    kb_packer out = {0};
    kb_pack_level(&out, kb_popcount(s->hand[seat] & ~s->known), 7);
    kb_pack_level(&out, kb_popcount(s->hand[seat] & s->known), 7);
    kb_pack_level(&out, (s->deck_count + 1) / 2, 14);
    kb_pack_level(&out, past->last_draw, 5);
    kb_pack_level(&out, (past->all_drawn + 1) / 2, 10);
    kb_pack_level(&out, past->trumps_played, 4);
    kb_pack_level(&out, s->pair_count, 4);
    kb_pack_level(&out, kb_popcount(durak_unseen(s, s->turn) & durak_trumps(s)), 8);
    kb_pack_level(&out, s->seats - 2, 4);
    return out.word;
}

static void pack_past_card(kb_packer *out, const durak_state *s, int face) {
    kb_pack_choice(out, face < 0 ? -1 : durak_rank(face), DURAK_RANKS);
    kb_pack_choice(out, face < 0 ? -1 : durak_suit(face ^ s->trump), DURAK_SUITS);
}

static uint64_t describe_role(const durak_state *s, int seat, const durak_past *past,
                              bool sparring) {
    kb_packer out = {0};
    pack_past_card(&out, s, past->last_lead - 1);
    pack_past_card(&out, s, past->last_cover - 1);
    kb_pack_choice(&out, s->pack_size / 16 - 1, 3);
    kb_pack_flag(&out, seat == s->leader);
    kb_pack_flag(&out, seat == s->defender);
    kb_pack_flag(&out, s->taking);
    kb_pack_flag(&out, s->transfer != DURAK_TRANSFER_OFF);
    kb_pack_flag(&out, sparring);
    kb_pack_flag(&out, s->teams);
    kb_pack_flag(&out, durak_side(s, s->turn) >> seat & 1);
    return out.word;
}

// There is a stack for each stage of the deck.
static bool describe_hand(const kb_position *position, int seat, bool sparring, kb_input *input) {
    const durak_state *s = durak_of(&position->state);
    uint64_t unseen = durak_unseen(s, s->turn);
    int hidden = kb_popcount(s->hand[seat] & ~s->known);
    if (seat == s->turn || !hidden || hidden == kb_popcount(unseen))
        return false;
    const durak_past *past = durak_past_of(position, seat);
    *input = (kb_input){.stack = (s->deck_count <= 12) + (s->deck_count <= 5) + !s->deck_count};
    uint64_t *word = input->words;
    for (int age = 0; age < DURAK_AGES; age++)
        for (int tell = 0; tell < DURAK_TELLS; tell++)
            *word++ = trump_first(s, past->tells[age][tell] & unseen);
    *word++ = trump_first(s, unseen);
    *word++ = trump_first(s, s->hand[seat] & s->known);
    *word++ = trump_first(s, s->table);
    *word++ = describe_sizes(s, seat, past);
    *word = describe_role(s, seat, past, sparring);
    return true;
}

static int hand_output(const kb_state *state, int face, int copy) {
    (void)copy;
    return face ^ durak_of(state)->trump;
}

static kb_holding holding(const kb_state *state, int seat) {
    const durak_state *s = durak_of(state);
    uint64_t unseen = durak_unseen(s, s->turn);
    kb_holding cards = {0};
    for (int face = 0; face < DURAK_FACES; face++) {
        cards.held[face] = s->hand[seat] >> face & 1;
        cards.known[face] = cards.held[face] & s->known >> face;
        cards.loose[face] = unseen >> face & 1;
    }
    return cards;
}

const kb_hand_features kb_durak_hand_features = {describe_hand, hand_output, holding};
