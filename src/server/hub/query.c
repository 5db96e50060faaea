#include "server/hub/query.h"

#include "server/hub/send.h"
#include <stdlib.h>

static void work(kb_job *job, kb_responder *responder) {
    (void)responder;
    kb_query *query = (kb_query *)job;
    kb_store *store = query->hub->store;
    kb_store_begin(store);
    query->ok = query->run(query, store);
    if (!kb_store_end(store, &(kb_error){0})) {
        query->code = "storage";
        query->ok = kb_cannot_save(&query->error);
    }
}

static void finish(kb_job *job) {
    kb_query *query = (kb_query *)job;
    bool ok = query->ok && (!query->done || query->done(query));
    if (query->client) {
        query->client->query = NULL;
        json_object_update(query->reply, query->answer);
        if (ok)
            kb_client_send(query->client, json_incref(query->reply));
        else
            kb_client_refuse(query->client, query->reply, query->code, &query->error);
    }
    json_decref(query->values);
    json_decref(query->answer);
    json_decref(query->reply);
    free(query);
}

bool kb_query_start(kb_call *call, json_t *values, kb_query_run *run, kb_query_done *done,
                    kb_error *error) {
    kb_query *query = malloc(sizeof *query);
    json_t *answer = json_object();
    if (!query || !answer || !values ||
        (!json_object_get(values, "player") &&
         json_object_set_new(values, "player", json_string(call->client->player)) != 0)) {
        json_decref(values);
        json_decref(answer);
        free(query);
        return kb_no_memory(error);
    }
    *query = (kb_query){.job = {.work = work, .finish = finish},
                        .hub = call->hub,
                        .client = call->client,
                        .run = run,
                        .done = done,
                        .values = values,
                        .answer = answer,
                        .reply = json_incref(call->request.reply),
                        .error.lang = error->lang};
    call->client->query = query;
    call->deferred = true;
    kb_workers_add(call->hub->workers, KB_POOL_STORE, &query->job);
    return true;
}
