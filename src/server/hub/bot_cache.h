// The bots that play in rooms. They keep nothing from move to move, so all rooms and threads share
// a few of them, and a net is not loaded for each room.
#pragma once

#include "bots/bot.h"
#include <pthread.h>

#define KB_MAX_IDLE_BOTS 24

typedef struct {
    pthread_mutex_t lock;
    kb_bot *idle[KB_MAX_IDLE_BOTS]; // the last used comes last
    int count;
} kb_bot_cache;

void kb_bot_cache_open(kb_bot_cache *cache);
void kb_bot_cache_close(kb_bot_cache *cache);

// What a bot of that level does in that seat, as kb_bot_act says. Any thread may call it.
bool kb_bot_cache_choose(kb_bot_cache *cache, int level, const kb_record *record, int seat,
                         const atomic_bool *stop, kb_move *move, kb_error *error);
