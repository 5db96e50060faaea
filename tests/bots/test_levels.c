// The levels: what forgetting may change, and the slips that no level makes.
#include "bots/bot.h"
#include "interface/practice.h"
#include "support/records.h"

static const char *const levels[] = {"novice", "casual", "strong"};

static void assert_same_for_the_mover(const kb_setup *setup, const kb_state *a, const kb_state *b) {
    const kb_game *game = setup->game;
    kb_move moves[2][KB_MAX_MOVES];
    int count = game->rules->moves(a, moves[0]);
    assert_int_equal(game->rules->moves(b, moves[1]), count);
    assert_memory_equal(moves[0], moves[1], (size_t)count * sizeof(kb_move));
    for (int seat = 0; seat < setup->options.seats; seat++) {
        uint8_t faces[2][KB_MAX_CARDS];
        int size = game->cards->hand(a, seat, faces[0]);
        assert_int_equal(game->cards->hand(b, seat, faces[1]), size);
        if (seat == game->rules->turn(a))
            assert_memory_equal(faces[0], faces[1], (size_t)size);
    }
}

static void forgetting_keeps_what_is_in_sight(void **unused) {
    (void)unused;
    const char *const specs[] = {"durak", "durak:players=3,transfer=on", "doudizhu"};
    kb_rng rng = kb_rng_from(1);
    for (int i = 0; i < 60; i++) {
        kb_record record = deal_record(specs[i % KB_COUNT(specs)], (uint64_t)i);
        int changed = 0;
        for (; kb_record_turn(&record) != KB_NOBODY; play_randomly(&record, &rng, 1)) {
            kb_state state = record.state;
            record.setup.game->practice->forget(&state, 0.5F, &rng);
            assert_same_for_the_mover(&record.setup, &record.state, &state);
            changed += memcmp(&state, &record.state, record.setup.game->rules->state_size) != 0;
        }
        assert_true(changed > 0 || record.count <= KB_MAX_SEATS);
        kb_record_free(&record);
    }
}

static void assert_every_level_plays(const char *text, const char *expected) {
    kb_error error = {0};
    kb_record record = read_record(text);
    kb_move wanted, move;
    assert_true(kb_record_read_move(&record, expected, &(kb_style){0}, &wanted, &error));
    for (int i = 0; i < KB_COUNT(levels); i++) {
        kb_bot *bot = kb_bot_open(levels[i], &record.setup, &(kb_host){0}, &error);
        assert_non_null(bot);
        for (uint64_t seed = 0; seed < 20; seed++) {
            assert_true(kb_bot_choose(bot, &record, seed, NULL, &move, &error));
            assert_int_equal(move, wanted);
        }
        kb_bot_close(bot);
    }
    kb_record_free(&record);
}

static void every_level_takes_a_win_and_sees_a_threat(void **unused) {
    (void)unused;
    assert_every_level_plays("game: connect4; moves: 1, 7, 1, 7, 1, 7", "1");
    assert_every_level_plays("game: connect4; moves: 1, 7, 1, 7, 1", "1");
    assert_every_level_plays("game: tictactoe; moves: 0, 4, 1", "2");
    assert_every_level_plays("game: nim:heaps=5,misere=on", "1-4");
    assert_every_level_plays("game: doudizhu; hand1: 34567; hand2: ?5; hand3: ?5", "34567");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(forgetting_keeps_what_is_in_sight),
        cmocka_unit_test(every_level_takes_a_win_and_sees_a_threat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
