#include "host/exec.h"

#include "base/json.h"
#include "host/exec_child.h"
#include <jansson.h>
#include <stdlib.h>

#define DEFAULT_TIMEOUT 10
#define GRACE_SECONDS 1 // for a program to tidy up once its input has ended

typedef struct {
    const char *command;
    double timeout;
    json_int_t id; // counts requests, and so says nothing about the deal
    // A process that served two seats would see both hands of a deal.
    kb_child children[KB_MAX_SEATS];
} program;

static bool open_program(kb_bot *bot, const char *spec, const kb_host *host, kb_error *error) {
    const char *colon = strchr(spec, ':');
    if (!colon || !colon[1 + strspn(colon + 1, " \t")])
        return kb_refuse(error, "exec needs a command, as in \"exec:python3 bot.py\"");
    program *own = bot->own = calloc(1, sizeof *own);
    if (!own)
        return kb_no_memory(error);
    own->command = strchr(bot->spec, ':') + 1;
    own->timeout = ((const kb_outside *)host->outside)->timeout;
    return true;
}

static void close_program(kb_bot *bot) {
    program *own = bot->own;
    for (int seat = 0; own && seat < KB_MAX_SEATS; seat++)
        kb_child_end(&own->children[seat], GRACE_SECONDS);
    free(own);
}

static bool write_request(json_int_t id, const kb_question *question, kb_text *out,
                          kb_error *error) {
    const kb_record *seen = &question->view->seen;
    kb_text text = {0};
    json_t *legal = json_array();
    for (int i = 0; i < question->count; i++) {
        seen->setup.game->notation->write_move(&seen->state, question->moves[i], &(kb_style){0},
                                               &text);
        json_array_append_new(legal, json_string(kb_text_string(&text)));
        kb_text_clear(&text);
    }
    kb_record_write(seen, &text);
    // 31 bits suit any language's generator, and are too few to work back from.
    json_int_t seed = (json_int_t)(kb_rng_next(question->rng) >> 33);
    json_t *request = json_pack("{sI ss ss so sI}", "id", id, "do", "analyse", "record",
                                kb_text_string(&text), "legal", legal, "seed", seed);
    if (kb_record_ends_in_step(seen))
        json_object_set_new(request, "seat", json_integer(question->view->seat + 1));
    char *line = text.failed ? NULL : json_dumps(request, JSON_COMPACT);
    if (line)
        kb_text_add(out, "%s\n", line);
    free(line);
    json_decref(request);
    kb_text_free(&text);
    return out->length > 0 || kb_no_memory(error);
}

static bool read_best(const json_t *reply, json_int_t id, const kb_question *question,
                      kb_move *move, kb_error *error) {
    const json_t *echo = json_object_get(reply, "id");
    const char *best = json_string_value(json_object_get(reply, "best"));
    const char *message = json_string_value(json_object_get(reply, "error"));
    if (echo && json_number_value(echo) != (double)id)
        return kb_fail(error, "the program's reply has another request's id");
    if (!best && message)
        return kb_fail(error, "the program answered with an error: %s", message);
    if (!best)
        return kb_fail(error, "the program's reply has no string \"best\"");
    if (kb_record_read_move(&question->view->seen, best, &(kb_style){0}, move, error))
        for (int i = 0; i < question->count; i++)
            if (question->moves[i] == *move)
                return true;
    return kb_fail(error, "the program answered with the illegal move \"%.40s\"", best);
}

static bool read_reply(const kb_child *child, json_int_t id, const kb_question *question,
                       kb_move *move, kb_error *error) {
    json_t *reply = kb_json_parse(child->reply, child->length, 0, NULL);
    bool read = json_is_object(reply)
                    ? read_best(reply, id, question, move, error)
                    : kb_fail(error, "the program's reply is not one JSON object on a line: %.*s",
                              kb_min((int)child->length - 1, 60), child->reply);
    json_decref(reply);
    return read;
}

static bool advise(kb_bot *bot, const kb_question *question, kb_advice *advice, kb_error *error) {
    program *own = bot->own;
    kb_child *child = &own->children[question->view->seat];
    kb_text request = {0};
    kb_move move;
    bool answered = write_request(++own->id, question, &request, error) &&
                    (child->pid || kb_child_start(child, own->command, error)) &&
                    kb_child_ask(child, &request, own->timeout, question->limits.stop, error) &&
                    read_reply(child, own->id, question, &move, error);
    kb_text_free(&request);
    if (answered)
        kb_advice_prefer(advice, move);
    else
        kb_child_end(child, 0);
    return answered;
}

const kb_outside kb_exec_bot = {
    .kind = {.name = "exec", .open = open_program, .advise = advise, .close = close_program},
    .timeout = DEFAULT_TIMEOUT,
};
