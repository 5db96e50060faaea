#include "train/rival.h"

#include <stdlib.h>

static bool can_play(const kb_rival *rival) {
    return rival->error.status == KB_OK && !(rival->stop && *rival->stop);
}

static void see(void *context, kb_move move) {
    kb_rival *rival = context;
    if (can_play(rival))
        kb_record_play(&rival->record, move, &(kb_style){0}, &rival->error);
}

static bool choose(void *context, kb_rng *rng, kb_move *move) {
    kb_rival *rival = context;
    uint64_t seed = kb_seed_child(kb_rng_next(rng), 0); // `rng` itself dealt the cards
    kb_error error = {0};
    if (!can_play(rival))
        return false;
    // The stop flag cuts a search short, and makes an outside bot fail.
    if (!kb_bot_choose(rival->bot, &rival->record, seed, rival->stop, move, &error) &&
        can_play(rival))
        rival->error = error;
    return can_play(rival);
}

kb_rival *kb_rival_new(const char *spec, const kb_setup *setup, const kb_host *host,
                       const atomic_bool *stop, kb_error *error) {
    kb_host alone = *host;
    alone.threads = 1;
    kb_bot *bot = kb_bot_open(spec, setup, &alone, error);
    if (!bot)
        return NULL;
    kb_rival *rival = malloc(sizeof *rival);
    if (!rival) {
        kb_bot_close(bot);
        kb_no_memory(error);
        return NULL;
    }
    *rival = (kb_rival){.opponent = {see, choose, rival}, .bot = bot, .stop = stop};
    return rival;
}

void kb_rival_free(kb_rival *rival) {
    if (!rival)
        return;
    kb_bot_close(rival->bot);
    kb_record_free(&rival->record);
    free(rival);
}

const kb_opponent *kb_rival_begin(kb_rival *rival, const kb_setup *setup) {
    kb_record_free(&rival->record);
    if (can_play(rival))
        kb_record_begin(&rival->record, setup, &rival->error);
    return &rival->opponent;
}

bool kb_rival_check(const kb_rival *rival, kb_error *error) {
    if (rival->error.status == KB_OK)
        return true;
    kb_error_set(error, rival->error.status, "the opponent: %s", rival->error.message);
    return false;
}
