#include "train/training_opponent.h"

#include <stdlib.h>

static bool can_play(const kb_training_opponent *opponent) {
    return opponent->error.status == KB_OK && !(opponent->stop && *opponent->stop);
}

static void see(void *context, kb_move move) {
    kb_training_opponent *opponent = context;
    if (can_play(opponent))
        kb_record_play(&opponent->record, move, &(kb_style){0}, &opponent->error);
}

static bool choose(void *context, kb_rng *rng, kb_move *move) {
    kb_training_opponent *opponent = context;
    uint64_t seed = kb_seed_child(kb_rng_next(rng), 0); // `rng` itself dealt the cards
    kb_error error = {0};
    if (!can_play(opponent))
        return false;
    // The stop flag cuts a search short, and makes an outside bot fail.
    if (!kb_bot_choose(opponent->bot, &opponent->record, seed, opponent->stop, move, &error) &&
        can_play(opponent))
        opponent->error = error;
    return can_play(opponent);
}

kb_training_opponent *kb_training_opponent_new(const char *spec, const kb_setup *setup,
                                               const kb_host *host, const atomic_bool *stop,
                                               kb_error *error) {
    kb_host alone = *host;
    alone.threads = 1;
    kb_bot *bot = kb_bot_open(spec, setup, &alone, error);
    if (!bot)
        return NULL;
    kb_training_opponent *opponent = malloc(sizeof *opponent);
    if (!opponent) {
        kb_bot_close(bot);
        kb_no_memory(error);
        return NULL;
    }
    *opponent = (kb_training_opponent){.player = {see, choose, opponent}, .bot = bot, .stop = stop};
    return opponent;
}

void kb_training_opponent_free(kb_training_opponent *opponent) {
    if (!opponent)
        return;
    kb_bot_close(opponent->bot);
    kb_record_free(&opponent->record);
    free(opponent);
}

const kb_opponent *kb_training_opponent_begin(kb_training_opponent *opponent,
                                              const kb_setup *setup) {
    kb_record_free(&opponent->record);
    if (can_play(opponent))
        kb_record_begin(&opponent->record, setup, &opponent->error);
    return &opponent->player;
}

bool kb_training_opponent_check(const kb_training_opponent *opponent, kb_error *error) {
    if (opponent->error.status == KB_OK)
        return true;
    kb_error_set(error, opponent->error.status, "the opponent: %s", opponent->error.message);
    return false;
}
