// Rollouts share a next choice only if the same moves led to it.
#include "search/expert/rollout.h"
#include "support/nets.h"
#include "support/records.h"
#include <stdlib.h>

#define GAMES 20
#define PLIES 20

static kb_belief belief;
static kb_next_choices shared, apart;

static kb_utility roll_out(kb_next_choices *choices, bool sound, kb_move move) {
    kb_rollout rollout = {.belief = &belief,
                          .next_choices = choices,
                          .unit = 1,
                          .horizon = KB_FAR_HORIZON,
                          .sound = sound};
    return kb_roll_out(&rollout, move);
}

// Each sound rollout is the first to reach its choice, whatever the styled ones before it left.
static int assert_sound_rollouts_stand_apart(const kb_record *record) {
    kb_move moves[KB_MAX_MOVES];
    int count = record->setup.game->rules->moves(&record->state, moves);
    shared = apart = (kb_next_choices){0};
    for (int i = 0; i < count; i++)
        roll_out(&shared, false, moves[i]);
    for (int i = 0; i < count; i++) {
        kb_utility after = roll_out(&shared, true, moves[i]);
        kb_utility alone = roll_out(&apart, true, moves[i]);
        assert_memory_equal(&after, &alone, sizeof alone);
    }
    return count;
}

static void a_choice_serves_only_its_own_line(void **state) {
    (void)state;
    kb_model model = shipped_model("doudizhu", "doudizhu");
    kb_evaluator *evaluator = kb_evaluator_new(&model);
    int checked = 0;
    for (uint64_t seed = 0; seed < GAMES; seed++) {
        kb_record record = deal_record("doudizhu:bidding=off", seed);
        kb_rng rng = kb_rng_from(seed);
        for (int ply = 0; ply < PLIES && kb_record_turn(&record) != KB_NOBODY; ply++) {
            kb_view view = view_of(&record, kb_record_turn(&record));
            kb_position present = kb_position_of(&view, KB_GOAL_WIN);
            kb_belief_begin(&belief, &view, &present, evaluator);
            kb_belief_deal(&belief, 1, &rng);
            checked += assert_sound_rollouts_stand_apart(&record);
            kb_view_free(&view);
            play_randomly(&record, &rng, 1);
        }
        kb_record_free(&record);
    }
    assert_true(checked > GAMES * PLIES);
    free(evaluator);
    kb_model_free(&model);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_choice_serves_only_its_own_line)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
