#include "requests/responder.h"

#include "games/registry.h"

enum { BOT_STREAM = 0xb07 };

void kb_responder_free(kb_responder *responder) {
    kb_bot_close(responder->bot);
    responder->bot = NULL;
    kb_text_free(&responder->bot_key);
}

kb_bot *kb_responder_bot(kb_responder *responder, const char *spec, const kb_setup *setup,
                         kb_error *error) {
    kb_text key = {0};
    kb_write_game_spec(setup, &key);
    kb_text_add(&key, "\n%s", spec);
    if (!responder->bot || key.failed ||
        strcmp(kb_text_string(&key), kb_text_string(&responder->bot_key)) != 0) {
        kb_bot_close(responder->bot);
        responder->bot = kb_bot_open(spec, setup, &responder->host, error);
    }
    kb_text_free(&responder->bot_key);
    responder->bot_key = key;
    return responder->bot;
}

uint64_t kb_seed_for_bot(uint64_t seed) {
    return kb_seed_child(seed, BOT_STREAM);
}
