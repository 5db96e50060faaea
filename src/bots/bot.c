#include "bots/bot.h"
#include "base/threads.h"
#include "bots/registry.h"
#include <stdlib.h>

#define DEFAULT_MEMORY_MIB 256

#define UNSET(name, value, least, most) .name = -1,

static const kb_bot_settings unset = {
    .iterations = -1,
    .ms = -1,
    .memory = -1,
    .threads = -1,
    .c = -1,
    .playout = -1,
    .depth = -1,
    .solver = -1,
    .deals = -1,
    .goal = -1,
    .tuning = {KB_TUNING(UNSET).styles = -1},
};

static void settle_limits(kb_bot *bot, const kb_host *host) {
    kb_bot_settings *settings = &bot->settings;
    bool counted = settings->iterations > 0 || settings->deals > 0;
    if (!counted && settings->ms < 0)
        settings->ms = host->ms && bot->kind->default_ms ? host->ms : bot->kind->default_ms;
    if (settings->memory < 0)
        settings->memory = host->memory ? host->memory : DEFAULT_MEMORY_MIB;
    if (settings->threads < 0)
        settings->threads = counted ? 1 : host->threads ? host->threads : kb_cores();
}

static bool set_up(kb_bot *bot, const char *spec, const kb_host *host, kb_error *error) {
    const kb_bot_kind *kind = bot->kind;
    bot->spec = strdup(spec);
    if (!bot->spec)
        return kb_no_memory(error);
    if (kind->options && !kb_spec_read(spec, kind->options, &bot->settings, error))
        return false;
    if (kind->default_ms)
        settle_limits(bot, host);
    return !kind->open || kind->open(bot, spec, host, error);
}

kb_bot *kb_bot_open(const char *spec, const kb_setup *setup, const kb_host *host, kb_error *error) {
    const char *name;
    const kb_bot_kind *kind = kb_bot_kind_find(spec, setup->game, host, &name, error);
    if (!kind)
        return NULL;
    kb_bot *bot = malloc(sizeof *bot);
    if (!bot) {
        kb_no_memory(error);
        return NULL;
    }
    *bot = (kb_bot){.kind = kind,
                    .game = setup->game,
                    .options = setup->options,
                    .settings = unset,
                    .name = name};
    if (set_up(bot, spec, host, error))
        return bot;
    kb_error_place(error, "%s", name);
    kb_bot_close(bot);
    return NULL;
}

void kb_bot_close(kb_bot *bot) {
    if (!bot)
        return;
    if (bot->kind->close)
        bot->kind->close(bot);
    free(bot->spec);
    free(bot);
}

// The legal moves that `ask` allows, in the rules' order, so that the asker's order has no effect.
static int allowed_moves(const kb_view *view, const kb_ask *ask, kb_move *moves) {
    int legal = view->seen.setup.game->rules->moves(&view->seen.state, moves);
    if (!ask->moves)
        return legal;
    int count = 0;
    for (int i = 0; i < legal; i++)
        if (kb_find_move(ask->moves, ask->count, moves[i]) >= 0)
            moves[count++] = moves[i];
    for (int i = 0; kb_list_is_cut(view->seen.setup.game->rules, legal) && i < ask->count; i++)
        if (kb_find_move(moves, count, ask->moves[i]) < 0)
            moves[count++] = ask->moves[i];
    return count;
}

static kb_limits limits_of(const kb_bot_settings *settings, const kb_ask *ask, double start) {
    return (kb_limits){
        .iterations = kb_max(settings->iterations, 0),
        .deadline = settings->ms > 0 ? start + settings->ms * 1e-3 : 0,
        .memory = (size_t)kb_max(settings->memory, 1) << 20,
        .threads = kb_max(settings->threads, 1),
        .stop = ask->stop,
    };
}

bool kb_bot_advise(kb_bot *bot, const kb_view *view, const kb_ask *ask, kb_advice *advice,
                   kb_error *error) {
    double start = kb_now();
    if (!kb_record_check_turn(&view->seen, error) ||
        !kb_record_check_hand(&view->seen, view->seat, error))
        return false;
    if (kb_record_turn(&view->seen) != view->seat)
        return kb_refuse(error, "it is not the turn of seat %d", view->seat + 1);
    kb_move moves[KB_MAX_MOVES];
    kb_rng rng = kb_rng_from(ask->seed);
    kb_question question = {.view = view,
                            .moves = moves,
                            .count = allowed_moves(view, ask, moves),
                            .rng = &rng,
                            .limits = limits_of(&bot->settings, ask, start),
                            .best_only = ask->best_only,
                            .compare = ask->compare,
                            .with_cards = ask->with_cards,
                            .hands = ask->hands,
                            .inspect = ask->inspect};
    if (question.count == 0)
        return kb_refuse(error, "there is no move to choose from that a bot would make");
    kb_advice_begin(advice, &question);
    bool forced = ask->best_only && question.count == 1;
    if (!forced && !bot->kind->advise(bot, &question, advice, error))
        return false;
    advice->seconds = kb_now() - start;
    return true;
}

bool kb_bot_act(kb_bot *bot, const kb_record *record, int seat, uint64_t seed,
                const atomic_bool *stop, kb_move *move, kb_error *error) {
    if (!kb_record_check_turn(record, error))
        return false;
    if (!kb_is_actor(bot->game->rules, &record->state, seat)) {
        *move = KB_WAIT;
        return true;
    }
    kb_view view;
    kb_advice advice;
    kb_ask ask = {.seed = seed, .stop = stop, .best_only = true};
    bool ok = kb_view_to_act(&view, record, seat, error) &&
              kb_bot_advise(bot, &view, &ask, &advice, error);
    if (ok)
        *move = kb_view_move(&view, advice.moves[0].move);
    kb_view_free(&view);
    return ok;
}

bool kb_bot_choose(kb_bot *bot, const kb_record *record, uint64_t seed, const atomic_bool *stop,
                   kb_move *move, kb_error *error) {
    return kb_bot_act(bot, record, kb_record_turn(record), seed, stop, move, error);
}

void kb_bot_write_spec(const kb_bot *bot, kb_text *out) {
    if (bot->kind->options)
        kb_spec_write(bot->name, bot->kind->options, &bot->settings, &unset, out);
    else
        kb_text_add(out, "%s", bot->spec);
}

const char *kb_bot_net_hash(const kb_bot *bot) {
    return bot->net_hash[0] ? bot->net_hash : NULL;
}
