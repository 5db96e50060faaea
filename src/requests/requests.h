// JSON requests and their replies, as docs/protocol.md describes them. The commands, the engine
// protocol and every other front end go through here. Nothing here opens a file or prints.
#pragma once

#include "bots/bot.h"
#include <jansson.h>

#define KB_MAX_REQUEST_BYTES (2 << 20)
#define KB_MAX_SOLVE_MS 86400000
#define KB_MAX_SOLVE_MEMORY KB_MAX_MEMORY

// What a run of requests shares. A request with a seed gets the same reply whatever came before.
// The caller sets the first four members and zeroes the rest. It serves one thread at a time.
typedef struct {
    kb_host host;
    uint64_t seed;              // requests that bring no seed get children of this one
    const atomic_bool *stop;    // ends a search early; may be NULL
    struct kb_inspect *inspect; // where `analyse` shows its tree search; may be NULL

    bool ignored_hidden; // set once `analyse` has been given something that the mover cannot see
    uint64_t seeds_used;
    kb_bot *bot; // the last one asked for, kept because nets take time to load
    kb_text bot_key;
} kb_responder;

void kb_responder_free(kb_responder *responder);

// A bot for the game and options of `setup`. The responder owns it, until it is asked for another.
kb_bot *kb_responder_bot(kb_responder *responder, const char *spec, const kb_setup *setup,
                         kb_error *error);

// Reads a language's code, as in a request's `lang`.
bool kb_read_lang(const char *code, kb_lang *lang, kb_error *error);

// The reply as a new object without `id`, or NULL. The request's `lang` sets error->lang.
json_t *kb_respond(kb_responder *responder, const json_t *request, kb_error *error);

// The reply to one line of the protocol, whatever its bytes; a failure is a reply too. The caller
// frees it. NULL only if memory runs out.
char *kb_respond_line(kb_responder *responder, const char *line, size_t length);
// The same, but `error` gives the default language, and its status says how the request went.
char *kb_respond_text(kb_responder *responder, const char *line, size_t length, kb_error *error);

// An object as one line, with no line end. The caller frees it.
char *kb_json_line(const json_t *object);
