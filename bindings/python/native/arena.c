// A match in which either bot may be a Python function.
#include "native.h"

#include "arena/json.h"
#include "base/threads.h"
#include "bots/kind.h"
#include "games/registry.h"
#include "host/files.h"

// A function takes the place of an outside program. Its kind has another name than `exec`, so that
// a failure ends the match instead of forfeiting a game.
#define FUNCTION_SPEC "exec:python"

typedef struct {
    kb_bot_kind kind;
    char specs[2][sizeof FUNCTION_SPEC]; // told apart by address, so no typed spec passes for one
    PyObject *functions[2];
} python_bots;

static bool open_function(kb_bot *bot, const char *spec, const kb_host *host, kb_error *error) {
    const python_bots *bots = (const python_bots *)host->outside;
    for (int i = 0; i < 2; i++)
        if (spec == bots->specs[i])
            bot->own = bots->functions[i];
    return bot->own || kb_refuse(error, "only the command line starts programs; pass a function");
}

static bool call(PyObject *function, const char *view, kb_text *move) {
    PyGILState_STATE held = PyGILState_Ensure();
    PyObject *answer = PyObject_CallFunction(function, "s", view);
    const char *typed = NULL;
    bool answered = answer && PyArg_Parse(answer, "s", &typed);
    if (answered)
        kb_text_add(move, "%s", typed);
    PyErr_Clear();
    Py_XDECREF(answer);
    PyGILState_Release(held);
    return answered;
}

static bool advise(kb_bot *bot, const kb_question *question, kb_advice *advice, kb_error *error) {
    const kb_record *seen = &question->view->seen;
    kb_text view = {0}, typed = {0};
    kb_move move;
    kb_record_write(seen, &view);
    // The function is offered every legal move, though the question's list may be cut.
    bool cut = kb_list_is_cut(seen->setup.game->rules, question->count);
    bool ok = (!view.failed || kb_no_memory(error)) &&
              (call(bot->own, view.chars, &typed) || kb_refuse(error, "that is no move")) &&
              kb_record_read_move(seen, kb_text_string(&typed), &(kb_style){0}, &move, error) &&
              (cut || kb_find_move(question->moves, question->count, move) >= 0 ||
               kb_refuse(error, "a bot may make only the moves that are listed"));
    if (ok && kb_find_move(question->moves, question->count, move) < 0)
        advice->moves[0].move = move;
    else if (ok)
        kb_advice_prefer(advice, move);
    else
        kb_error_place(error, "the function returned \"%.40s\"", kb_text_string(&typed));
    kb_text_free(&view);
    kb_text_free(&typed);
    return ok;
}

static json_t *play(const char *game, kb_match *match, kb_error *error) {
    if (!kb_setup_from_spec(game, &match->setup, error))
        return NULL;
    kb_tally tally;
    json_t *reply = NULL;
    if (kb_match_play(match, &tally, error)) {
        reply = kb_match_heading(match, false);
        if (json_object_update_new(reply, kb_match_json(match, &tally)) != 0) {
            kb_no_memory(error);
            json_decref(reply);
            reply = NULL;
        }
    }
    kb_tally_free(&tally);
    return reply;
}

typedef struct {
    const char *game;
    kb_match *match;
    char *reply;
} contest;

static bool hold(void *context, kb_error *error) {
    contest *c = context;
    c->reply = kb_reply_line(play(c->game, c->match, error), error);
    return c->reply != NULL;
}

PyObject *kb_py_arena(PyObject *module, PyObject *args) {
    (void)module;
    python_bots bots = {.kind = {.name = "python", .open = open_function, .advise = advise},
                        .specs = {FUNCTION_SPEC, FUNCTION_SPEC}};
    kb_match match = {.host = {.read_file = kb_read_file, .outside = &bots.kind}};
    contest c = {.match = &match};
    unsigned long long seed;
    PyObject *stop;
    if (!PyArg_ParseTuple(args, "s(OO)iKiY", &c.game, &bots.functions[0], &bots.functions[1],
                          &match.deals, &seed, &match.threads, &stop))
        return NULL;
    for (int i = 0; i < 2; i++) {
        match.specs[i] = bots.specs[i];
        if (!PyCallable_Check(bots.functions[i]) &&
            !PyArg_Parse(bots.functions[i], "s", &match.specs[i]))
            return NULL;
    }
    match.seed = seed;
    match.threads = match.threads ? match.threads : kb_cores();
    match.stop = kb_py_stop(stop);
    PyObject *reply = kb_py_run(hold, &c) ? PyUnicode_FromString(c.reply) : NULL;
    free(c.reply);
    return reply;
}
