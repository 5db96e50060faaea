// The classic learners' parts: backpropagation, and what a log teaches.
#include "classic/fit.h"
#include "host/log_read.h"
#include "support/records.h"

static const kb_game *tictactoe(void) {
    kb_record record = read_record("game: tictactoe");
    const kb_game *game = record.setup.game;
    kb_record_free(&record);
    return game;
}

static float logit_with(const kb_sigmoid_net *net, size_t at, float weight, kb_marks marks) {
    kb_sigmoid_pass pass;
    kb_half kept = net->parameters[at];
    net->parameters[at] = kb_half_from_float(weight);
    kb_sigmoid_run(net, marks, &pass);
    net->parameters[at] = kept;
    return logf(pass.outputs[2] / (1 - pass.outputs[2]));
}

static void the_gradient_matches_differences(void **state) {
    (void)state;
    const float step = 1.0F / 16, slopes[KB_MAX_BOARD_MOVES] = {[2] = 1};
    const kb_marks marks = {0021, 0402};
    // A hidden layer with padding, and one without.
    for (int hidden = 5; hidden <= 32; hidden += 27) {
        kb_classic_learner learner;
        kb_sigmoid_pass pass;
        assert_true(kb_classic_learner_open(&learner, tictactoe(), hidden, 1, &(kb_error){0}));
        const kb_sigmoid_net *net = &learner.net;
        for (size_t i = 0; i < net->size; i++)
            net->parameters[i] =
                kb_half_from_float((float)(kb_rng_below(&learner.rng, 17) - 8) / 8);
        kb_sigmoid_run(net, marks, &pass);
        kb_sigmoid_gradient(net, &pass, slopes, learner.gradient);
        for (size_t i = 0; i < net->size; i++) {
            float weight = kb_half_to_float(net->parameters[i]);
            float rise =
                logit_with(net, i, weight + step, marks) - logit_with(net, i, weight - step, marks);
            assert_true(fabsf(rise / (2 * step) - learner.gradient[i]) < 2e-3F);
        }
        kb_classic_learner_free(&learner);
    }
}

// The target that a log of these games gives the last of `moves`.
static float target_of(const char *moves, bool forks) {
    static const char *const games[] = {
        "0, 3, 1, 4, 2",             // X wins at once
        "0, 3, 1, 4, 8, 5",          // X overlooks that, and O wins
        "0, 1, 4, 8, 6, 3, 2",       // X forks with 6
        "0, 1, 4, 8, 2, 6, 3, 7",    // X overlooks the fork, and loses
        "0, 2, 4, 8, 3, 1, 6",       // 3 threatens twice, and O overlooks 5
        "0, 2, 4, 8, 3, 5",          // but not here
        "0, 4, 8, 1, 7, 6, 2, 5, 3", // a draw
    };
    const kb_board *board = tictactoe()->features->board;
    kb_text text = {0}, typed = {0};
    kb_text_add(&text, KB_LOG_HEADER "\n");
    kb_marks marks = {0};
    kb_move move = 0;
    for (int i = 0; i <= KB_COUNT(games); i++) {
        kb_text_clear(&typed);
        kb_text_add(&typed, "game: tictactoe; moves: %s", i < KB_COUNT(games) ? games[i] : moves);
        kb_record record = read_record(kb_text_string(&typed));
        if (i < KB_COUNT(games))
            kb_log_write_game(&record, &text);
        move = record.moves[record.count - 1];
        kb_record_rewind(&record, record.count - 1);
        marks = board->marks(&record.state);
        kb_record_free(&record);
    }
    kb_log log;
    kb_fit_dataset dataset;
    kb_error error = {0};
    assert_true(kb_log_read(&log, kb_text_string(&text), board, forks, &error));
    assert_true(kb_fit_dataset_from(&dataset, &log, forks, &error));
    float target = kb_fit_example_for(&dataset, marks)->targets[move];
    kb_fit_dataset_free(&dataset);
    kb_log_free(&log);
    kb_text_free(&text);
    kb_text_free(&typed);
    return target;
}

static void a_target_follows_the_mean_weight(void **state) {
    (void)state;
    float won = target_of("0, 3, 1, 4, 2", false), lost = target_of("0, 3, 1, 4, 8", false);
    assert_true(won > lost);
    assert_float_equal(target_of("0, 3, 1, 4", false), (won + lost) / 2, 1e-6);
    assert_float_equal(target_of("0, 4", false), (won + lost) / 2, 1e-6);
}

static void forks_rank_wins_and_forks_beyond_any_weight(void **state) {
    (void)state;
    float wins = target_of("0, 3, 1, 4, 2", true), forks = target_of("0, 1, 4, 8, 6", true);
    float lets_fork = target_of("0, 1, 4, 8", true), lets_win = target_of("0, 3, 1, 4", true);
    assert_true(wins > forks && forks > target_of("0, 3, 1, 4, 2", false));
    assert_true(lets_win < lets_fork && lets_fork < target_of("0, 3, 1, 4, 8", false));
    // Two threats that let the opponent win are no fork, and the last move of a draw is no win.
    assert_true(target_of("0, 2, 4, 8, 3", true) == lets_win);
    assert_true(target_of("0, 2, 4, 8", true) == target_of("0, 2, 4, 8", false));
    assert_true(target_of("0, 4, 8, 1, 7, 6, 2, 5, 3", true) == target_of("0, 4", false));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gradient_matches_differences),
        cmocka_unit_test(a_target_follows_the_mean_weight),
        cmocka_unit_test(forks_rank_wins_and_forks_beyond_any_weight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
