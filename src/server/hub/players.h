// The bots that play in rooms. They keep nothing from move to move, so all rooms and threads share
// a few of them, and a net is not loaded for each room.
#pragma once

#include "bots/bot.h"
#include <pthread.h>

#define KB_IDLE_PLAYERS 24
#define KB_EXPERT_LEVEL 3 // in kb_level_words

typedef struct {
    pthread_mutex_t lock;
    kb_bot *idle[KB_IDLE_PLAYERS]; // the last used comes last
    int count;
} kb_players;

void kb_players_open(kb_players *players);
void kb_players_close(kb_players *players);

// Whether the level, an index into kb_level_words, searches for a noticeable time.
bool kb_level_is_slow(int level);
// The bot that the server means by it.
const char *kb_level_spec(int level);

// That level's move, from the view of the seat to move. Any thread may ask.
bool kb_players_choose(kb_players *players, int level, const kb_record *record,
                       const atomic_bool *stop, kb_move *move, kb_error *error);
