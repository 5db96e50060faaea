// Dou Dizhu's observations and actions. Cards take the 54 bits that are usual in the field.
#include "interface/encoding.h"
#include "games/doudizhu/rules/state.h"

enum { CARD_BITS = 54, SUITED_BITS = 52, WORD_BITS = 6, TOP_STAKE = 8, MOST_BOMBS = 14 };
enum { WILD_RANKS = 13, FACTOR_LEVELS = 3, MORE_WORDS = 3, MORE_MOVE_BITS = MORE_WORDS + 1 };

// The pass, then the words of the bidding.
static const kb_move words[WORD_BITS] = {
    DDZ_PASS, DDZ_MOVE(DDZ_BID, 1, 0), DDZ_MOVE(DDZ_BID, 2, 0), DDZ_MOVE(DDZ_BID, 3, 0), DDZ_CALL,
    DDZ_ROB,
};

static const kb_move more_words[MORE_WORDS] = {DDZ_DOUBLE_MOVE, DDZ_SUPER_MOVE, DDZ_SHOW};

// Any one of these options brings the actions of all three, so that they keep their numbers.
static int more_move_bits(const kb_options *options) {
    const ddz_options *own = ddz_options_of(options);
    return own->doubling || own->show || own->wild ? MORE_MOVE_BITS : 0;
}

static kb_move *list_more_actions(kb_move *moves) {
    for (int i = 0; i < MORE_WORDS; i++)
        *moves++ = more_words[i];
    for (int rank = 0; rank < WILD_RANKS; rank++)
        *moves++ = DDZ_MOVE(DDZ_BOMB, rank, 1) | DDZ_SOFT;
    return moves;
}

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
    end += WORD_BITS;
    return (int)((more_move_bits(options) ? list_more_actions(end) : end) - moves);
}

// An action is a move as it is played, and takes a wild only for a card that the hand lacks.
static void to_actions(const kb_state *state, kb_move *moves, int count) {
    const ddz_state *s = ddz_of(state);
    const kb_move as_played = (kb_bit(DDZ_STARS_AT) - 1) | DDZ_SOFT | DDZ_ONE_EACH;
    for (int i = 0; s->wild && i < count; i++) {
        ddz_counts stars = ddz_stars_of(moves[i]), left = s->hand[s->turn] - ddz_cards_of(moves[i]);
        moves[i] = ddz_without(stars, left) == stars ? moves[i] & as_played : KB_UNSEEN_MOVE;
    }
}

static kb_move from_action(const kb_state *state, kb_move listed) {
    const ddz_state *s = ddz_of(state);
    ddz_counts hand = s->hand[s->turn], played = ddz_played_as(listed);
    ddz_counts lacking = ddz_without(played, hand - ddz_wilds(s, hand));
    if (!lacking)
        return listed;
    return kb_ddz_reading(s, played - lacking + s->wild * (unsigned)ddz_size(lacking), listed,
                          s->table);
}

KB_INLINE void add_cards(kb_row *row, ddz_counts cards) {
    uint64_t bits = 0;
    for (int times = 1; times <= 4; times++)
        bits |= ddz_at_least(cards, times) << (times - 1);
    // A joker needs just one bit, so the red one moves down beside the black.
    uint64_t red = (uint64_t)ddz_count(cards, DDZ_RED_JOKER) << (SUITED_BITS + 1);
    kb_row_add(row, (bits & (kb_bit(SUITED_BITS + 1) - 1)) | red, CARD_BITS);
}

static void observe_house_rules(const ddz_state *s, int viewer, kb_row *row) {
    if (s->has_wild) {
        kb_row_add(row, s->wild ? kb_bit(ddz_lowest(s->wild)) : 0, WILD_RANKS);
        kb_row_add(row, (s->table & DDZ_SOFT) != 0, 1);
    }
    if (s->doubling)
        kb_row_add(row, s->in_doubling, 1);
    for (int i = 0; s->doubling && i < s->seats; i++) {
        int factor = s->factor[(viewer + i) % s->seats];
        kb_row_add_level(row, factor, FACTOR_LEVELS); // 4 fills them
    }
    for (int i = 0; s->may_show && i < s->seats; i++)
        kb_row_add_level(row, s->shown[(viewer + i) % s->seats], DDZ_TOP_SHOW_FACTOR);
    if (ddz_is_duel(s))
        kb_row_add_level(row, s->handicap, 1 + DDZ_DUEL_ROBS);
}

static void observe(const kb_state *state, int viewer, kb_row *row) {
    const ddz_state *s = ddz_of(state);
    add_cards(row, s->hand[viewer]);
    add_cards(row, ddz_outstanding(s, viewer));
    add_cards(row, ddz_in_bidding(s) ? 0 : s->kitty);
    add_cards(row, ddz_played_as(s->table));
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
    observe_house_rules(s, viewer, row);
}

static void describe(kb_move move, kb_row *row) {
    uint64_t word = 0;
    for (int i = 0; i < WORD_BITS; i++)
        word |= (uint64_t)(move == words[i]) << i;
    for (int i = 0; i < MORE_WORDS; i++)
        word |= (uint64_t)(move == more_words[i]) << (WORD_BITS + i);
    word |= (uint64_t)((move & DDZ_SOFT) != 0) << (WORD_BITS + MORE_WORDS);
    add_cards(row, ddz_played_as(move));
    kb_row_add(row, word, WORD_BITS + MORE_MOVE_BITS);
}

const kb_encoding kb_doudizhu_encoding = {
    .actions = actions,
    .observe = observe,
    .describe = describe,
    .move_bits = CARD_BITS + WORD_BITS,
    .hand_bits = CARD_BITS,
    .recent = 12,
    .more_move_bits = more_move_bits,
    .to_actions = to_actions,
    .from_action = from_action,
};
