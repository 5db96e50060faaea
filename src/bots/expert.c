// `expert`: the search in search/expert/expert.h where there is a net, and else the best other bot.
#include "bots/expert.h"

#include "base/threads.h"
#include "bots/netfile.h"
#include "search/expert/expert.h"
#include <stdio.h>
#include <stdlib.h>

#define DEFAULT_MS 200
#define HELPERS_SHARE 4 // one part in so many of the memory is for the solvers of further threads

typedef struct {
    kb_bot *fallback; // if there is no net; the rest is then unused
    kb_model model;
    kb_expert search;
} expert_bot;

#define TUNING_OPTION(name, value, least, most)                                                    \
    {#name, KB_OPTION_REAL, offsetof(kb_bot_settings, tuning.name), least, most, NULL},

static const kb_option options[] = {
    KB_SEARCH_OPTIONS,
    KB_NET_OPTIONS,
    {"styles", KB_OPTION_CHOICE, offsetof(kb_bot_settings, tuning.styles), 0, 0, "off|on"},
    KB_TUNING(TUNING_OPTION){0},
};

#define GIVEN_OR_DEFAULT(name, value, least, most) .name = given->name < 0 ? (value) : given->name,

static kb_tuning tuning_of(const kb_tuning *given) {
    return (kb_tuning){KB_TUNING(GIVEN_OR_DEFAULT).styles = given->styles != 0};
}

// Against a secret move no search does better than the game's own even mix.
static bool open_fallback(kb_bot *bot, const kb_setup *setup, const kb_host *host,
                          kb_error *error) {
    expert_bot *own = bot->own;
    const kb_hidden *hidden = bot->options.open ? NULL : bot->game->hidden;
    char spec[32];
    snprintf(spec, sizeof spec, "%s:memory=%d", hidden ? "ismcts" : "minimax",
             bot->settings.memory);
    own->fallback = kb_bot_open(hidden && hidden->secret ? "rules" : spec, setup, host, error);
    return own->fallback != NULL;
}

static bool open_threads(expert_bot *own, const kb_setup *setup, const kb_bot_settings *settings,
                         kb_error *error) {
    size_t memory = (size_t)settings->memory << 20, helpers = (size_t)settings->threads - 1;
    size_t each = helpers ? memory / HELPERS_SHARE / helpers : 0;
    for (int i = 0; i < settings->threads; i++) {
        own->search.evaluators[i] = kb_evaluator_new(&own->model);
        own->search.solvers[i] = kb_solver_open(setup, i ? each : memory - each * helpers, error);
        if (!own->search.evaluators[i] || !own->search.solvers[i])
            return kb_no_memory(error);
    }
    return true;
}

static bool open_expert(kb_bot *bot, const char *spec, const kb_host *host, kb_error *error) {
    (void)spec;
    kb_setup setup = {.game = bot->game, .options = bot->options};
    expert_bot *own = bot->own = calloc(1, sizeof *own);
    if (!own)
        return kb_no_memory(error);
    if (!kb_bot_has_net(bot))
        return open_fallback(bot, &setup, host, error);
    if (!kb_bot_read_model(bot, host, &own->model, error) ||
        !kb_model_use_bytes(&own->model, error))
        return false;
    own->search.goal = kb_bot_settle_goal(bot);
    own->search.tuning = tuning_of(&bot->settings.tuning);
    return open_threads(own, &setup, &bot->settings, error);
}

static void close_expert(kb_bot *bot) {
    expert_bot *own = bot->own;
    if (!own)
        return;
    kb_bot_close(own->fallback);
    for (int i = 0; i < bot->settings.threads; i++) {
        kb_solver_close(own->search.solvers[i]);
        free(own->search.evaluators[i]);
    }
    kb_model_free(&own->model);
    free(own);
}

static bool advise(kb_bot *bot, const kb_question *question, kb_advice *advice, kb_error *error) {
    expert_bot *own = bot->own;
    if (own->fallback)
        return own->fallback->kind->advise(own->fallback, question, advice, error);
    return kb_expert_search(&own->search, question, advice, error);
}

const kb_expert *kb_bot_expert(const kb_bot *bot) {
    const expert_bot *own = bot->own;
    return own->fallback ? NULL : &own->search;
}

const kb_bot_kind kb_expert_bot = {.name = "expert",
                                   .options = options,
                                   .default_ms = DEFAULT_MS,
                                   .open = open_expert,
                                   .advise = advise,
                                   .close = close_expert};
