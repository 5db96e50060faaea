#include "server/hub/bot_cache.h"

#include "bots/bot.h"
#include "bots/kind.h"
#include "server/hub/levels.h"
#include "server/secure_random.h"

void kb_bot_cache_open(kb_bot_cache *cache) {
    cache->count = 0;
    pthread_mutex_init(&cache->lock, NULL);
}

void kb_bot_cache_close(kb_bot_cache *cache) {
    for (int i = 0; i < cache->count; i++)
        kb_bot_close(cache->idle[i]);
    pthread_mutex_destroy(&cache->lock);
}

static kb_bot *remove_at(kb_bot_cache *cache, int index) {
    kb_bot *bot = cache->idle[index];
    for (cache->count--; index < cache->count; index++)
        cache->idle[index] = cache->idle[index + 1];
    return bot;
}

static bool fits(const kb_bot *bot, const char *spec, const kb_setup *setup) {
    return bot->game == setup->game && strcmp(bot->spec, spec) == 0 &&
           memcmp(&bot->options, &setup->options, sizeof bot->options) == 0;
}

static kb_bot *borrow(kb_bot_cache *cache, const char *spec, const kb_setup *setup,
                      kb_error *error) {
    kb_bot *bot = NULL;
    pthread_mutex_lock(&cache->lock);
    for (int i = cache->count - 1; !bot && i >= 0; i--)
        if (fits(cache->idle[i], spec, setup))
            bot = remove_at(cache, i);
    pthread_mutex_unlock(&cache->lock);
    return bot ? bot : kb_bot_open(spec, setup, &(kb_host){.threads = 1}, error);
}

static void give_back(kb_bot_cache *cache, kb_bot *bot) {
    pthread_mutex_lock(&cache->lock);
    kb_bot *oldest = cache->count == KB_MAX_IDLE_BOTS ? remove_at(cache, 0) : NULL;
    cache->idle[cache->count++] = bot;
    pthread_mutex_unlock(&cache->lock);
    kb_bot_close(oldest);
}

bool kb_bot_cache_choose(kb_bot_cache *cache, int level, const kb_record *record, int seat,
                         const atomic_bool *stop, kb_move *move, kb_error *error) {
    uint64_t seed;
    kb_bot *bot = borrow(cache, kb_level_spec(level), &record->setup, error);
    if (!bot)
        return false;
    bool chosen =
        kb_secure_seed(&seed, error) && kb_bot_act(bot, record, seat, seed, stop, move, error);
    give_back(cache, bot);
    return chosen;
}
