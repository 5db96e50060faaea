// include/kibitz.h, as an app uses it.
#include "support/records.h"
#include <kibitz.h>

#define OK(call)                                                                                   \
    do {                                                                                           \
        if ((call) != KB_SUCCESS)                                                                  \
            fail_msg("%s", kb_message(engine));                                                    \
        assert_string_equal(kb_message(engine), "");                                               \
    } while (0)

#define REFUSED(call, cause)                                                                       \
    do {                                                                                           \
        assert_int_equal(call, KB_ERROR_INPUT);                                                    \
        if (!strstr(kb_message(engine), cause))                                                    \
            fail_msg("refused with: %s", kb_message(engine));                                      \
    } while (0)

static int open_engine(void **state) {
    return (*state = kb_open()) == NULL;
}

static int close_engine(void **state) {
    kb_close(*state);
    return 0;
}

static bool is_listed(const char *const *moves, const char *move) {
    while (*moves && strcmp(*moves, move) != 0)
        moves++;
    return *moves != NULL;
}

static void seats_act_out_of_turn(void **state) {
    kb_engine *engine = *state;
    const char *const *moves, *const *others;
    const char *move;
    assert_int_equal(kb_actors(engine), 0);
    REFUSED(kb_play_for(engine, 1, "6S"), "no game yet");
    OK(kb_load_game(engine, "game: durak:players=3,order=free; trump: H; turn: 1;"
                            "hand1: 6S 9D; hand2: 7S 7D 7C 8C; hand3: 6D 6C AS"));
    assert_int_equal(kb_actors(engine), 1);
    REFUSED(kb_play_for(engine, 3, "6D"), "seat 3 must wait");
    OK(kb_bot_move_for(engine, 3, "rules", 1, &move));
    assert_string_equal(move, "wait");
    OK(kb_play_for(engine, 1, "6S"));
    assert_int_equal(kb_actors(engine), 7);
    OK(kb_legal_moves(engine, &moves));
    OK(kb_legal_moves_for(engine, 3, &others));
    assert_true(is_listed(moves, "take") && is_listed(others, "@3 6C") && !others[2]);
    OK(kb_bot_move_for(engine, 1, "rules", 1, &move));
    assert_string_equal(move, "wait");
    OK(kb_bot_move_for(engine, 3, "lowest", 1, &move));
    assert_string_equal(move, "@3 6D");
    REFUSED(kb_play_for(engine, 3, "wait"), "no move");
    REFUSED(kb_play_for(engine, 4, "6D"), "no seat 4");
    OK(kb_play_for(engine, 3, move));
    OK(kb_play_for(engine, 3, "6C"));
    assert_int_equal(kb_actors(engine), 7);
}

static void a_game_is_played_to_its_result(void **state) {
    kb_engine *engine = *state;
    const char *const *moves;
    OK(kb_load_game(engine, "game: tictactoe; moves: 0, 3, 1, 4, 8, 6"));
    assert_int_equal(kb_seats(engine), 2);
    assert_int_equal(kb_turn(engine), 1);
    OK(kb_legal_moves(engine, &moves));
    assert_string_equal(moves[0], "2");
    assert_string_equal(moves[1], "5");
    assert_string_equal(moves[2], "7");
    assert_null(moves[3]);
    REFUSED(kb_score(engine, 1, NULL, NULL), "not over");

    const char *move;
    OK(kb_bot_move(engine, "minimax", 1, &move));
    assert_string_equal(move, "2");
    OK(kb_play(engine, move));
    assert_int_equal(kb_turn(engine), 0);
    double score, points;
    OK(kb_score(engine, 1, &score, NULL));
    OK(kb_score(engine, 2, NULL, &points));
    assert_true(score == 1 && points == -1);
    OK(kb_legal_moves(engine, &moves));
    assert_null(moves[0]);
    REFUSED(kb_bot_move(engine, "random", 1, &move), "over");
    REFUSED(kb_play(engine, "5"), "over");
}

// A second engine holds only the mover's view, so a bot that looked further would choose otherwise.
static void play_beside_the_view(kb_engine *engine, const char *game, const char *bot) {
    kb_engine *blind = kb_open();
    OK(kb_new_game(engine, game, 3));
    while (kb_turn(engine)) {
        const char *view, *move, *blind_move, *const *moves;
        OK(kb_seat_view(engine, kb_turn(engine), &view));
        OK(kb_legal_moves(engine, &moves));
        OK(kb_bot_move(engine, bot, 3, &move));
        assert_int_equal(kb_load_game(blind, view), KB_SUCCESS);
        assert_int_equal(kb_bot_move(blind, bot, 3, &blind_move), KB_SUCCESS);
        assert_string_equal(move, blind_move);
        assert_true(is_listed(moves, move));
        OK(kb_play(engine, move));
    }
    OK(kb_score(engine, kb_seats(engine), NULL, NULL));
    kb_close(blind);
}

static void a_bot_needs_only_the_view(void **state) {
    play_beside_the_view(*state, "durak:players=3", "ismcts:iterations=20");
    play_beside_the_view(*state, "doudizhu", "net");
    play_beside_the_view(*state, "rps", "random");
}

static void a_seed_deals_as_in_a_record(void **state) {
    kb_engine *engine = *state;
    const char *saved, *view;
    kb_text wanted = {0};
    kb_record record = read_record("game: durak; seed: 18446744073709551615");
    kb_record_write(&record, &wanted);
    OK(kb_new_game(engine, "Durak", UINT64_MAX));
    OK(kb_save_game(engine, &saved));
    OK(kb_seat_view(engine, 2, &view));
    assert_non_null(strstr(view, "hand1: ?"));
    assert_null(strstr(view, "hand2: ?"));
    OK(kb_load_game(engine, saved));
    OK(kb_save_game(engine, &saved));
    assert_string_equal(saved, kb_text_string(&wanted));
    kb_text_free(&wanted);
    kb_record_free(&record);
}

static void a_view_can_be_followed(void **state) {
    kb_engine *engine = *state;
    const char *move, *const *moves;
    OK(kb_load_game(engine, "game: durak; hand1: 6S 7D; hand2: ?2; trump: H; turn: 1"));
    OK(kb_play(engine, "6♠"));
    REFUSED(kb_legal_moves(engine, &moves), "seat 2");
    assert_null(moves);
    REFUSED(kb_bot_move(engine, "rules", 1, &move), "seat 2");
    OK(kb_play(engine, "10s"));
    assert_int_equal(kb_turn(engine), 1);
}

static void a_new_engine_has_no_game(void **state) {
    kb_engine *engine = *state;
    const char *text, *const *moves;
    assert_string_equal(kb_message(engine), "");
    assert_int_equal(kb_seats(engine), 0);
    assert_int_equal(kb_turn(engine), 0);
    REFUSED(kb_save_game(engine, &text), "no game");
    REFUSED(kb_seat_view(engine, 1, &text), "no game");
    REFUSED(kb_legal_moves(engine, &moves), "no game");
    REFUSED(kb_play(engine, "4"), "no game");
    REFUSED(kb_score(engine, 1, NULL, NULL), "no game");
    REFUSED(kb_bot_move(engine, "random", 1, &text), "no game");
    kb_close(NULL);
}

static void a_refusal_loses_nothing(void **state) {
    kb_engine *engine = *state;
    const char *text = "";
    OK(kb_load_game(engine, "game: tictactoe; moves: 4"));
    REFUSED(kb_new_game(engine, "chess", 1), "unknown game");
    REFUSED(kb_load_game(engine, "game: nim; moves: 9-9"), "heap");
    REFUSED(kb_play(engine, "4"), "cell 4 is taken");
    REFUSED(kb_play(engine, "\xff"), "UTF-8");
    REFUSED(kb_seat_view(engine, 0, &text), "seats are 1 to 2");
    assert_null(text);
    REFUSED(kb_seat_view(engine, 3, &text), "seats are 1 to 2");
    REFUSED(kb_bot_move(engine, "oracle", 1, &text), "oracle");
    REFUSED(kb_bot_move(engine, "exec:true", 1, &text), "exec");
    REFUSED(kb_set_language(engine, "fr"), "\"zh\"");
    OK(kb_save_game(engine, &text));
    assert_string_equal(text, "kibitz: 1\ngame: tictactoe\nmoves: 4\n");
}

static void requests_get_a_reply_and_a_code(void **state) {
    kb_engine *engine = *state;
    const char *reply;
    OK(kb_json_request(engine, "{\"id\":1,\n\"do\":\"moves\",\"record\":\"game: nim:heaps=2\"}",
                       &reply));
    assert_string_equal(reply, "{\"id\":1,\"turn\":1,\"actors\":[1],\"moves\":[\"1-1\",\"1-2\"]}");
    assert_int_equal(kb_seats(engine), 0);
    REFUSED(kb_json_request(engine, reply, &reply), "\"do\"");
    assert_string_equal(reply, "{\"id\":1,\"error\":\"the request needs \\\"do\\\"\"}");
    REFUSED(kb_json_request(engine, "{", &reply), "bad JSON");
}

static void requests_without_a_seed_differ_between_engines(void **state) {
    kb_engine *engine = *state, *other = kb_open();
    const char *request = "{\"do\":\"new\",\"game\":\"durak\"}", *first, *second;
    OK(kb_json_request(engine, request, &first));
    assert_int_equal(kb_json_request(other, request, &second), KB_SUCCESS);
    assert_string_not_equal(first, second);
    kb_close(other);
}

static void messages_follow_the_language(void **state) {
    kb_engine *engine = *state;
    const char *reply;
    OK(kb_set_language(engine, "ru"));
    OK(kb_load_game(engine, "game: tictactoe; moves: 4"));
    REFUSED(kb_json_request(engine, "{\"do\":\"moves\",\"record\":\"game: tictactoe; moves: 4,4\"}",
                            &reply),
            "занята");
    REFUSED(kb_json_request(engine, "{\"lang\":\"en\"}", &reply), "needs");
    REFUSED(kb_play(engine, "4"), "занята");
}

#define WITH_ENGINE(test) cmocka_unit_test_setup_teardown(test, open_engine, close_engine)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_ENGINE(a_game_is_played_to_its_result),
        WITH_ENGINE(seats_act_out_of_turn),
        WITH_ENGINE(a_bot_needs_only_the_view),
        WITH_ENGINE(a_seed_deals_as_in_a_record),
        WITH_ENGINE(a_view_can_be_followed),
        WITH_ENGINE(a_new_engine_has_no_game),
        WITH_ENGINE(a_refusal_loses_nothing),
        WITH_ENGINE(requests_get_a_reply_and_a_code),
        WITH_ENGINE(requests_without_a_seed_differ_between_engines),
        WITH_ENGINE(messages_follow_the_language),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
