// A bot as the opponent of a net under training. It follows each game in a record of its own, and
// is handed its seat's view of that. It serves one thread at a time.
#pragma once

#include "bots/bot.h"
#include "train/selfplay_worker.h"

typedef struct {
    kb_opponent player; // what a game is played against
    kb_bot *bot;
    const atomic_bool *stop; // may be NULL; once it is set, the bot gives no more moves
    kb_record record;
    kb_error error; // its status is KB_OK until the bot fails, after which it gives no more either
} kb_training_opponent;

// For the game and options of `setup`.
kb_training_opponent *kb_training_opponent_new(const char *spec, const kb_setup *setup,
                                               const kb_host *host, const atomic_bool *stop,
                                               kb_error *error);
void kb_training_opponent_free(kb_training_opponent *opponent);

// Begins a game whose cards are dealt.
const kb_opponent *kb_training_opponent_begin(kb_training_opponent *opponent,
                                              const kb_setup *setup);

// Fails if the bot has.
bool kb_training_opponent_check(const kb_training_opponent *opponent, kb_error *error);
