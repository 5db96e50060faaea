// `uct` and `ismcts`: one search, with different playouts by default. Only `uct` insists on seeing
// everything.
#include "bots/netfile.h"
#include "search/mcts/net_guide.h"
#include <stdlib.h>

#define DEFAULT_MS 1000
#define DEFAULT_C 1.41421356 // the square root of 2

static const kb_option options[] = {
    KB_SEARCH_OPTIONS,
    KB_BOT_OPTION(c, KB_OPTION_REAL, 0, KB_MAX_C, NULL),
    KB_BOT_OPTION(playout, KB_OPTION_CHOICE, 0, 0, "random|rules"),
    KB_BOT_OPTION(depth, KB_OPTION_INT, 0, 100000, NULL),
    KB_BOT_OPTION(solver, KB_OPTION_CHOICE, 0, 0, "off|on"),
    {"net", KB_OPTION_TEXT, offsetof(kb_bot_settings, file), 0, 0, NULL},
    {0},
};

typedef struct {
    kb_model model;
    kb_net_guide guide;
} net_parts;

static bool open_net(kb_bot *bot, const kb_host *host, kb_error *error) {
    net_parts *net = bot->own = calloc(1, sizeof *net);
    if (!net)
        return kb_no_memory(error);
    return kb_bot_read_model(bot, host, &net->model, error) &&
           kb_net_guide_open(&net->guide, &net->model, bot->settings.threads, error);
}

static void close_net(kb_bot *bot) {
    net_parts *net = bot->own;
    if (!net)
        return;
    kb_net_guide_close(&net->guide);
    kb_model_free(&net->model);
    free(net);
}

// With a net there is no playout unless the spec names one.
static bool open_with(kb_bot *bot, kb_playout_kind playout, const kb_host *host, kb_error *error) {
    kb_bot_settings *settings = &bot->settings;
    if (settings->c < 0)
        settings->c = DEFAULT_C;
    if (settings->solver < 0)
        settings->solver = false;
    if (settings->file[0] && settings->depth >= 0 && settings->playout < 0)
        return kb_refuse(error,
                         "depth= cuts a playout short, and net= has none unless playout= is given");
    if (settings->file[0])
        return open_net(bot, host, error);
    if (settings->playout < 0)
        settings->playout = playout;
    return true;
}

static bool open_uct(kb_bot *bot, const char *spec, const kb_host *host, kb_error *error) {
    (void)spec;
    return open_with(bot, KB_PLAYOUT_RANDOM, host, error);
}

static bool open_ismcts(kb_bot *bot, const char *spec, const kb_host *host, kb_error *error) {
    (void)spec;
    return open_with(bot, KB_PLAYOUT_RULES, host, error);
}

static bool advise(kb_bot *bot, const kb_question *question, kb_advice *advice, kb_error *error) {
    const kb_bot_settings *typed = &bot->settings;
    net_parts *net = bot->own;
    kb_mcts_settings settings = {.c = (float)typed->c,
                                 .playout = typed->playout,
                                 .depth = typed->depth < 0 ? KB_TO_THE_END : typed->depth,
                                 .solver = typed->solver,
                                 .guide =
                                     net ? kb_net_guide_begin(&net->guide, question->view) : NULL};
    return kb_mcts(&settings, question, advice, error);
}

static bool advise_uct(kb_bot *bot, const kb_question *question, kb_advice *advice,
                       kb_error *error) {
    return kb_bot_check_exact(bot, question->view, error) && advise(bot, question, advice, error);
}

const kb_bot_kind kb_uct_bot = {.name = "uct",
                                .options = options,
                                .default_ms = DEFAULT_MS,
                                .open = open_uct,
                                .advise = advise_uct,
                                .close = close_net};

const kb_bot_kind kb_ismcts_bot = {.name = "ismcts",
                                   .options = options,
                                   .default_ms = DEFAULT_MS,
                                   .open = open_ismcts,
                                   .advise = advise,
                                   .close = close_net};
