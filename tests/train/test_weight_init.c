// New weights for units that have stopped learning.
#include "support/records.h"
#include "train/trainer.h"
#include "train/weight_init.h"

#define UNIT 3

static float *bias_of(float *numbers, const kb_layer *layer) {
    return numbers + layer->offset + layer->inputs * layer->width + UNIT;
}

static float output_of(const kb_model *model, const kb_record *record) {
    kb_position position = {.state = record->state};
    kb_evaluator *evaluator = kb_evaluator_new(model);
    kb_policy_score score;
    kb_model_prepare(model);
    kb_evaluator_reset(evaluator);
    kb_evaluate_policy(evaluator, &position, &(kb_move){0}, 1, &score);
    free(evaluator);
    return score.win_logit;
}

static void a_dead_unit_of_any_layer_is_revived_and_changes_no_output(void **state) {
    (void)state;
    kb_record record = deal_record("tictactoe", 1);
    kb_trainer trainer = {.options = {.setup = record.setup, .threads = 1}};
    kb_error error = {0};
    assert_true(kb_model_create(&trainer.model, record.setup.game, (int[]){32, 16, 16}, &error));
    assert_true(kb_trainer_open(&trainer, &error));
    kb_weights_randomise(&trainer.model, trainer.parameters, 1);
    const kb_net *net = &trainer.model.policy;
    const kb_parameters *own = &trainer.parameters[KB_POLICY];
    const kb_layer *layers[] = {&net->first, &net->stacks[0][0], &net->stacks[0][1]};
    for (size_t i = 0; i < net->size; i++)
        own->square[i] = 1;
    for (int i = 0; i < KB_COUNT(layers); i++) {
        float *bias = bias_of(own->exact, layers[i]);
        own->rounded[bias - own->exact] = kb_half_from_float(*bias = -20);
        *bias_of(own->square, layers[i]) = 0;
    }
    float before = output_of(&trainer.model, &record);
    kb_weights_revive(&trainer.model, trainer.parameters, 1);
    for (int i = 0; i < KB_COUNT(layers); i++)
        assert_true(*bias_of(own->exact, layers[i]) > -1);
    assert_true(before != 0 && fabsf(output_of(&trainer.model, &record) - before) < 1e-6F);
    kb_trainer_free(&trainer);
    kb_record_free(&record);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dead_unit_of_any_layer_is_revived_and_changes_no_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
