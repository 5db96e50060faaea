// The belief tells from a seat's moves what kind of player he is.
#include "search/belief/belief.h"
#include "support/nets.h"
#include "support/records.h"
#include <stdlib.h>

#define GAMES 40
#define PLIES 34
#define SAMPLES 10 // of each game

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

// Adds up the styles that the first seat gives the second.
static void sample_styles(kb_evaluator *evaluator, const kb_record *record, kb_rng *rng,
                          int *counts) {
    static kb_belief belief;
    kb_view view = view_of(record, 0);
    kb_position present = kb_position_of(&view, KB_GOAL_WIN);
    kb_belief_begin(&belief, &view, &present, evaluator);
    kb_belief_guess_styles(&belief, &(kb_limits){0});
    for (int sample = 0; sample < SAMPLES; sample++) {
        kb_belief_next(&belief, rng);
        assert_int_equal(belief.styles[0], KB_SOUND);
        counts[belief.styles[1]]++;
    }
    kb_view_free(&view);
}

static void count_styles(kb_evaluator *evaluator, kb_play_style opponent, int *counts) {
    for (uint64_t seed = 0; seed < GAMES; seed++) {
        kb_record record = deal_record("durak", seed);
        kb_rng rng = kb_rng_from(seed);
        for (int turn; record.count < PLIES && (turn = kb_record_turn(&record)) != KB_NOBODY;) {
            kb_move move = move_of(turn ? opponent : KB_SOUND, evaluator, &record, &rng);
            assert_true(kb_record_play(&record, move, &(kb_style){0}, &(kb_error){0}));
        }
        sample_styles(evaluator, &record, &rng, counts);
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
    assert_true(counts[KB_SOUND][KB_SOUND] > GAMES * SAMPLES * 3 / 4);
    for (int guess = KB_SOUND + 1; guess < KB_STYLES; guess++) {
        assert_true(counts[guess][guess] > GAMES * SAMPLES / 4);
        for (int style = 0; style < KB_STYLES; style++)
            assert_true(style == guess || counts[guess][guess] > 2 * counts[style][guess]);
    }
    free(evaluator);
    kb_model_free(&model);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(tells_players_apart)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
