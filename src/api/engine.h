// The kb_engine of include/kibitz.h, and what begins and ends every call that can fail.
#pragma once

#include "base/shelter.h"
#include "requests/requests.h"
#include <kibitz.h>
#include <locale.h>

typedef struct {
    kb_text lines;
    const char *moves[KB_MAX_LEGAL_MOVES + 1]; // into `lines`
} kb_move_list;

struct kb_engine {
    kb_record record; // zeroed while there is no game
    kb_responder responder;
    atomic_bool stop;
    kb_lang lang;
    kb_error error;
    locale_t c_locale, callers_locale;
    // What each function last returned.
    kb_text saved, view, chosen, chosen_for;
    kb_move_list listed, listed_for;
    char *reply;
};

// Starts a call, and gives the error for it to fill in. kb_call_end must follow.
kb_error *kb_call_begin(kb_engine *engine);
kb_code kb_call_end(kb_engine *engine, bool ok);
