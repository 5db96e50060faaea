// Opening and closing an engine, its errors and its JSON requests.
#include "api/engine.h"

#include "host/files.h"
#include <stdlib.h>
#include <sys/random.h>

const char *kb_version(void) {
    return KB_VERSION;
}

kb_engine *kb_open(void) {
    kb_engine *engine = calloc(1, sizeof *engine);
    if (!engine)
        return NULL;
    kb_responder *responder = &engine->responder;
    *responder = (kb_responder){.host = {.read_file = kb_read_file}, .stop = &engine->stop};
    if (getentropy(&responder->seed, sizeof responder->seed) == 0)
        engine->c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (engine->c_locale)
        return engine;
    free(engine);
    return NULL;
}

void kb_close(kb_engine *engine) {
    if (!engine)
        return;
    kb_record_free(&engine->record);
    kb_responder_free(&engine->responder);
    kb_text_free(&engine->saved);
    kb_text_free(&engine->view);
    kb_text_free(&engine->chosen);
    kb_text_free(&engine->chosen_for);
    kb_text_free(&engine->listed.lines);
    kb_text_free(&engine->listed_for.lines);
    free(engine->reply);
    freelocale(engine->c_locale);
    free(engine);
}

// An app's locale may write 1.5 as 1,5, which must not change how `uct:c=1.5` is read.
kb_error *kb_call_begin(kb_engine *engine) {
    engine->callers_locale = uselocale(engine->c_locale);
    engine->error = (kb_error){.lang = engine->lang};
    return &engine->error;
}

kb_code kb_call_end(kb_engine *engine, bool ok) {
    uselocale(engine->callers_locale);
    if (!ok)
        return engine->error.status == KB_BAD_INPUT ? KB_ERROR_INPUT : KB_ERROR_SYSTEM;
    engine->error.message[0] = '\0'; // a parser may have set it before another attempt succeeded
    return KB_SUCCESS;
}

const char *kb_message(const kb_engine *engine) {
    return engine->error.message;
}

kb_code kb_set_language(kb_engine *engine, const char *language) {
    kb_error *error = kb_call_begin(engine);
    return kb_call_end(engine, kb_read_lang(language, &engine->lang, error));
}

typedef struct {
    kb_engine *engine;
    const char *request;
    char *reply;
} exchange;

static void respond(void *context) {
    exchange *own = context;
    kb_engine *engine = own->engine;
    own->reply =
        kb_respond_text(&engine->responder, own->request, strlen(own->request), &engine->error);
}

kb_code kb_json_request(kb_engine *engine, const char *request, const char **reply) {
    kb_error *error = kb_call_begin(engine);
    exchange own = {.engine = engine, .request = request};
    kb_run_sheltered(respond, &own, error);
    free(engine->reply);
    *reply = engine->reply = own.reply;
    return kb_call_end(engine, own.reply ? error->status == KB_OK : kb_no_memory(error));
}

void kb_stop(kb_engine *engine) {
    atomic_store(&engine->stop, true);
}

void kb_resume(kb_engine *engine) {
    atomic_store(&engine->stop, false);
}
