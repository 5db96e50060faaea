#include "server/hub/engine_job.h"

#include "record/view.h"
#include "requests/requests.h"
#include "server/hub/levels.h"
#include "server/hub/send.h"
#include <stdlib.h>

#define MAX_MS 10000       // of a solve or a review
#define SOLVE_MEMORY 32    // MiB
#define MAX_OWN_SEARCHES 3 // that one player or connection has running or waiting
#define ADDRESS_THREADS 2  // of a pool of searches, which has more; a player gets one
#define MAX_REQUESTS 256   // with no search, of all connections

static const char *const searching_long[] = {"solve", "review", "puzzle", NULL};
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
    kb_hub *hub;
    kb_share *shares[KB_SHARE_KINDS];
    bool started; // else it waits for others of its player or address
    TAILQ_ENTRY(kb_engine_job) link;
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

typedef struct {
    int all, of_address, own;
} job_count;

static bool have_same(const kb_engine_job *one, const kb_engine_job *other, int kind) {
    return one->shares[kind] && one->shares[kind] == other->shares[kind];
}

static bool is_search(const kb_engine_job *engine_job) {
    return engine_job->job.pool != KB_POOL_REQUESTS;
}

// The jobs that run in the pool of `like` or, unless `running`, all that are of its sort.
static job_count count_jobs(const kb_engine_job *like, bool running) {
    job_count count = {0};
    const kb_engine_job *it;
    TAILQ_FOREACH(it, &like->hub->engine_jobs, link) {
        if (running ? !it->started || it->job.pool != like->job.pool
                    : is_search(it) != is_search(like))
            continue;
        count.all++;
        count.of_address += have_same(it, like, KB_BY_ADDRESS);
        count.own += have_same(it, like, KB_BY_PLAYER) || it->client == like->client;
    }
    return count;
}

static bool has_space(const kb_engine_job *engine_job) {
    const kb_server_limits *limits = &engine_job->hub->settings.limits;
    job_count count = count_jobs(engine_job, false);
    int all = is_search(engine_job) ? limits->analysis : MAX_REQUESTS;
    int own = is_search(engine_job) ? MAX_OWN_SEARCHES : KB_MAX_UNANSWERED;
    return count.all < all && count.own < own &&
           (limits->share == 100 || count.of_address < kb_max(all / 2, own + 1));
}

static bool may_start(const kb_engine_job *engine_job) {
    job_count count = is_search(engine_job) ? count_jobs(engine_job, true) : (job_count){0};
    return !count.own &&
           (engine_job->hub->settings.limits.share == 100 || count.of_address < ADDRESS_THREADS);
}

// One whose client has gone is skipped by its pool, and so freed.
static void start_waiting_jobs(kb_hub *hub) {
    kb_engine_job *it;
    TAILQ_FOREACH(it, &hub->engine_jobs, link) {
        if (!it->started && (!it->client || may_start(it))) {
            it->started = true;
            kb_workers_add(hub->workers, it->job.pool, &it->job);
        }
    }
}

static void count_in_shares(kb_engine_job *engine_job, int step) {
    for (int kind = 0; kind < KB_SHARE_KINDS; kind++)
        if (engine_job->shares[kind])
            engine_job->shares[kind]->jobs += step;
}

static void finish(kb_job *job) {
    kb_engine_job *engine_job = (kb_engine_job *)job;
    TAILQ_REMOVE(&engine_job->hub->engine_jobs, engine_job, link);
    count_in_shares(engine_job, -1);
    if (engine_job->client)
        send_answer(engine_job);
    start_waiting_jobs(engine_job->hub);
    json_decref(engine_job->request);
    json_decref(engine_job->reply);
    json_decref(engine_job->answer);
    free(engine_job);
}

void kb_engine_jobs_cancel(kb_client *client) {
    kb_engine_job *it;
    TAILQ_FOREACH(it, &client->hub->engine_jobs, link) {
        if (it->client == client) {
            it->client = NULL;
            it->job.stop = true;
        }
    }
    start_waiting_jobs(client->hub);
}

// Takes over `request`, which is NULL if memory ran out.
static bool submit(kb_call *call, kb_pool pool, json_t *request, const char *only,
                   kb_error *error) {
    kb_engine_job *engine_job = request ? malloc(sizeof *engine_job) : NULL;
    if (!engine_job) {
        json_decref(request);
        return kb_no_memory(error);
    }
    *engine_job = (kb_engine_job){.job = {.work = work, .finish = finish, .pool = pool},
                                  .client = call->client,
                                  .request = request,
                                  .only = only,
                                  .error.lang = error->lang,
                                  .hub = call->hub};
    memcpy(engine_job->shares, call->client->shares, sizeof engine_job->shares);
    if (!has_space(engine_job)) {
        json_decref(request);
        free(engine_job);
        return kb_deny(call, "busy", error, "the server is busy; try again in a moment");
    }
    engine_job->reply = json_incref(call->request.reply);
    count_in_shares(engine_job, 1);
    TAILQ_INSERT_TAIL(&call->hub->engine_jobs, engine_job, link);
    start_waiting_jobs(call->hub);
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
    kb_pool pool = kb_find_word(searching_long, name) >= 0 ? KB_POOL_ANALYSIS
                   : kb_find_word(with_level, name) >= 0   ? KB_POOL_HINTS
                                                           : KB_POOL_REQUESTS;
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
                        : submit(call, KB_POOL_HINTS, request, NULL, error);
}
