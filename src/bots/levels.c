// `novice`, `casual` and `strong`: opponents that err as people do. At cards they forget what has
// been played, fall back on simple rules and confuse close moves. On a board they search less.
#include "bots/bot.h"
#include "bots/netfile.h"
#include "interface/heuristics.h"
#include "interface/practice.h"
#include "search/policy_ranking.h"
#include <stdio.h>
#include <stdlib.h>

extern const kb_bot_kind kb_novice_bot, kb_casual_bot, kb_strong_bot;

// The iterations of MCTS, in a game without hidden cards.
static const int iterations[KB_LEVELS] = {[KB_NOVICE] = 12, [KB_CASUAL] = 150, [KB_STRONG] = 4000};

typedef struct {
    kb_handicap handicap;
    kb_bot *fallback; // where no net plays; the rest is then unused
    kb_model model;
    kb_evaluator *evaluator;
} level_bot;

static const kb_option options[] = {{0}};

static int level_of(const kb_bot *bot) {
    return bot->kind == &kb_novice_bot   ? KB_NOVICE
           : bot->kind == &kb_casual_bot ? KB_CASUAL
                                         : KB_STRONG;
}

static bool open_fallback(kb_bot *bot, const kb_host *host, kb_error *error) {
    level_bot *own = bot->own;
    char search[64];
    snprintf(search, sizeof search, "uct:iterations=%d,solver=on,memory=16",
             iterations[level_of(bot)]);
    kb_setup setup = {.game = bot->game, .options = bot->options};
    own->fallback = kb_bot_open(bot->game->hidden ? "rules" : search, &setup, host, error);
    return own->fallback != NULL;
}

static bool open_level(kb_bot *bot, const char *spec, const kb_host *host, kb_error *error) {
    (void)spec;
    level_bot *own = bot->own = calloc(1, sizeof *own);
    if (!own)
        return kb_no_memory(error);
    if (!bot->game->practice || !kb_bot_has_net(bot))
        return open_fallback(bot, host, error);
    own->handicap = bot->game->practice->levels[level_of(bot)];
    if (!kb_bot_read_model(bot, host, &own->model, error))
        return false;
    own->evaluator = kb_evaluator_new(&own->model);
    return own->evaluator || kb_no_memory(error);
}

static void close_level(kb_bot *bot) {
    level_bot *own = bot->own;
    if (!own)
        return;
    kb_bot_close(own->fallback);
    free(own->evaluator);
    kb_model_free(&own->model);
    free(own);
}

// On a board, where the players alternate.
static bool loses_at_once(const kb_rules *rules, const kb_state *state, kb_move move) {
    kb_state after = *state;
    kb_move replies[KB_MAX_MOVES];
    kb_result result;
    if (rules->apply(&after, move) != KB_NOBODY)
        return kb_find_win(rules, &after, replies, rules->moves(&after, replies)) >= 0;
    rules->result(&after, &result);
    return result.score[rules->turn(state)] == 0;
}

// However short the search, it takes a win and sees a threat.
static bool advise_on_board(kb_bot *search, const kb_question *question, kb_advice *advice,
                            kb_error *error) {
    const kb_rules *rules = search->game->rules;
    const kb_state *state = &question->view->seen.state;
    kb_move moves[KB_MAX_MOVES];
    int win = kb_find_win(rules, state, question->moves, question->count);
    kb_ask ask = {.moves = moves, .seed = kb_rng_next(question->rng), .best_only = true};
    for (int i = 0; i < question->count; i++)
        if (win >= 0 ? i == win : !loses_at_once(rules, state, question->moves[i]))
            moves[ask.count++] = question->moves[i];
    if (!ask.count) {
        ask.moves = question->moves;
        ask.count = question->count;
    }
    kb_advice found;
    if (!kb_bot_advise(search, question->view, &ask, &found, error))
        return false;
    kb_advice_prefer(advice, found.moves[0].move);
    return true;
}

// The noise fades as the game gets decided. There all moves score alike, and it would pick silly
// ones.
static kb_move pick_with_noise(const kb_advice *ranked, const kb_policy_score *scores,
                               const kb_handicap *handicap, kb_rng *rng) {
    float win = kb_sigmoid(scores[0].win_logit), highest = -INFINITY;
    kb_move pick = ranked->moves[0].move;
    for (int i = 0; i < kb_min(ranked->count, handicap->candidates); i++) {
        float noisy =
            scores[i].advantage + handicap->noise * 4 * win * (1 - win) * kb_rng_unit(rng);
        pick = noisy > highest ? ranked->moves[i].move : pick;
        highest = fmaxf(highest, noisy);
    }
    return pick;
}

static kb_move choose_at_cards(const level_bot *own, const kb_question *question) {
    const kb_game *game = own->model.game;
    kb_rng *rng = question->rng;
    kb_position position = kb_position_of(question->view, KB_GOAL_WIN);
    position.open = question->view->seen.setup.options.open && game->hidden;
    if (!position.open)
        game->practice->forget(&position.state, own->handicap.forget_rate, rng);
    if (kb_rng_unit(rng) < own->handicap.forget_rate)
        position.history = (kb_history){0};
    int win = kb_find_win(game->rules, &position.state, question->moves, question->count);
    if (win >= 0)
        return question->moves[win];
    if (kb_rng_unit(rng) < own->handicap.heuristic_rate) {
        kb_move by_rules = game->heuristics->policies->choose(&position.state, rng);
        if (kb_find_move(question->moves, question->count, by_rules) >= 0)
            return by_rules;
    }
    kb_advice ranked;
    kb_policy_score scores[KB_MAX_MOVES];
    kb_advice_begin(&ranked, question);
    kb_advice_by_policy(own->evaluator, &position, &ranked, scores);
    return pick_with_noise(&ranked, scores, &own->handicap, rng);
}

static bool advise(kb_bot *bot, const kb_question *question, kb_advice *advice, kb_error *error) {
    level_bot *own = bot->own;
    if (!bot->game->hidden)
        return advise_on_board(own->fallback, question, advice, error);
    if (own->fallback)
        return own->fallback->kind->advise(own->fallback, question, advice, error);
    kb_advice_prefer(advice, choose_at_cards(own, question));
    return true;
}

#define LEVEL(word)                                                                                \
    {                                                                                              \
        .name = (word), .options = options, .open = open_level, .advise = advise,                  \
        .close = close_level                                                                       \
    }

const kb_bot_kind kb_novice_bot = LEVEL("novice"), kb_casual_bot = LEVEL("casual"),
                  kb_strong_bot = LEVEL("strong");
