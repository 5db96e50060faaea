// Records with `?`, the views made of them, and the worlds drawn from those.
#include "support/records.h"
#include <stdlib.h>

static void assert_writes(const kb_record *record, const char *part) {
    kb_text text = {0};
    kb_record_write(record, &text);
    if (!strstr(kb_text_string(&text), part))
        fail_msg("expected \"%s\" in:\n%s", part, kb_text_string(&text));
    kb_text_free(&text);
}

static void assert_reads_as(const char *typed, const char *clean) {
    kb_record a = read_record(typed), b = read_record(clean);
    kb_text text = {0};
    kb_record_write(&b, &text);
    assert_writes(&a, kb_text_string(&text));
    kb_text_free(&text);
    kb_record_free(&a);
    kb_record_free(&b);
}

static void reads_what_people_type(void **state) {
    (void)state;
    const char *clean = "game: durak; trump: H; hand1: 6S 9D; hand2: 7S 8C; moves: 6S, 7S, done";
    assert_reads_as("Game of 25 December, 12:30\r\n\r\nGAME = Durak\rTrump\tH\nhand 1: 9d 6s\n"
                    "hand2：７Ｓ 8C # mine; honest\nmoves:\n6S、7S,\ndone,",
                    clean);
    assert_refused("hand1 6S\ngame: durak; trump: H; hand2: 7S", "line 1: \"hand1 6s\" is not of");
    assert_refused("game: nim\r\n\r\nmoves: 1-1\r\n2-1", "line 4");
    assert_refused("kibitz: 2; game: nim", "version 1");
    assert_refused("game: durak:open=on; hand1: 6S; hand2: ?; trump: H", "open=on");
}

#define FOLLOWED "game: durak; hand1: 6S 7S 9D JC KH AH; hand2: ?6; deck: ?23 QH; turn: 1; moves: "

static void names_cards_after_they_are_drawn(void **state) {
    (void)state;
    kb_record record = read_record(FOLLOWED "6S, 10S, done");
    kb_error error = {0};
    assert_false(kb_record_check_hand(&record, 0, &error));
    assert_false(kb_record_append(&record, "draw1 10S", &(kb_style){0}, &error));
    assert_true(kb_record_append(&record, "draw1 8C", &(kb_style){0}, &error));
    assert_true(kb_record_check_hand(&record, 0, &error));
    assert_int_equal(record.count, 3);
    assert_writes(&record, "deck: 8C ?22 QH");
    kb_record_free(&record);
    assert_refused(FOLLOWED "draw1 8C", "has drawn nothing");
    assert_refused(FOLLOWED "6S, 10S, done, draw1 8C 8D", "too many cards");
    assert_refused(FOLLOWED "6S, 10S, done, draw1 QH", "QH is somewhere else");
    assert_refused(FOLLOWED "6S, 7S", "seat 2 cannot hold 7S");
    assert_refused(FOLLOWED "6S, ?", "cannot be ?");
}

static void names_the_kitty_once_it_is_shown(void **state) {
    (void)state;
    const char *start =
        "game: doudizhu; hand1: 33445566778899TTJ; hand2: ?17; hand3: ?17; kitty: ?3;"
        "moves: pass, bid 3";
    kb_record record = read_record(start);
    assert_true(kb_record_append(&record, "kitty 2BR", &(kb_style){0}, &(kb_error){0}));
    kb_view view = view_of(&record, 0);
    kb_rng rng = kb_rng_from(1);
    for (int i = 0; i < 50; i++) {
        kb_world world;
        uint8_t faces[KB_MAX_CARDS];
        kb_view_sample(&view, &rng, &world);
        assert_int_equal(record.setup.game->cards->hand(&world.state, 1, faces), 20);
        assert_true(faces[17] == 12 && faces[18] == 13 && faces[19] == 14);
    }
    kb_view_free(&view);
    kb_record_free(&record);
}

static void a_failed_move_changes_nothing(void **state) {
    (void)state;
    kb_record record = read_record(FOLLOWED "6S");
    kb_record before = record;
    assert_false(kb_record_append(&record, "8D", &(kb_style){0}, &(kb_error){0}));
    assert_int_equal(record.count, 1);
    assert_int_equal(record.trace.reveal_count, before.trace.reveal_count);
    assert_int_equal(record.filled.loose, before.filled.loose);
    assert_memory_equal(&record.state, &before.state, sizeof record.state);
    kb_record_free(&record);
}

// Seat 2 played 10S before his draw and 8D after it, so 8D was the card drawn one time in six.
static void samples_the_order_of_drawing_evenly(void **state) {
    (void)state;
    kb_record record = read_record(FOLLOWED "6S, 10S, done, draw1 8C, 8D");
    kb_view view = view_of(&record, 0);
    kb_rng rng = kb_rng_from(1);
    enum { SAMPLES = 6000, TEN_OF_SPADES = 32, EIGHT_OF_DIAMONDS = 26 };
    int drawn = 0;
    for (int i = 0; i < SAMPLES; i++) {
        kb_world world;
        kb_view_sample(&view, &rng, &world);
        const kb_deal *deal = &world.setup.deal;
        assert_true(kb_deal_find(deal, kb_deal_slots(deal, 1), TEN_OF_SPADES));
        drawn += kb_deal_find(deal, kb_deal_slots(deal, KB_IN_DECK), EIGHT_OF_DIAMONDS) != 0;
    }
    assert_in_range(drawn, SAMPLES / 6 - 120, SAMPLES / 6 + 120);
    kb_view_free(&view);
    kb_record_free(&record);
}

static void rewinding_equals_not_having_moved(void **state) {
    (void)state;
    kb_record record = read_record(FOLLOWED "6S, 10S, done, 8D, 9D");
    kb_record early = read_record(FOLLOWED "6S");
    kb_record_rewind(&record, 1);
    assert_int_equal(record.filled.loose, early.filled.loose);
    assert_memory_equal(&record.state, &early.state, sizeof record.state);
    assert_true(kb_record_append(&record, "JS", &(kb_style){0}, &(kb_error){0}));
    kb_record_free(&record);
    kb_record_free(&early);
}

// No game that people play comes near the limit, so the count is set by hand.
static void refuses_a_move_past_the_limit(void **state) {
    (void)state;
    kb_record record = read_record("game: tictactoe");
    kb_error error = {0};
    free(record.moves);
    record.capacity = record.count = KB_MAX_RECORD_MOVES - 1;
    record.moves = calloc((size_t)record.count, sizeof *record.moves);
    assert_true(kb_record_append(&record, "4", &(kb_style){0}, &error));
    assert_false(kb_record_append(&record, "0", &(kb_style){0}, &error));
    assert_string_equal(error.message, "a record holds at most 20000 moves");
    kb_record_free(&record);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_what_people_type),
        cmocka_unit_test(names_cards_after_they_are_drawn),
        cmocka_unit_test(names_the_kitty_once_it_is_shown),
        cmocka_unit_test(a_failed_move_changes_nothing),
        cmocka_unit_test(samples_the_order_of_drawing_evenly),
        cmocka_unit_test(rewinding_equals_not_having_moved),
        cmocka_unit_test(refuses_a_move_past_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
