// Dou Dizhu's observations and actions. Cards take the 54 bits that are usual in the field.
#include "interface/encoding.h"
#include "games/doudizhu/rules/state.h"

enum { CARD_BITS = 54, SUITED_BITS = 52, WORD_BITS = 6, TOP_STAKE = 8, MOST_BOMBS = 14 };

// The pass, then the words of the bidding.
static const kb_move words[WORD_BITS] = {
    DDZ_PASS, DDZ_MOVE(DDZ_BID, 1, 0), DDZ_MOVE(DDZ_BID, 2, 0), DDZ_MOVE(DDZ_BID, 3, 0), DDZ_CALL,
    DDZ_ROB,
};

static kb_move *list_shape(ddz_kind kind, int length, kb_move *moves) {
    ddz_ranks starts = ddz_run_starts(ddz_at_least(DDZ_PACK, ddz_body_width(kind)), length);
    while (starts) {
        kb_move body = DDZ_MOVE(kind, ddz_pop_lowest(&starts), length);
        if (ddz_kicker_width(kind))
            moves = kb_ddz_list_kickers(DDZ_PACK, body, moves);
        else
            *moves++ = body;
    }
    return moves;
}

static int actions(const kb_options *options, kb_move *moves) {
    (void)options;
    kb_move *end = moves;
    for (ddz_kind kind = DDZ_SOLO; kind <= DDZ_TRIO_PAIR; kind++)
        end = list_shape(kind, 1, end);
    for (ddz_kind kind = DDZ_SOLO; kind <= DDZ_TRIO_PAIR; kind++) {
        int longest = DDZ_MAX_HAND / (ddz_body_width(kind) + ddz_kicker_width(kind));
        for (int length = ddz_shortest_chain(kind); length <= longest; length++)
            end = list_shape(kind, length, end);
    }
    for (ddz_kind kind = DDZ_FOUR_SOLOS; kind <= DDZ_BOMB; kind++)
        end = list_shape(kind, 1, end);
    *end++ = DDZ_ROCKET_MOVE;
    memcpy(end, words, sizeof words);
    return (int)(end - moves) + WORD_BITS;
}

KB_INLINE void add_cards(kb_row *row, ddz_counts cards) {
    uint64_t bits = 0;
    for (int times = 1; times <= 4; times++)
        bits |= ddz_at_least(cards, times) << (times - 1);
    // A joker needs just one bit, so the red one moves down beside the black.
    uint64_t red = (uint64_t)ddz_count(cards, DDZ_RED_JOKER) << (SUITED_BITS + 1);
    kb_row_add(row, (bits & (kb_bit(SUITED_BITS + 1) - 1)) | red, CARD_BITS);
}

static void observe(const kb_state *state, int viewer, kb_row *row) {
    const ddz_state *s = ddz_of(state);
    add_cards(row, s->hand[viewer]);
    add_cards(row, ddz_outstanding(s, viewer));
    add_cards(row, ddz_in_bidding(s) ? 0 : s->kitty);
    add_cards(row, ddz_cards_of(s->table));
    kb_row_add_seat(row, s->owner, viewer, s->seats);
    kb_row_add_seat(row, s->landlord, viewer, s->seats);
    kb_row_add_seat(row, s->turn, viewer, s->seats);
    kb_row_add_level(row, s->stake, TOP_STAKE);
    kb_row_add_level(row, s->bombs, MOST_BOMBS);
    for (int i = 0, seat = viewer; i < s->seats; i++, seat = ddz_next(s, seat)) {
        add_cards(row, s->open ? s->hand[seat] : s->known[seat]);
        add_cards(row, s->played[seat]);
        kb_row_add_level(row, ddz_size(s->hand[seat]), DDZ_MAX_HAND);
        kb_row_add_level(row, s->bid[seat], TOP_STAKE);
        kb_row_add_level(row, s->plays[seat], 2); // all that a spring depends on
    }
}

static void describe(kb_move move, kb_row *row) {
    uint64_t word = 0;
    for (int i = 0; i < WORD_BITS; i++)
        word |= (uint64_t)(move == words[i]) << i;
    add_cards(row, ddz_cards_of(move));
    kb_row_add(row, word, WORD_BITS);
}

const kb_encoding kb_doudizhu_encoding = {
    .actions = actions,
    .observe = observe,
    .describe = describe,
    .move_bits = CARD_BITS + WORD_BITS,
    .recent = 12,
};
