// PUCT, with guides written by hand.
#include "search/mcts/mcts.h"
#include "support/advice.h"

typedef struct {
    float first_prior;  // of each position's first move; the others share the rest
    kb_move good_start; // the value is 0.9 for the searching seat after this move, else 0.1
} score;

// The line must lead from the root's world to the position.
static void check_line(const kb_guide_query *at) {
    const kb_rules *rules = at->view->seen.setup.game->rules;
    kb_state state = *at->root;
    for (int i = 0; i < at->length; i++)
        rules->apply(&state, at->line[i]);
    assert_memory_equal(&state, at->state, rules->state_size);
    assert_int_not_equal(rules->turn(&state), KB_NOBODY);
}

static void give_priors(const void *context, const kb_guide_query *at, const kb_move *moves,
                        int count, float *priors) {
    (void)moves;
    check_line(at);
    priors[0] = ((const score *)context)->first_prior;
    for (int i = 1; i < count; i++)
        priors[i] = (1 - priors[0]) / (float)(count - 1);
}

static void give_value(const void *context, const kb_guide_query *at, float *scores) {
    check_line(at);
    scores[at->view->seat] = at->line[0] == ((const score *)context)->good_start ? 0.9F : 0.1F;
    scores[1 - at->view->seat] = 1 - scores[at->view->seat];
}

// Searches with a guide that values only the last legal move, or none. `moves` gets the legal ones.
static void search(const char *text, kb_mcts_settings settings, float first_prior,
                   bool last_is_good, kb_move *moves, kb_advice *advice) {
    kb_record record = read_record(text);
    kb_view view = view_of(&record, kb_record_turn(&record));
    kb_rng rng = kb_rng_from(1);
    int count = record.setup.game->rules->moves(&record.state, moves);
    score held = {first_prior, last_is_good ? moves[count - 1] : KB_UNSEEN_MOVE};
    kb_guide guide = {&held, give_priors, give_value};
    settings.guide = &guide;
    settings.c = 1;
    settings.depth = KB_TO_THE_END;
    kb_question question = {.view = &view,
                            .moves = moves,
                            .count = count,
                            .rng = &rng,
                            .limits = {.iterations = 300, .memory = 1 << 20, .threads = 1}};
    kb_advice_begin(advice, &question);
    assert_true(kb_mcts(&settings, &question, advice, &(kb_error){0}));
    kb_view_free(&view);
    kb_record_free(&record);
}

static const char *const records[] = {"game: durak:open=on; seed: 1", "game: durak; seed: 1"};
static const kb_mcts_settings value_alone = {.playout = KB_PLAYOUT_NONE};

static void among_equal_values_visits_follow_the_priors(void **state) {
    (void)state;
    for (int i = 0; i < KB_COUNT(records); i++) {
        kb_move moves[KB_MAX_MOVES];
        kb_advice advice;
        search(records[i], value_alone, 0.5F, false, moves, &advice);
        assert_int_equal(advice.moves[0].move, moves[0]);
        assert_in_range(advice.moves[0].visits, 145, 160);
    }
}

static void a_value_overrules_a_prior(void **state) {
    (void)state;
    for (int i = 0; i < KB_COUNT(records); i++) {
        kb_move moves[KB_MAX_MOVES];
        kb_advice advice;
        search(records[i], value_alone, 0.3F, true, moves, &advice);
        assert_int_equal(advice.moves[0].move, moves[advice.count - 1]);
        assert_float_equal(advice.moves[0].win, 0.9, 1e-4);
    }
}

static void a_playout_is_averaged_with_the_value(void **state) {
    (void)state;
    kb_move moves[KB_MAX_MOVES];
    kb_advice advice;
    search("game: durak; seed: 1", (kb_mcts_settings){.playout = KB_PLAYOUT_RANDOM}, 0.3F, true,
           moves, &advice);
    assert_float_equal(advice.moves[0].win, (0.9 + 0.5) / 2, 0.08);
}

static void the_end_of_a_game_overrules_the_guide(void **state) {
    (void)state;
    kb_move moves[KB_MAX_MOVES];
    kb_advice advice;
    search("game: tictactoe; moves: 0, 3, 1, 4",
           (kb_mcts_settings){.playout = KB_PLAYOUT_NONE, .solver = true}, 0.1F, true, moves,
           &advice);
    assert_true(advice.moves[0].move == 2 && advice.moves[0].win == 1 && advice.iterations < 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(among_equal_values_visits_follow_the_priors),
        cmocka_unit_test(a_value_overrules_a_prior),
        cmocka_unit_test(a_playout_is_averaged_with_the_value),
        cmocka_unit_test(the_end_of_a_game_overrules_the_guide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
