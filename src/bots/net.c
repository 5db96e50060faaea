// `net`: the policy's choice, with no search.
#include "bots/netfile.h"
#include "search/opinion.h"
#include <stdlib.h>

typedef struct {
    kb_model model;
    kb_judge *judge;
    kb_goal goal;
} net_bot;

static const kb_option options[] = {KB_NET_OPTIONS, {0}};

static bool open_net(kb_bot *bot, const char *spec, const kb_host *host, kb_error *error) {
    (void)spec;
    net_bot *own = bot->own = calloc(1, sizeof *own);
    if (!own)
        return kb_no_memory(error);
    if (!kb_bot_read_model(bot, host, &own->model, error))
        return false;
    own->goal = kb_bot_settle_goal(bot);
    own->judge = kb_judge_new(&own->model);
    return own->judge || kb_no_memory(error);
}

static void close_net(kb_bot *bot) {
    net_bot *own = bot->own;
    if (!own)
        return;
    free(own->judge);
    kb_model_free(&own->model);
    free(own);
}

static bool advise(kb_bot *bot, const kb_question *question, kb_advice *advice, kb_error *error) {
    (void)error;
    net_bot *own = bot->own;
    kb_position position = kb_position_of(question->view, own->goal);
    kb_opinion opinions[KB_MAX_MOVES];
    kb_advice_by_policy(own->judge, &position, advice, opinions);
    return true;
}

const kb_bot_kind kb_net_bot = {
    .name = "net", .options = options, .open = open_net, .advise = advise, .close = close_net};
