// The rollout search and the trainer on several threads.
#include "bots/bot.h"
#include "support/records.h"
#include "train/trainer.h"
#include "train/weight_init.h"
#include <stdlib.h>

static void rollouts_on_threads_repeat(void **state) {
    (void)state;
    static kb_advice first, second;
    kb_record record = read_record("game: doudizhu:bidding=off; seed: 3");
    kb_view view = view_of(&record, 0);
    kb_error error = {0};
    kb_bot *bot =
        kb_bot_open("expert:iterations=100,threads=3", &record.setup, &(kb_host){0}, &error);
    assert_true(
        kb_bot_advise(bot, &view, &(kb_ask){.seed = 1, .with_cards = true}, &first, &error));
    assert_true(
        kb_bot_advise(bot, &view, &(kb_ask){.seed = 1, .with_cards = true}, &second, &error));
    assert_true(first.iterations >= 100);
    assert_memory_equal(&first.cards, &second.cards, sizeof first.cards);
    assert_true(first.moves[0].win == second.moves[0].win);
    kb_bot_close(bot);
    kb_view_free(&view);
    kb_record_free(&record);
}

static kb_trainer *trained(const kb_setup *setup, int threads) {
    kb_trainer *trainer = calloc(1, sizeof *trainer);
    kb_error error = {0};
    trainer->options = (kb_train_options){
        .setup = *setup, .all_rules = true, .seed = 1, .threads = threads, .sparring = 0.5};
    assert_true(kb_model_create(&trainer->model, setup->game, (int[]){32, 16, 16}, &error));
    assert_true(kb_trainer_open(trainer, &error));
    kb_weights_randomise(&trainer->model, trainer->parameters, trainer->options.seed);
    assert_true(kb_trainer_step(trainer, 0, 12, &error));
    return trainer;
}

static void threads_add_up_to_the_same_gradient(void **state) {
    (void)state;
    kb_record record = deal_record("tictactoe", 1);
    kb_trainer *trainers[] = {trained(&record.setup, 1), trained(&record.setup, 3)};
    for (int net = 0; net < 2; net++) {
        double size = 0;
        for (size_t i = 0; i < kb_trainer_net(trainers[0], net)->size; i++) {
            float mean = trainers[0]->parameters[net].mean[i];
            assert_float_equal(trainers[1]->parameters[net].mean[i], mean, 1e-4);
            size += fabsf(mean);
        }
        assert_true(size > 0.1);
    }
    for (int i = 0; i < 2; i++) {
        kb_trainer_free(trainers[i]);
        free(trainers[i]);
    }
    kb_record_free(&record);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rollouts_on_threads_repeat),
        cmocka_unit_test(threads_add_up_to_the_same_gradient),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
