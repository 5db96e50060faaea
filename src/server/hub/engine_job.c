#include "server/hub/engine_job.h"

#include "record/view.h"
#include "requests/requests.h"
#include "server/hub/levels.h"
#include "server/hub/send.h"
#include <stdlib.h>

#define MAX_MS 10000       // of a solve or a review
#define SOLVE_MEMORY 32    // MiB
#define MAX_OWN_SEARCHES 3 // that one connection has running or waiting
#define MAX_REQUESTS 256   // with no search, of all connections

static const char *const searching[] = {"analyse", "hint", "solve", "review", "puzzle", NULL};
static const char *const with_level[] = {"analyse", "hint", NULL};
static const char *const with_time[] = {"solve", "review", NULL};

typedef struct kb_engine_job {
    kb_job job;
    kb_client *client; // NULL once it has gone
    json_t *request;   // a deep copy, since jansson's reference counts may race between threads
    json_t *reply;     // the fields that are known before the answer, such as `id`
    const char *only;  // the one field of the answer that is wanted, or NULL
    json_t *answer;
    kb_error error;
    LIST_ENTRY(kb_engine_job) link;
} kb_engine_job;

static void work(kb_job *job, kb_responder *responder) {
    kb_engine_job *engine_job = (kb_engine_job *)job;
    engine_job->answer = kb_respond(responder, engine_job->request, &engine_job->error);
}

static void send_answer(kb_engine_job *engine_job) {
    json_t *reply = engine_job->reply, *answer = engine_job->answer;
    if (!answer) {
        kb_client_refuse(engine_job->client, reply, NULL, &engine_job->error);
        return;
    }
    if (engine_job->only)
        json_object_set(reply, engine_job->only, json_object_get(answer, engine_job->only));
    else
        json_object_update_missing(reply, answer);
    kb_client_send(engine_job->client, json_incref(reply));
}

static void finish(kb_job *job) {
    kb_engine_job *engine_job = (kb_engine_job *)job;
    if (engine_job->client) {
        LIST_REMOVE(engine_job, link);
        send_answer(engine_job);
    }
    json_decref(engine_job->request);
    json_decref(engine_job->reply);
    json_decref(engine_job->answer);
    free(engine_job);
}

void kb_engine_jobs_cancel(kb_client *client) {
    kb_engine_job *engine_job;
    LIST_FOREACH(engine_job, &client->engine_jobs, link) {
        engine_job->client = NULL;
        engine_job->job.stop = true;
    }
}

static bool has_space(const kb_call *call, kb_pool pool) {
    const kb_engine_job *engine_job;
    int own = 0, all = kb_workers_load(call->hub->workers, pool);
    LIST_FOREACH(engine_job, &call->client->engine_jobs, link) {
        own += engine_job->job.pool == pool;
    }
    if (pool == KB_POOL_ANALYSIS)
        return own < MAX_OWN_SEARCHES && all < call->hub->settings.limits.analysis;
    return own < KB_MAX_UNANSWERED && all < MAX_REQUESTS;
}

// Takes over `request`, which is NULL if memory ran out.
static bool submit(kb_call *call, kb_pool pool, json_t *request, const char *only,
                   kb_error *error) {
    if (!has_space(call, pool)) {
        json_decref(request);
        return kb_deny(call, "busy", error, "the server is busy; try again in a moment");
    }
    kb_engine_job *engine_job = request ? malloc(sizeof *engine_job) : NULL;
    if (!engine_job) {
        json_decref(request);
        return kb_no_memory(error);
    }
    *engine_job = (kb_engine_job){.job = {.work = work, .finish = finish},
                                  .client = call->client,
                                  .request = request,
                                  .reply = json_incref(call->request.reply),
                                  .only = only,
                                  .error.lang = error->lang};
    LIST_INSERT_HEAD(&call->client->engine_jobs, engine_job, link);
    kb_workers_add(call->hub->workers, pool, &engine_job->job);
    call->deferred = true;
    return true;
}

// Puts the server's own choice of bot, time and memory in a copy of the client's request.
static bool apply_limits(const kb_call *call, const char *name, json_t *request, kb_error *error) {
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

bool kb_engine_job_request(kb_call *call, kb_error *error) {
    const char *name = NULL;
    if (!kb_request_text(&call->request, "do", &name, error))
        return false;
    json_t *request = json_deep_copy(call->request.fields);
    if (!apply_limits(call, name, request, error)) {
        json_decref(request);
        return false;
    }
    kb_pool pool = kb_find_word(searching, name) >= 0 ? KB_POOL_ANALYSIS : KB_POOL_REQUESTS;
    return submit(call, pool, request, NULL, error);
}

bool kb_engine_job_hint(kb_call *call, bool counter_only, kb_error *error) {
    int seat = call->client->seat;
    kb_view view;
    kb_text seen = {0};
    if (!kb_view_of(&view, &call->room->stored.table.record, seat, error))
        return false;
    kb_record_write(&view.seen, &seen);
    kb_view_free(&view);
    json_t *request =
        json_pack("{ss so si ss}", "do", "hint", "record", kb_json_text(&seen), "seat", seat + 1,
                  "bot", counter_only ? "random" : kb_level_spec(KB_EXPERT_LEVEL));
    return counter_only ? submit(call, KB_POOL_REQUESTS, request, "counter", error)
                        : submit(call, KB_POOL_ANALYSIS, request, NULL, error);
}
