// What only a made-up bot can show of the requests. tests/requests/test_engine.py covers the rest.
#include "bots/kind.h"
#include "requests/requests.h"
#include "support/records.h"

static int opened, closed;

static bool open_bot(kb_bot *bot, const char *spec, const kb_host *host, kb_error *error) {
    (void)bot, (void)spec, (void)host, (void)error;
    opened++;
    return true;
}

static void close_bot(kb_bot *bot) {
    (void)bot;
    closed++;
}

// Believes that seat 2 holds the pack's highest card one time in four, and seat 3 always.
static bool advise(kb_bot *bot, const kb_question *question, kb_advice *advice, kb_error *error) {
    (void)question, (void)error;
    uint8_t faces[KB_MAX_CARDS];
    int highest = faces[bot->game->cards->pack(&bot->options, faces) - 1];
    advice->has_cards = true;
    memset(&advice->cards, 0, sizeof advice->cards);
    advice->cards.of[1][highest] = 0.25F;
    advice->cards.of[2][highest] = 1;
    return true;
}

static const kb_bot_kind believer = {
    .name = "exec", .open = open_bot, .advise = advise, .close = close_bot};

static json_t *analyse(kb_responder *responder, const char *record, const char *bot) {
    kb_error error = {0};
    json_t *request = json_pack("{ss ss ss}", "do", "analyse", "record", record, "bot", bot);
    json_t *reply = kb_respond(responder, request, &error);
    json_decref(request);
    assert_string_equal(error.message, "");
    return reply;
}

static void cards_go_by_seat_and_rank(void **unused) {
    (void)unused;
    kb_responder responder = {.host.outside = &believer};
    json_t *reply = analyse(&responder, "game: doudizhu:bidding=off; seed: 1", "exec:a");
    double low, second, third;
    assert_int_equal(
        json_unpack(reply, "{s[n {sf sf} {sf} !]}", "cards", "3", &low, "R", &second, "R", &third),
        0);
    assert_true(low == 0 && second == 0.25 && third == 1);
    assert_int_equal(json_object_size(json_array_get(json_object_get(reply, "cards"), 1)), 15);
    json_decref(reply);
    kb_responder_free(&responder);
}

static void a_bot_stays_open_for_the_same_spec_and_game(void **unused) {
    (void)unused;
    static const struct {
        const char *record, *bot;
        int opened;
    } steps[] = {
        {"game: durak; seed: 1", "exec:a", 1},    {"game: durak:players=2; seed: 2", "exec:a", 1},
        {"game: durak; seed: 2", "exec:b", 2},    {"game: durak:players=3; seed: 2", "exec:b", 3},
        {"game: doudizhu; seed: 2", "exec:b", 4},
    };
    kb_responder responder = {.host.outside = &believer};
    opened = closed = 0;
    for (int i = 0; i < KB_COUNT(steps); i++) {
        json_decref(analyse(&responder, steps[i].record, steps[i].bot));
        assert_int_equal(opened, steps[i].opened);
    }
    kb_responder_free(&responder);
    assert_int_equal(closed, opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cards_go_by_seat_and_rank),
        cmocka_unit_test(a_bot_stays_open_for_the_same_spec_and_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
