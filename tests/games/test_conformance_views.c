// Under every game and option, nothing that a seat is shown or advised depends on what it cannot
// see.
#include "interface/display.h"
#include "interface/heuristics.h"
#include "support/advice.h"
#include "support/variants.h"

// Every bot, with a limit that repeats exactly. A bot may refuse a game or a position. Tables are
// kept small, as AddressSanitizer is slow to free large ones.
static const char *const bots[] = {
    "random",
    "rules",
    "lowest",
    "novice",
    "casual",
    "strong",
    "uct:iterations=30",
    "uct:iterations=30,solver=on,playout=rules,depth=4",
    "ismcts:iterations=30",
    "ismcts:iterations=30,solver=on,playout=random,depth=4",
    "minimax:iterations=200,memory=1",
    "pimc:iterations=200,memory=1",
    "net",
    "expert:iterations=1,memory=1",
};

static int answers[KB_COUNT(bots)];

static void write_view(const kb_record *record, int seat, kb_text *out) {
    kb_view view = view_of(record, seat);
    kb_record_write(&view.seen, out);
    kb_view_free(&view);
}

static void assert_same_view(const kb_record *a, const kb_record *b, int seat) {
    kb_text first = {0}, second = {0};
    write_view(a, seat, &first);
    write_view(b, seat, &second);
    assert_string_equal(kb_text_string(&first), kb_text_string(&second));
    kb_text_free(&first);
    kb_text_free(&second);
}

// A seat, or a spectator.
static int any_viewer(const kb_record *record, kb_rng *rng) {
    return kb_rng_below(rng, record->setup.options.seats + 1) - 1;
}

// All that a viewer is shown of a state, and the moves if they are his.
static void write_sight(const kb_game *game, const kb_state *state, int viewer, kb_text *out) {
    static const char *const names[KB_MAX_SEATS] = {"A", "B", "C", "D", "E", "F"};
    for (kb_lang lang = KB_ENGLISH; lang <= KB_CHINESE; lang++)
        game->display->draw(state, viewer, names, &(kb_style){true, lang == KB_ENGLISH, lang}, out);
    json_t *fields = game->display->describe(state, viewer);
    char *dump = json_dumps(fields, 0);
    assert_non_null(dump);
    kb_text_add(out, "%s\nturn %d, actors %x\n", dump, game->rules->turn(state),
                kb_actors_in(game->rules, state));
    free(dump);
    json_decref(fields);
    kb_move moves[KB_MAX_MOVES];
    for (int i = 0, count = kb_moves_of(game->rules, state, viewer, moves); i < count; i++)
        kb_text_add(out, "%llx ", (unsigned long long)moves[i]);
}

static void assert_same_sight(const kb_record *record, const kb_state *other, int viewer) {
    kb_text first = {0}, second = {0};
    write_sight(record->setup.game, &record->state, viewer, &first);
    write_sight(record->setup.game, other, viewer, &second);
    assert_string_equal(kb_text_string(&first), kb_text_string(&second));
    kb_text_free(&first);
    kb_text_free(&second);
}

static kb_state redealt(const kb_record *record, int seat, kb_rng *rng) {
    kb_state state = record->state;
    if (record->setup.game->hidden && !record->setup.options.open)
        record->setup.game->hidden->redeal(&state, seat, rng);
    return state;
}

static void check_sampled_world(const kb_record *record, kb_rng *rng) {
    int viewer = any_viewer(record, rng);
    kb_record other = shuffle_unseen(record, viewer, rng);
    assert_same_view(record, &other, viewer);
    assert_same_sight(record, &other.state, viewer);
    kb_record_free(&other);
}

static void a_sampled_world_gives_the_same_view(void **state) {
    (void)state;
    check_positions(REPEATS(5), 15, check_sampled_world);
}

static void check_view_text(const kb_record *record, kb_rng *rng) {
    int viewer = any_viewer(record, rng);
    kb_text text = {0};
    write_view(record, viewer, &text);
    assert_null(strstr(kb_text_string(&text), "seed"));
    kb_record read = read_record(kb_text_string(&text));
    assert_same_view(record, &read, viewer);
    assert_same_sight(record, &read.state, viewer);
    kb_record_free(&read);
    kb_text_free(&text);
}

static void views_read_back(void **state) {
    (void)state;
    check_positions(REPEATS(5), 15, check_view_text);
}

// The hands hold no card more often than the pack, and are as large as they were.
static void check_hands(const kb_record *record, const kb_state *other) {
    const kb_cards *cards = record->setup.game->cards;
    uint8_t faces[KB_MAX_CARDS];
    int left[KB_MAX_FACES] = {0};
    for (int i = cards->pack(&record->setup.options, faces) - 1; i >= 0; i--)
        left[faces[i]]++;
    for (int seat = 0; seat < record->setup.options.seats; seat++) {
        int size = cards->hand(&record->state, seat, faces);
        assert_int_equal(cards->hand(other, seat, faces), size);
        for (int i = 0; i < size; i++)
            assert_true(left[faces[i]]-- > 0);
    }
}

static void check_redeal(const kb_record *record, kb_rng *rng) {
    int viewer = any_viewer(record, rng);
    kb_state other = redealt(record, viewer, rng);
    assert_same_sight(record, &other, viewer);
    if (record->setup.game->cards)
        check_hands(record, &other);
}

static void a_redeal_changes_nothing_in_sight(void **state) {
    (void)state;
    check_positions(REPEATS(4), 8, check_redeal);
}

// A search redeals its last world, so a trace of the true one must not outlive a redeal.
static void check_forgetting(const kb_record *record, kb_rng *rng) {
    const kb_game *game = record->setup.game;
    int seat = kb_record_turn(record);
    if (seat == KB_NOBODY || record->setup.options.open) // open cards are never dealt again
        return;
    kb_record other = shuffle_unseen(record, seat, rng);
    kb_rng same = *rng;
    kb_state first = redealt(record, seat, rng), second = redealt(&other, seat, &same);
    assert_memory_equal(&first, &second, game->rules->state_size);
    kb_record_free(&other);
}

static void a_redeal_forgets_the_hidden_cards(void **state) {
    (void)state;
    check_positions(REPEATS(4), 15, check_forgetting);
}

static void check_policies(const kb_record *record, kb_rng *rng) {
    const kb_game *game = record->setup.game;
    if (kb_record_turn(record) == KB_NOBODY)
        return;
    kb_state other = redealt(record, kb_record_turn(record), rng);
    kb_move moves[KB_MAX_MOVES];
    int count = game->rules->moves(&record->state, moves);
    for (const kb_policy *policy = game->heuristics->policies; policy->name; policy++) {
        kb_rng same = *rng;
        kb_move move = policy->choose(&record->state, rng);
        if (kb_find_move(moves, count, move) < 0)
            fail_msg("%s chooses a move that is not listed", policy->name);
        if (policy->choose(&other, &same) != move)
            fail_msg("%s looks at what is hidden", policy->name);
    }
}

static void policies_do_not_peek(void **state) {
    (void)state;
    check_positions(REPEATS(8), 2, check_policies);
}

static void check_bots_in(const kb_record *record, int seat, kb_rng *rng) {
    kb_record other = shuffle_unseen(record, seat, rng);
    for (int i = 0; i < KB_COUNT(bots); i++) {
        kb_ask ask = {.seed = kb_rng_next(rng), .with_cards = true};
        kb_advice first, second;
        kb_error why = {0}, why_again = {0};
        bool answered = try_advice_to(record, seat, bots[i], &ask, &first, &why);
        assert_int_equal(try_advice_to(&other, seat, bots[i], &ask, &second, &why_again), answered);
        assert_string_equal(why.message, why_again.message);
        if (answered)
            assert_same_advice(&first, &second);
        answers[i] += answered;
    }
    kb_record_free(&other);
}

static void check_bots(const kb_record *record, kb_rng *rng) {
    if (kb_record_turn(record) != KB_NOBODY)
        check_bots_in(record, kb_record_turn(record), rng);
}

// Only where the seat has a card to throw in, which is not often.
static void check_bots_out_of_turn(const kb_record *record, kb_rng *rng) {
    kb_move moves[KB_MAX_MOVES];
    const kb_rules *rules = record->setup.game->rules;
    int seat = kb_record_turn(record) == KB_NOBODY ? KB_NOBODY : any_actor(record, rng);
    if (seat != kb_record_turn(record) && kb_moves_of(rules, &record->state, seat, moves) &&
        kb_without_seat(moves[0]) != rules->free_order->decline)
        check_bots_in(record, seat, rng);
}

static void assert_all_answered(void) {
    for (int i = 0; i < KB_COUNT(bots); i++)
        if (!answers[i])
            fail_msg("%s never answered", bots[i]);
    memset(answers, 0, sizeof answers);
}

static void bots_do_not_peek(void **state) {
    (void)state;
    check_positions(REPEATS(2), 60 / REPEATS(2), check_bots);
    assert_all_answered();
}

static void bots_do_not_peek_out_of_turn(void **state) {
    (void)state;
    check_positions(REPEATS(2), 2, check_bots_out_of_turn);
    assert_all_answered();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_sampled_world_gives_the_same_view, report_position),
        cmocka_unit_test_teardown(views_read_back, report_position),
        cmocka_unit_test_teardown(a_redeal_changes_nothing_in_sight, report_position),
        cmocka_unit_test_teardown(a_redeal_forgets_the_hidden_cards, report_position),
        cmocka_unit_test_teardown(policies_do_not_peek, report_position),
        cmocka_unit_test_teardown(bots_do_not_peek, report_position),
        cmocka_unit_test_teardown(bots_do_not_peek_out_of_turn, report_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
