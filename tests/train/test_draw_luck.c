// The control variate of the critic's targets.
#include "arena/stats.h"
#include "support/records.h"
#include "train/draw_luck.h"

#define GAMES 1500

static kb_surprises surprises_of(kb_record *record) {
    const kb_game *game = record->setup.game;
    kb_surprises surprises = {0};
    while (game->rules->turn(&record->state) != KB_NOBODY) {
        kb_move moves[KB_MAX_MOVES];
        kb_state before = record->state;
        game->rules->moves(&record->state, moves);
        game->rules->apply(&record->state, moves[0]);
        game->features->training->note_draws(&before, &record->state, &surprises);
    }
    kb_record_free(record);
    return surprises;
}

static void every_surprise_averages_zero(void **state) {
    (void)state;
    const char *const specs[] = {"durak", "durak:players=4,transfer=on,cards=52"};
    for (int i = 0; i < KB_COUNT(specs); i++) {
        kb_mean means[KB_OUTPUTS] = {0};
        for (uint64_t seed = 0; seed < GAMES; seed++) {
            kb_record record = deal_record(specs[i], seed);
            kb_surprises all = surprises_of(&record);
            float surprises[KB_OUTPUTS];
            assert_true(kb_surprises_between(&(kb_surprises){0}, &all, 1, surprises));
            for (int k = 0; k < KB_OUTPUTS; k++)
                kb_mean_add(&means[k], surprises[k]);
        }
        for (int k = KB_CRITIC_LUCK; k < KB_OUTPUTS; k++)
            assert_true(fabs(kb_mean_value(&means[k])) < 4 * kb_mean_error(&means[k]));
    }
}

// Seat 1 draws the trump ace, and seat 2 the other hidden card. The face-up one is no surprise.
static void a_trump_is_luck_for_its_side_and_against_the_other(void **state) {
    (void)state;
    kb_record record = read_record("game: durak; hand1: 6S QC 8C 9C 10C JC; deck: AH 6D 7H;"
                                   "hand2: 7S 8D 9D 10D JD QD; turn: 1");
    kb_surprises all = surprises_of(&record);
    float outputs[KB_OUTPUTS] = {[KB_CRITIC_LUCK] = 1}, own[KB_OUTPUTS], other[KB_OUTPUTS];
    kb_surprises_between(&(kb_surprises){0}, &all, 1, own);
    kb_surprises_between(&(kb_surprises){0}, &all, 2, other);
    assert_true(kb_draw_luck(own, outputs, 0.5F) > 0);
    assert_true(kb_draw_luck(other, outputs, 0.5F) == -kb_draw_luck(own, outputs, 0.5F));
    assert_true(kb_draw_luck(own, outputs, 1) == 0);
    assert_false(kb_surprises_between(&all, &all, 1, own));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_surprise_averages_zero),
        cmocka_unit_test(a_trump_is_luck_for_its_side_and_against_the_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
