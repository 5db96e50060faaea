// The card games list just the moves that their rules accept. The slow way to find those is to
// type every set of the mover's cards.
#include "games/doudizhu/heuristics/sure.h"
#include "games/doudizhu/parts.h"
#include "games/durak/parts.h"
#include "games/durak/text/text.h"
#include "support/doudizhu.h"
#include "support/variants.h"
#include <stdlib.h>

typedef struct {
    const kb_game *game;
    const kb_state *state;
    kb_move listed[KB_MAX_MOVES];
    bool accepted[KB_MAX_MOVES];
    int count;
} comparison;

static comparison list_moves(const kb_game *game, const kb_state *state) {
    comparison c = {.game = game, .state = state};
    c.count = game->rules->moves(state, c.listed);
    return c;
}

static void try_text(comparison *c, const char *typed) {
    const kb_notation *notation = c->game->notation;
    kb_error error = {0};
    kb_move move;
    char *folded = kb_fold(typed, &error);
    bool accepted = notation->read_move(c->state, folded, &(kb_style){0}, &move, &error) &&
                    notation->check_move(c->state, move, &(kb_style){0}, &error);
    free(folded);
    if (!accepted)
        return;
    int index = kb_find_move(c->listed, c->count, move);
    if (index < 0)
        fail_msg("%s is accepted, but not listed", typed);
    c->accepted[index] = true;
}

// This also fails for the second copy of a move.
static void assert_all_accepted(const comparison *c) {
    for (int i = 0; i < c->count; i++)
        assert_true(c->accepted[i]);
}

static void try_parts_of_hand(comparison *c, ddz_counts hand, int rank, char *typed, int length) {
    if (rank == DDZ_RANKS) {
        typed[length] = '\0';
        try_text(c, typed);
        return;
    }
    for (int n = 0; n <= ddz_count(hand, rank); n++) {
        try_parts_of_hand(c, hand, rank + 1, typed, length + n);
        typed[length + n] = "3456789TJQKA2BR"[rank];
    }
}

static void check_doudizhu(const kb_state *state) {
    static const char *const words[] = {"pass",  "call",  "rob",    "bid 0", "bid 1", "bid 2",
                                        "bid 3", "bid 4", "double", "super", "show"};
    const ddz_state *s = ddz_of(state);
    if (!ddz_before_play(s) && ddz_wilds(s, s->hand[s->turn]))
        return; // test_doudizhu_wild.c tries the stars
    comparison c = list_moves(&kb_doudizhu, state);
    for (int i = 0; i < KB_COUNT(words); i++)
        try_text(&c, words[i]);
    if (!ddz_before_play(s))
        try_parts_of_hand(&c, s->hand[s->turn], 0, (char[DDZ_MAX_HAND + 1]){0}, 0);
    assert_all_accepted(&c);
    if (s->table && (c.count > 1 || !ddz_is_shuttle(s->table)))
        assert_int_equal(ddz_may_beat(s, s->hand[s->turn], s->table), c.count > 1);
}

// Mostly trios and fours of neighbouring ranks, and often the jokers.
static ddz_counts heavy_hand(kb_rng *rng) {
    ddz_counts hand = kb_rng_below(rng, 3) ? 0 : DDZ_JOKERS;
    int most = 6 + kb_rng_below(rng, DDZ_MAX_HAND - 5);
    for (int rank = kb_rng_below(rng, DDZ_ACE); rank <= DDZ_TWO; rank++) {
        int count = kb_rng_below(rng, 4) ? 3 + kb_rng_below(rng, 2) : kb_rng_below(rng, 3);
        hand += ddz_one(rank) * (unsigned)kb_min(count, most - ddz_size(hand));
    }
    return hand ? hand : ddz_one(DDZ_TWO);
}

// Seat 1 leads, or answers some lead that has kickers.
static kb_state heavy_position(kb_rng *rng, bool any_kickers) {
    kb_state state = {0};
    ddz_state *s = (ddz_state *)&state;
    kb_move leads[KB_MAX_MOVES];
    *s = (ddz_state){
        .pack = DDZ_PACK, .seats = 2, .owner = KB_NOBODY, .any_kickers = any_kickers, .open = true};
    s->bans = (uint8_t)(kb_rng_below(rng, 2) ? 0 : kb_rng_below(rng, 16));
    s->hand[0] = heavy_hand(rng);
    s->hand[1] = ddz_one(DDZ_THREE);
    int count = ddz_legal_moves(s, heavy_hand(rng), DDZ_PASS, leads);
    kb_move lead = leads[kb_rng_below(rng, count)];
    if (ddz_kicker_width(ddz_kind_of(lead))) {
        s->table = lead;
        s->owner = 1;
    }
    return state;
}

static void doudizhu_lists_every_choice_of_kickers(void **unused) {
    (void)unused;
    kb_rng rng = kb_rng_from(1);
    int loose[2] = {0}; // leads and answers
    for (int trial = 0; trial < REPEATS(500); trial++) {
        kb_state state = heavy_position(&rng, trial % 4);
        const ddz_state *s = ddz_of(&state);
        kb_move moves[KB_MAX_MOVES];
        check_doudizhu(&state);
        loose[!!s->table] +=
            s->any_kickers && kb_ddz_nonstandard_moves(s->hand[0], s->table, s->bans, moves);
    }
    assert_true(loose[0] > 1 && loose[1] > 1);
}

static void playouts_and_bots_know_every_choice_of_kickers(void **unused) {
    (void)unused;
    kb_rng rng = kb_rng_from(2);
    for (int trial = 0; trial < REPEATS(400); trial++) {
        const kb_state state = heavy_position(&rng, true);
        const ddz_state *s = ddz_of(&state);
        comparison c = list_moves(&kb_doudizhu, &state);
        for (int i = 0; i < 20 * c.count; i++) {
            kb_state after = state;
            kb_doudizhu_rules.playout(&after, &rng, 1);
            bool passed = ddz_of(&after)->hand[0] == s->hand[0];
            int index = kb_find_move(c.listed, c.count, passed ? DDZ_PASS : ddz_of(&after)->table);
            assert_true(index >= 0);
            c.accepted[index] = true;
        }
        assert_all_accepted(&c);
        kb_move chosen = kb_doudizhu_heuristics.policies[0].choose(&state, &rng);
        assert_true(kb_find_move(c.listed, c.count, chosen) >= 0);
        for (int i = 0; i < c.count; i++)
            if (ddz_cards_of(c.listed[i]) == s->hand[0])
                assert_int_equal(chosen, c.listed[i]);
    }
}

static bool is_sure_win(const char *position, const char *cards) {
    kb_record record = ddz_record(position, "");
    kb_move moves[KB_MAX_MOVES];
    bool found = false;
    for (int i = kb_ddz_sure_wins(&record.state, moves); i-- > 0;)
        found |= ddz_cards_of(moves[i]) == ddz_cards(cards);
    kb_record_free(&record);
    return found;
}

static void sure_wins_reckon_with_any_kickers(void **unused) {
    (void)unused;
    assert_true(is_sure_win(":kickers=any; hand1: 33334445; hand2: ?9; hand3: ?9", "33334445"));
    // Only the four trios, read as a plane, beat it.
    assert_true(
        is_sure_win(":players=2; hand1: 3334445556JQK; hand2: 777888999TTT", "333444555JQK"));
    assert_false(is_sure_win(":players=2,kickers=any; hand1: 3334445556JQK; hand2: 777888999TTT",
                             "333444555JQK"));
}

// The hands with the most moves have their trios and fours side by side, and chains besides.
static void the_largest_lists_fit(void **unused) {
    (void)unused;
    static kb_move moves[4 * KB_MAX_MOVES];
    const ddz_state s = {.any_kickers = true};
    int most = 0;
    for (int length = 1; length <= 6; length++)
        for (int fours = 0; fours < 1 << length; fours++)
            for (int pairs = 0; pairs <= 8; pairs++) {
                ddz_counts hand = 0;
                for (int rank = 0; rank < DDZ_RANKS; rank++) {
                    int count = rank < length ? 3 + (fours >> rank & 1)
                                              : 1 + (rank < length + pairs && rank <= DDZ_TWO);
                    hand += ddz_one(rank) * (unsigned)kb_min(count, DDZ_MAX_HAND - ddz_size(hand));
                }
                most = kb_max(most, ddz_legal_moves(&s, hand, DDZ_PASS, moves));
            }
    assert_in_range(most, 400, KB_MAX_MOVES - 2);
}

static void try_durak_text(comparison *c, const char *before, const char *between, uint64_t cards) {
    kb_text typed = {0};
    kb_text_add(&typed, "%s%s%s", before, between, kb_durak_names(cards, &(kb_style){0}).text);
    try_text(c, kb_text_string(&typed));
    kb_text_free(&typed);
}

// Every set of one rank and every two cards of the hand, alone, as a transfer and as a cover.
static void check_durak(const kb_state *state) {
    const durak_state *s = durak_of(state);
    uint64_t hand = s->hand[s->turn];
    comparison c = list_moves(&kb_durak, state);
    try_text(&c, "take");
    try_text(&c, "done");
    for (uint64_t cards = hand; cards;) {
        int face = kb_pop_lowest(&cards);
        for (uint64_t table = s->table; table;)
            try_durak_text(&c, kb_durak_name(kb_pop_lowest(&table), &(kb_style){0}).text, "/",
                           kb_bit(face));
        for (uint64_t others = cards; others;)
            try_durak_text(&c, "", "", kb_bit(face) | kb_bit(kb_pop_lowest(&others)));
    }
    for (int rank = 0; rank < DURAK_RANKS; rank++)
        for (uint64_t suits = 1; suits < 16; suits++) {
            try_durak_text(&c, "", "", suits << 4 * rank);
            try_durak_text(&c, "transfer", " ", suits << 4 * rank);
            try_durak_text(&c, "show", " ", suits << 4 * rank);
        }
    assert_all_accepted(&c);
}

static void check_position(const kb_record *record, kb_rng *rng) {
    (void)rng;
    if (kb_record_turn(record) == KB_NOBODY)
        return;
    if (record->setup.game == &kb_durak)
        check_durak(&record->state);
    else if (record->setup.game == &kb_doudizhu)
        check_doudizhu(&record->state);
}

static void every_option_lists_what_it_accepts(void **unused) {
    (void)unused;
    check_positions(1, 6, check_position);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(doudizhu_lists_every_choice_of_kickers),
        cmocka_unit_test(playouts_and_bots_know_every_choice_of_kickers),
        cmocka_unit_test(sure_wins_reckon_with_any_kickers),
        cmocka_unit_test(the_largest_lists_fit),
        cmocka_unit_test_teardown(every_option_lists_what_it_accepts, report_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
