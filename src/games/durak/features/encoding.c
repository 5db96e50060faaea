// Durak's observations and actions. Cards take 52 bits, whatever the pack.
#include "interface/encoding.h"
#include "games/durak/rules/state.h"

enum { KINDS = DURAK_DONE + 1, MOST_IN_DECK = 40, MOST_ATTACKS = DURAK_FACES / 2 };

static kb_move *list_sets(durak_kind kind, kb_move *moves) {
    for (int rank = 0; rank < DURAK_RANKS; rank++)
        for (uint64_t suits = 1; suits < kb_bit(DURAK_SUITS); suits++)
            *moves++ = durak_move(kind, suits << durak_face(rank, 0));
    return moves;
}

static int actions(const kb_options *options, kb_move *moves) {
    kb_move *end = list_sets(DURAK_TRANSFER, list_sets(DURAK_ATTACK, moves));
    for (int target = 0; target < DURAK_FACES; target++)
        for (int face = 0; face < DURAK_FACES; face++)
            *end++ = durak_cover_move(target, face);
    *end++ = DURAK_TAKE_MOVE;
    *end++ = DURAK_DONE_MOVE;
    for (int face = 0; durak_options_of(options)->show && face < DURAK_FACES; face++)
        *end++ = durak_show_move(face);
    return (int)(end - moves);
}

static void observe(const kb_state *state, int viewer, kb_row *row) {
    const durak_state *s = durak_of(state);
    kb_row_add(row, s->hand[viewer], DURAK_FACES);
    kb_row_add(row, durak_unseen(s, viewer), DURAK_FACES);
    kb_row_add(row, durak_face_up(s), DURAK_FACES);
    kb_row_add(row, s->table, DURAK_FACES);
    kb_row_add(row, s->open, DURAK_FACES);
    kb_row_add(row, s->discard, DURAK_FACES);
    kb_row_add(row, kb_bit(s->trump), DURAK_SUITS);
    kb_row_add_seat(row, s->leader, viewer, s->seats);
    kb_row_add_seat(row, s->defender, viewer, s->seats);
    kb_row_add_seat(row, s->turn, viewer, s->seats);
    kb_row_add(row, s->taking, 1);
    kb_row_add(row, s->first_bout, 1);
    kb_row_add_level(row, s->deck_count, MOST_IN_DECK);
    kb_row_add_level(row, s->room, MOST_ATTACKS);
    kb_row_add_level(row, s->idle_bouts, DURAK_IDLE_BOUTS);
    for (int i = 0; i < s->seats; i++) {
        int seat = (viewer + i) % s->seats;
        kb_row_add(row, s->all_open ? s->hand[seat] : s->hand[seat] & s->known, DURAK_FACES);
        kb_row_add_level(row, kb_popcount(s->hand[seat]), DURAK_FACES);
        kb_row_add(row, s->in >> seat & 1, 1);
    }
    if (s->teams)
        kb_row_add_seat(row, s->lead_seat, viewer, s->seats);
    if (s->show)
        kb_row_add(row, s->shown, 1);
    for (int i = 0; s->free_order && i < s->seats; i++)
        kb_row_add(row, s->done >> (viewer + i) % s->seats & 1, 1);
}

// `show` is a transfer that plays no card.
static void describe(kb_move move, kb_row *row) {
    durak_kind kind = durak_move_kind(move);
    bool has_target = kind == DURAK_COVER || kind == DURAK_SHOW;
    kb_row_add(row, durak_move_cards(move), DURAK_FACES);
    kb_row_add(row, has_target ? kb_bit(durak_move_target(move)) : 0, DURAK_FACES);
    kb_row_add(row, kb_bit(kind == DURAK_SHOW ? DURAK_TRANSFER : kind), KINDS);
}

const kb_encoding kb_durak_encoding = {
    .actions = actions,
    .observe = observe,
    .describe = describe,
    .move_bits = 2 * DURAK_FACES + KINDS,
    .hand_bits = DURAK_FACES,
    .recent = 4,
};
