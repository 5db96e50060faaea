// The belief tells from a seat's moves what kind of player he is, and what he holds.
#include "search/belief/style_guess.h"
#include "support/nets.h"
#include "support/records.h"
#include <stdlib.h>

#define GAMES 40
#define SAMPLES 10 // of each game

static kb_belief belief;

// The careless player here is wholly so.
static kb_move move_of(kb_play_style who, kb_evaluator *evaluator, const kb_record *record,
                       kb_rng *rng) {
    const kb_game *game = record->setup.game;
    kb_move moves[KB_MAX_MOVES];
    int count = game->rules->moves(&record->state, moves);
    if (who == KB_CARELESS)
        return moves[kb_rng_below(rng, count)];
    kb_view view = view_of(record, kb_record_turn(record));
    kb_position position = kb_position_of(&view, KB_GOAL_WIN);
    kb_view_free(&view);
    return kb_style_choose(evaluator, &position, who, moves, count, 0);
}

// A game in which the first seat plays soundly, up to its first turn after so many plies. The
// caller frees it. It may be over.
static kb_record play_until(const char *spec, uint64_t seed, int plies, kb_evaluator *evaluator,
                            kb_play_style others) {
    kb_record record = deal_record(spec, seed);
    kb_rng rng = kb_rng_from(seed);
    for (int turn;
         (turn = kb_record_turn(&record)) != KB_NOBODY && (turn || record.count < plies);) {
        kb_move move = move_of(turn ? others : KB_SOUND, evaluator, &record, &rng);
        assert_true(kb_record_play(&record, move, &(kb_style){0}, &(kb_error){0}));
    }
    return record;
}

static void begin_belief(const kb_view *view, kb_evaluator *evaluator) {
    kb_position present = kb_position_of(view, KB_GOAL_WIN);
    kb_belief_begin(&belief, view, &present, evaluator);
}

// Adds up the styles that the first seat gives the second.
static void count_styles(kb_evaluator *evaluator, kb_play_style opponent, int *counts) {
    kb_rng rng = kb_rng_from(0);
    for (uint64_t seed = 0; seed < GAMES; seed++) {
        kb_record record = play_until("durak", seed, 34, evaluator, opponent);
        kb_view view = view_of(&record, 0);
        begin_belief(&view, evaluator);
        kb_guess_styles(&belief, &(kb_limits){0});
        for (int sample = 0; sample < SAMPLES; sample++) {
            kb_belief_next(&belief, 1, &rng);
            assert_int_equal(belief.styles[0], KB_SOUND);
            counts[belief.styles[1]]++;
        }
        kb_view_free(&view);
        kb_record_free(&record);
    }
}

static void tells_players_apart(void **state) {
    (void)state;
    kb_model model = shipped_model("durak", "durak-two");
    kb_evaluator *evaluator = kb_evaluator_new(&model);
    int counts[KB_STYLES][KB_STYLES] = {0}; // by the true style, and then by the guess
    for (int style = 0; style < KB_STYLES; style++)
        count_styles(evaluator, (kb_play_style)style, counts[style]);
    assert_true(counts[KB_SOUND][KB_SOUND] > GAMES * SAMPLES * 9 / 10);
    for (int guess = KB_SOUND + 1; guess < KB_STYLES; guess++) {
        assert_true(counts[guess][guess] > GAMES * SAMPLES / 4);
        for (int style = 0; style < KB_STYLES; style++)
            assert_true(style == guess || counts[guess][guess] > 2 * counts[style][guess]);
    }
    free(evaluator);
    kb_model_free(&model);
}

// How many cards of the second seat's true hand are in his hand in a few deals.
static int cards_right(const kb_record *record, int proposals, kb_rng *rng) {
    const kb_hand_features *hands = record->setup.game->features->hands;
    kb_holding truth = hands->holding(&record->state, 1);
    int right = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        kb_belief_deal(&belief, proposals, rng);
        kb_holding drawn = hands->holding(&belief.position.state, 1);
        for (int face = 0; face < KB_MAX_FACES; face++)
            right += kb_min(truth.held[face], drawn.held[face]);
    }
    return right;
}

static void more_proposals_give_truer_deals(void **state) {
    (void)state;
    kb_model model = shipped_model("doudizhu", "doudizhu");
    kb_evaluator *evaluator = kb_evaluator_new(&model);
    kb_rng rng = kb_rng_from(0);
    int gain = 0, deals = 0;
    for (uint64_t seed = 0; seed < GAMES; seed++) {
        kb_record record = play_until("doudizhu:bidding=off", seed, 15, evaluator, KB_SOUND);
        if (kb_record_turn(&record) == 0) {
            kb_view view = view_of(&record, 0);
            begin_belief(&view, evaluator);
            gain += cards_right(&record, 16, &rng) - cards_right(&record, 1, &rng);
            deals += SAMPLES;
            kb_view_free(&view);
        }
        kb_record_free(&record);
    }
    assert_true(gain > deals / 8);
    free(evaluator);
    kb_model_free(&model);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(tells_players_apart),
                                       cmocka_unit_test(more_proposals_give_truer_deals)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
