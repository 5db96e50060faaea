#include "support/records.h"
#include "table/show.h"
#include "table/table.h"

static kb_table table_from(const char *text) {
    kb_record record = read_record(text);
    kb_table table;
    assert_true(kb_table_open_from(&table, &record, 1, &(kb_error){0}));
    kb_record_free(&record);
    return table;
}

static void play(kb_table *table, const char *typed) {
    kb_error error = {0};
    kb_move move;
    assert_true(kb_record_read_move(&table->record, typed, &(kb_style){0}, &move, &error));
    assert_true(kb_table_play(table, move, &(kb_style){0}, &error));
}

static void a_lone_done_is_said_and_undo_skips_it(void **state) {
    (void)state;
    kb_table table = table_from("game: durak; trump: H; hand1: 6S 9D; hand2: 7S 8D");
    assert_false(kb_table_undo(&table, 0));
    play(&table, "6S");
    assert_false(kb_table_can_advance(&table));
    play(&table, "7S");
    assert_true(kb_table_can_advance(&table));
    assert_true(kb_table_advance(&table, NULL, &(kb_error){0}));
    assert_int_equal(table.record.count, 3);
    assert_true(kb_table_undo(&table, 0));
    assert_int_equal(table.record.count, 0);
    kb_table_free(&table);
}

static void seats_out_of_turn_are_asked_once_and_people_first(void **state) {
    (void)state;
    kb_error error = {0};
    kb_table table = table_from("game: durak:players=3,order=free; trump: H; turn: 1;"
                                "hand1: 6S 6D 9C; hand2: 7S 7D 7C 8C; hand3: 6C AS; moves: 6S");
    kb_bot *bot = kb_bot_open("lowest", &table.record.setup, &(kb_host){0}, &error);
    kb_table_seat(&table, 1, bot);
    kb_table_seat(&table, 2, bot);
    assert_int_equal(kb_table_next(&table), 0);
    assert_false(kb_table_can_advance(&table));
    kb_table_wait(&table, 0);
    assert_int_equal(kb_table_next(&table), 2);
    assert_true(kb_table_advance(&table, NULL, &error));
    assert_int_equal(table.record.count, 2);
    assert_int_equal(kb_table_next(&table), 1);
    assert_true(kb_table_play_typed(&table, 0, "6d", &(kb_style){0}, &error));
    assert_true(kb_table_undo(&table, 0));
    assert_int_equal(table.record.count, 2);
    kb_bot_close(bot);
    kb_table_free(&table);
}

static void the_last_durak_settles_the_next_lead(void **state) {
    (void)state;
    for (int seed = 0; seed < 12; seed++) {
        bool against = seed % 2;
        kb_record dealt = deal_record(against ? "durak:players=3,draws=off,lead=against"
                                              : "durak:players=3,draws=off,lead=after",
                                      (uint64_t)seed);
        kb_table table;
        kb_result result;
        kb_rng rng = kb_rng_from((uint64_t)seed);
        assert_true(kb_table_open(&table, &dealt.setup, (uint64_t)seed, &(kb_error){0}));
        play_randomly(&table.record, &rng, KB_MAX_RECORD_MOVES);
        assert_true(kb_table_result(&table, &result));
        assert_true(kb_table_restart(&table, &(kb_error){0}));
        int durak = (kb_record_turn(&table.record) + (against ? 1 : 2)) % 3;
        assert_true(result.score[durak] == 0);
        kb_table_free(&table);
        kb_record_free(&dealt);
    }
}

static void a_puzzle_repeats_and_only_results_that_stand_are_counted(void **state) {
    (void)state;
    kb_table table = table_from("game: doudizhu:players=2,spring=off; hand1: BR; hand2: 34");
    double totals[KB_MAX_SEATS];
    for (int game = 1; game <= 2; game++) {
        play(&table, "BR");
        assert_true(kb_table_undo(&table, 0));
        assert_int_equal(kb_table_totals(&table, totals), game - 1);
        play(&table, "BR");
        assert_int_equal(kb_table_totals(&table, totals), game);
        assert_true(totals[0] == 2 * game && totals[1] == -2 * game);
        assert_true(kb_table_restart(&table, &(kb_error){0}));
    }
    kb_table_free(&table);
}

static void a_thrown_in_deal_is_not_counted_or_repeated(void **state) {
    (void)state;
    kb_table table = table_from("game: doudizhu; seed: 1; moves: pass, pass, pass");
    kb_deal before = table.record.setup.deal;
    assert_false(kb_table_result(&table, &(kb_result){0}));
    assert_true(kb_table_restart(&table, &(kb_error){0}));
    assert_int_equal(table.games, 0);
    assert_memory_not_equal(before.face, table.record.setup.deal.face, before.size);
    kb_table_free(&table);
}

static void show(const kb_record *record, kb_text *out) {
    const kb_viewer viewer = {0, {"A", "B", "C"}, {.screen = true}};
    assert_true(kb_show_story(record, 0, &viewer, out, &(kb_error){0}));
    assert_true(kb_show_table(record, &viewer, out, &(kb_error){0}));
}

static void what_is_shown_does_not_depend_on_hidden_cards(void **state) {
    (void)state;
    const char *const games[] = {"durak", "durak:players=3,transfer=on", "doudizhu"};
    kb_rng rng = kb_rng_from(1);
    for (int i = 0; i < 60; i++) {
        kb_record real = deal_record(games[i % KB_COUNT(games)], (uint64_t)i), other;
        play_randomly(&real, &rng, i);
        kb_view view = view_of(&real, 0);
        kb_world world;
        kb_view_sample(&view, &rng, &world);
        assert_true(kb_record_begin(&other, &world.setup, &(kb_error){0}));
        for (int ply = 0; ply < real.count; ply++)
            assert_true(kb_record_play(&other, real.moves[ply], &(kb_style){0}, &(kb_error){0}));
        kb_text shown = {0}, shown_too = {0};
        show(&real, &shown);
        show(&other, &shown_too);
        assert_string_equal(shown.chars, shown_too.chars);
        kb_text_free(&shown);
        kb_text_free(&shown_too);
        kb_view_free(&view);
        kb_record_free(&real);
        kb_record_free(&other);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_done_is_said_and_undo_skips_it),
        cmocka_unit_test(seats_out_of_turn_are_asked_once_and_people_first),
        cmocka_unit_test(the_last_durak_settles_the_next_lead),
        cmocka_unit_test(a_puzzle_repeats_and_only_results_that_stand_are_counted),
        cmocka_unit_test(a_thrown_in_deal_is_not_counted_or_repeated),
        cmocka_unit_test(what_is_shown_does_not_depend_on_hidden_cards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
