#include "server/hub/players.h"

#include "bots/kind.h"
#include "server/store/saved.h"

void kb_players_open(kb_players *players) {
    players->count = 0;
    pthread_mutex_init(&players->lock, NULL);
}

void kb_players_close(kb_players *players) {
    for (int i = 0; i < players->count; i++)
        kb_bot_close(players->idle[i]);
    pthread_mutex_destroy(&players->lock);
}

bool kb_level_is_slow(int level) {
    return level == KB_EXPERT_LEVEL;
}

const char *kb_level_spec(int level) {
    return kb_level_is_slow(level) ? "expert:memory=16,threads=1" : kb_level_words[level];
}

static kb_bot *remove_at(kb_players *players, int index) {
    kb_bot *bot = players->idle[index];
    for (players->count--; index < players->count; index++)
        players->idle[index] = players->idle[index + 1];
    return bot;
}

static bool fits(const kb_bot *bot, const char *spec, const kb_setup *setup) {
    return bot->game == setup->game && strcmp(bot->spec, spec) == 0 &&
           memcmp(&bot->options, &setup->options, sizeof bot->options) == 0;
}

static kb_bot *borrow(kb_players *players, const char *spec, const kb_setup *setup,
                      kb_error *error) {
    kb_bot *bot = NULL;
    pthread_mutex_lock(&players->lock);
    for (int i = players->count - 1; !bot && i >= 0; i--)
        if (fits(players->idle[i], spec, setup))
            bot = remove_at(players, i);
    pthread_mutex_unlock(&players->lock);
    return bot ? bot : kb_bot_open(spec, setup, &(kb_host){.threads = 1}, error);
}

static void give_back(kb_players *players, kb_bot *bot) {
    pthread_mutex_lock(&players->lock);
    kb_bot *oldest = players->count == KB_IDLE_PLAYERS ? remove_at(players, 0) : NULL;
    players->idle[players->count++] = bot;
    pthread_mutex_unlock(&players->lock);
    kb_bot_close(oldest);
}

bool kb_players_choose(kb_players *players, int level, const kb_record *record,
                       const atomic_bool *stop, kb_move *move, kb_error *error) {
    uint64_t seed;
    kb_bot *bot = borrow(players, kb_level_spec(level), &record->setup, error);
    if (!bot)
        return false;
    bool chosen =
        kb_secret_seed(&seed, error) && kb_bot_choose(bot, record, seed, stop, move, error);
    give_back(players, bot);
    return chosen;
}
