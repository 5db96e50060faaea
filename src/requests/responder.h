// The context in which requests are answered: a host, a seed and a cached bot.
#pragma once

#include "bots/bot.h"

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

// The seed for a bot, on a stream of its own, since a user may give the deal and the bot one seed.
uint64_t kb_seed_for_bot(uint64_t seed);
