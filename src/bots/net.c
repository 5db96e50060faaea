// `net`: a net's choice, with no search.
#include "bots/netfile.h"
#include "classic/sigmoid_net.h"
#include "search/policy_ranking.h"
#include <stdlib.h>

// A file holds a model, which needs an evaluator, or else a classic learner's net.
typedef struct {
    kb_model model;
    kb_evaluator *evaluator;
    kb_goal goal;
    kb_sigmoid_net classic;
} net_bot;

static const kb_option options[] = {
    KB_NET_OPTIONS,
    {"alone", KB_OPTION_CHOICE, offsetof(kb_bot_settings, alone), 0, 0, "off|on"},
    {0}};

static bool read_net(net_bot *own, const kb_game *game, const kb_tensor_file *file,
                     kb_error *error) {
    if (kb_is_sigmoid_file(file))
        return kb_sigmoid_read(&own->classic, game, file, error);
    if (!kb_model_read(&own->model, game, file, error))
        return false;
    own->evaluator = kb_evaluator_new(&own->model);
    return own->evaluator || kb_no_memory(error);
}

static bool open_net(kb_bot *bot, const char *spec, const kb_host *host, kb_error *error) {
    (void)spec;
    net_bot *own = bot->own = calloc(1, sizeof *own);
    if (!own)
        return kb_no_memory(error);
    own->goal = kb_bot_settle_goal(bot);
    kb_net_file file;
    bool ok = kb_net_file_open(&file, bot, host, error) &&
              (read_net(own, bot->game, &file.tensors, error) || kb_at(error, "%s", file.name));
    kb_net_file_close(&file);
    return ok;
}

static void close_net(kb_bot *bot) {
    net_bot *own = bot->own;
    if (!own)
        return;
    free(own->evaluator);
    kb_model_free(&own->model);
    kb_sigmoid_free(&own->classic);
    free(own);
}

// Such a net's outputs rank the moves, but are not win chances.
static void rank_by_outputs(const kb_sigmoid_net *net, const kb_state *state, kb_advice *advice) {
    kb_sigmoid_pass pass;
    double outputs[KB_MAX_BOARD_MOVES];
    kb_sigmoid_run(net, net->board->marks(state), &pass);
    for (int i = 0; i < advice->count; i++)
        outputs[i] = pass.outputs[advice->moves[i].move];
    kb_advice_sort(advice, outputs);
}

static bool advise(kb_bot *bot, const kb_question *question, kb_advice *advice, kb_error *error) {
    (void)error;
    net_bot *own = bot->own;
    kb_position position = kb_position_of(question->view, own->goal);
    position.alone = bot->settings.alone;
    kb_policy_score scores[KB_MAX_MOVES];
    if (own->evaluator)
        kb_advice_by_policy(own->evaluator, &position, advice, scores);
    else
        rank_by_outputs(&own->classic, &position.state, advice);
    return true;
}

const kb_bot_kind kb_net_bot = {
    .name = "net", .options = options, .open = open_net, .advise = advise, .close = close_net};
