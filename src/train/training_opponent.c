#include "train/training_opponent.h"

#include <stdlib.h>

static bool can_play(const kb_training_opponent *own) {
    return own->error.status == KB_OK && !(own->stop && *own->stop);
}

static void see(void *context, kb_move move) {
    kb_training_opponent *own = context;
    if (can_play(own))
        kb_record_play(&own->record, move, &(kb_style){0}, &own->error);
}

static bool choose(void *context, kb_rng *rng, kb_move *move) {
    kb_training_opponent *own = context;
    uint64_t seed = kb_seed_child(kb_rng_next(rng), 0); // `rng` itself dealt the cards
    kb_error error = {0};
    if (!can_play(own))
        return false;
    // The stop flag cuts a search short, and makes an outside bot fail.
    if (!kb_bot_choose(own->bot, &own->record, seed, own->stop, move, &error) && can_play(own))
        own->error = error;
    return can_play(own);
}

kb_training_opponent *kb_training_opponent_new(const char *spec, const kb_setup *setup,
                                               const kb_host *host, const atomic_bool *stop,
                                               kb_error *error) {
    kb_host alone = *host;
    alone.threads = 1;
    kb_bot *bot = kb_bot_open(spec, setup, &alone, error);
    if (!bot)
        return NULL;
    kb_training_opponent *own = malloc(sizeof *own);
    if (!own) {
        kb_bot_close(bot);
        kb_no_memory(error);
        return NULL;
    }
    *own = (kb_training_opponent){.player = {see, choose, own}, .bot = bot, .stop = stop};
    return own;
}

void kb_training_opponent_free(kb_training_opponent *own) {
    if (!own)
        return;
    kb_bot_close(own->bot);
    kb_record_free(&own->record);
    free(own);
}

const kb_opponent *kb_training_opponent_begin(kb_training_opponent *own, const kb_setup *setup) {
    kb_record_free(&own->record);
    if (can_play(own))
        kb_record_begin(&own->record, setup, &own->error);
    return &own->player;
}

bool kb_training_opponent_check(const kb_training_opponent *own, kb_error *error) {
    if (own->error.status == KB_OK)
        return true;
    kb_error_set(error, own->error.status, "the opponent: %s", own->error.message);
    return false;
}
