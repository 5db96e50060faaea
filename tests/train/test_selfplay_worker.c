// What one game of training teaches.
#include "interface/heuristics.h"
#include "support/nets.h"
#include "support/records.h"
#include "train/selfplay_worker.h"

static void see(void *context, kb_move move) {
    kb_record *record = context;
    record->setup.game->rules->apply(&record->state, move);
}

static bool choose_first(void *context, kb_rng *rng, kb_move *move) {
    (void)rng;
    const kb_record *record = context;
    kb_move moves[KB_MAX_MOVES];
    record->setup.game->rules->moves(&record->state, moves);
    *move = moves[0];
    return true;
}

// The gradient of each output's bias, over all stacks, in a net of zeros.
static void play_one(bool sparring, float *slopes) {
    kb_record record = deal_record("doudizhu:bidding=off", 1);
    kb_model model;
    assert_true(kb_model_create(&model, record.setup.game, (int[]){32, 16, 16}, &(kb_error){0}));
    kb_selfplay_worker *worker = kb_selfplay_worker_new(&model);
    kb_opponent opponent = {see, choose_first, &record};
    kb_rng rng = kb_rng_from(1);
    kb_selfplay_worker_begin(worker);
    kb_selfplay_worker_play(worker, &record.setup, 0.1F, sparring ? &opponent : NULL, &rng);
    kb_selfplay_worker_end(worker);
    for (int stack = 0; stack < model.critic.shape.stacks; stack++) {
        kb_layer last = model.critic.stacks[stack][KB_STACK_LAYERS - 1];
        const float *biases = kb_selfplay_worker_gradient(worker, KB_CRITIC) + last.offset +
                              (size_t)last.inputs * (size_t)last.width;
        for (int i = 0; i < KB_OUTPUTS; i++)
            slopes[i] += fabsf(biases[i]);
    }
    kb_selfplay_worker_free(worker);
    kb_model_free(&model);
    kb_record_free(&record);
}

static void sparring_teaches_both_terms_of_a_value(void **state) {
    (void)state;
    float slopes[KB_OUTPUTS] = {0};
    play_one(true, slopes);
    for (int goal = 0; goal < 2; goal++)
        assert_true(slopes[goal] > 0 && slopes[KB_CRITIC_SPARRING + goal] == slopes[goal]);
}

static void self_play_leaves_the_sparring_term_alone(void **state) {
    (void)state;
    float slopes[KB_OUTPUTS] = {0};
    play_one(false, slopes);
    for (int goal = 0; goal < 2; goal++)
        assert_true(slopes[goal] > 0 && slopes[KB_CRITIC_SPARRING + goal] == 0);
}

// Only differences between advantages are fitted, so nothing would check a drift of them all.
static void huge_errors_do_not_move_all_advantages_one_way(void **state) {
    (void)state;
    kb_model model = shipped_model("doudizhu", "doudizhu");
    kb_selfplay_worker *worker = kb_selfplay_worker_new(&model);
    kb_selfplay_worker_begin(worker);
    for (uint64_t seed = 0; seed < 60; seed++) {
        kb_record record = deal_record("doudizhu:bidding=off,double=super,shuffle=clumped", seed);
        kb_rng rng = kb_rng_from(seed);
        kb_selfplay_worker_play(worker, &record.setup, 0.01F, NULL, &rng);
        kb_record_free(&record);
    }
    kb_selfplay_worker_end(worker);
    for (int role = 0; role < 3; role++) {
        kb_layer last = model.policy.stacks[role][KB_STACK_LAYERS - 1];
        const float *biases = kb_selfplay_worker_gradient(worker, KB_POLICY) + last.offset +
                              (size_t)last.inputs * (size_t)last.width;
        assert_float_equal(biases[KB_POLICY_POINTS_ADVANTAGE], 0, 1e-3);
        assert_true(fabsf(biases[KB_POLICY_WIN_LOGIT]) > 1e-3);
    }
    kb_selfplay_worker_free(worker);
    kb_model_free(&model);
}

static const kb_game *doudizhu;
static unsigned rule_bidders;

static kb_move note_bidder(const kb_state *state, kb_rng *rng) {
    assert_true(kb_bidding(doudizhu->rules, state));
    rule_bidders |= 1U << doudizhu->rules->turn(state);
    return doudizhu->heuristics->policies->choose(state, rng);
}

static void in_some_games_all_seats_but_one_bid_by_rule(void **state) {
    (void)state;
    kb_model model = shipped_model("doudizhu", "doudizhu");
    kb_selfplay_worker *worker = kb_selfplay_worker_new(&model);
    kb_game watched = *(doudizhu = model.game);
    kb_heuristics heuristics = {.policies = (kb_policy[]){{"rules", note_bidder}, {0}}};
    watched.heuristics = &heuristics;
    int games[4] = {0}; // by the number of seats that bid by rule
    kb_selfplay_worker_begin(worker);
    for (uint64_t seed = 0; seed < 60; seed++) {
        kb_record record = deal_record("doudizhu", seed);
        kb_setup setup = record.setup;
        kb_rng rng = kb_rng_from(seed);
        setup.game = &watched;
        rule_bidders = 0;
        kb_selfplay_worker_play(worker, &setup, 0.01F, NULL, &rng);
        games[kb_popcount(rule_bidders)]++;
        kb_record_free(&record);
    }
    assert_true(games[0] >= 10 && games[2] >= 10);
    assert_int_equal(games[3], 0);
    kb_selfplay_worker_free(worker);
    kb_model_free(&model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sparring_teaches_both_terms_of_a_value),
        cmocka_unit_test(self_play_leaves_the_sparring_term_alone),
        cmocka_unit_test(huge_errors_do_not_move_all_advantages_one_way),
        cmocka_unit_test(in_some_games_all_seats_but_one_bid_by_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
