// The engine's requests, answered on other threads and within the server's limits.
#include "server/hub/room.h"

#include "record/view.h"
#include <stdlib.h>

#define MAX_MS 10000       // of a solve or a review
#define SOLVE_MEMORY 32    // MiB
#define MAX_OWN_SEARCHES 3 // that one connection has running or waiting
#define MAX_REQUESTS 256   // with no search, of all connections

static const char *const searching[] = {"analyse", "hint", "solve", "review", "puzzle", NULL};
static const char *const with_level[] = {"analyse", "hint", NULL};
static const char *const with_time[] = {"solve", "review", NULL};

typedef struct kb_asking {
    kb_job job;
    kb_client *client; // NULL once it has gone
    json_t *request;   // shares nothing with any other value, as jansson's counts may race
    json_t *reply;     // what is known of it beforehand
    const char *only;  // the one field of the answer that is wanted, or NULL
    json_t *answer;
    kb_error error;
    LIST_ENTRY(kb_asking) link;
} kb_asking;

static void work(kb_job *job, kb_responder *responder) {
    kb_asking *asking = (kb_asking *)job;
    asking->answer = kb_respond(responder, asking->request, &asking->error);
}

static void send_answer(kb_asking *asking) {
    json_t *reply = asking->reply, *answer = asking->answer;
    if (!answer) {
        kb_client_refuse(asking->client, reply, NULL, &asking->error);
        return;
    }
    if (asking->only)
        json_object_set(reply, asking->only, json_object_get(answer, asking->only));
    else
        json_object_update_missing(reply, answer);
    kb_client_send(asking->client, json_incref(reply));
}

static void finish(kb_job *job) {
    kb_asking *asking = (kb_asking *)job;
    if (asking->client) {
        LIST_REMOVE(asking, link);
        send_answer(asking);
    }
    json_decref(asking->request);
    json_decref(asking->reply);
    json_decref(asking->answer);
    free(asking);
}

void kb_askings_drop(kb_client *client) {
    kb_asking *asking;
    LIST_FOREACH(asking, &client->askings, link) {
        asking->client = NULL;
        asking->job.stop = true;
    }
}

static bool has_space(const kb_call *call, kb_lane lane) {
    const kb_asking *asking;
    int own = 0, all = kb_workers_load(call->hub->workers, lane);
    LIST_FOREACH(asking, &call->client->askings, link) {
        own += asking->job.lane == lane;
    }
    if (lane == KB_LANE_ANALYSIS)
        return own < MAX_OWN_SEARCHES && all < call->hub->settings.limits.analysis;
    return own < KB_MAX_UNANSWERED && all < MAX_REQUESTS;
}

// Takes over `request`, which is NULL if memory ran out.
static bool submit(kb_call *call, kb_lane lane, json_t *request, const char *only,
                   kb_error *error) {
    if (!has_space(call, lane)) {
        json_decref(request);
        return kb_deny(call, "busy", error, "the server is busy; try again in a moment");
    }
    kb_asking *asking = request ? malloc(sizeof *asking) : NULL;
    if (!asking) {
        json_decref(request);
        return kb_no_memory(error);
    }
    *asking = (kb_asking){.job = {.work = work, .finish = finish},
                          .client = call->client,
                          .request = request,
                          .reply = json_incref(call->request.reply),
                          .only = only,
                          .error.lang = error->lang};
    LIST_INSERT_HEAD(&call->client->askings, asking, link);
    kb_workers_add(call->hub->workers, lane, &asking->job);
    call->deferred = true;
    return true;
}

// Puts the server's own choice of bot, time and memory in a copy of the client's request.
static bool confine(const kb_call *call, const char *name, json_t *request, kb_error *error) {
    const kb_request *sent = &call->request;
    int level = KB_EXPERT_LEVEL, ms = MAX_MS, failed = 0;
    if (kb_request_field(sent, "bot") || kb_request_field(sent, "memory"))
        return kb_refuse(error, "the server takes a \"level\", and no \"bot\" or \"memory\"");
    if (kb_find_word(with_level, name) >= 0) {
        if (!kb_read_level(kb_request_field(sent, "level"), &level, error))
            return false;
        json_object_del(request, "level");
        failed |= json_object_set_new(request, "bot", json_string(kb_level_spec(level)));
    }
    if (kb_find_word(with_time, name) >= 0) {
        if (!kb_request_int(sent, "ms", 1, KB_MAX_SOLVE_MS, &ms, error))
            return false;
        failed |= json_object_set_new(request, "ms", json_integer(kb_min(ms, MAX_MS)));
    }
    if (strcmp(name, "solve") == 0)
        failed |= json_object_set_new(request, "memory", json_integer(SOLVE_MEMORY));
    return !failed || kb_no_memory(error);
}

bool kb_ask_engine(kb_call *call, kb_error *error) {
    const char *name = NULL;
    if (!kb_request_text(&call->request, "do", &name, error))
        return false;
    json_t *request = json_deep_copy(call->request.fields);
    if (!confine(call, name, request, error)) {
        json_decref(request);
        return false;
    }
    kb_lane lane = kb_find_word(searching, name) >= 0 ? KB_LANE_ANALYSIS : KB_LANE_REQUESTS;
    return submit(call, lane, request, NULL, error);
}

bool kb_ask_hint(kb_call *call, bool counter_only, kb_error *error) {
    int seat = call->client->seat;
    kb_view view;
    kb_text seen = {0};
    if (!kb_view_of(&view, &call->room->saved.table.record, seat, error))
        return false;
    kb_record_write(&view.seen, &seen);
    kb_view_free(&view);
    json_t *request =
        json_pack("{ss so si ss}", "do", "hint", "record", kb_json_text(&seen), "seat", seat + 1,
                  "bot", counter_only ? "random" : kb_level_spec(KB_EXPERT_LEVEL));
    return counter_only ? submit(call, KB_LANE_REQUESTS, request, "counter", error)
                        : submit(call, KB_LANE_ANALYSIS, request, NULL, error);
}
