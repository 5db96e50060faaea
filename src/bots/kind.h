// What each kind of bot fills in. bots/registry.c lists the kinds.
#pragma once

#include "bots/host.h"
#include "search/expert/tuning.h"
#include "search/search.h"

typedef struct kb_bot kb_bot;

// Every option that any bot has. Before a spec is read each is unset: -1, or an empty string.
typedef struct {
    int iterations, ms, memory, threads;
    double c;
    int playout, depth, solver;
    int deals;
    int goal, alone;
    kb_tuning tuning;
    char file[KB_OPTION_TEXT_SIZE];
} kb_bot_settings;

#define KB_BOT_OPTION(name, kind, min, max, words)                                                 \
    { #name, kind, offsetof(kb_bot_settings, name), min, max, words }

// The options of every searching bot. kb_bot_advise turns them into the question's limits.
#define KB_SEARCH_OPTIONS                                                                          \
    KB_BOT_OPTION(iterations, KB_OPTION_INT, 1, 2000000000, NULL),                                 \
        KB_BOT_OPTION(ms, KB_OPTION_INT, 1, 86400000, NULL),                                       \
        KB_BOT_OPTION(memory, KB_OPTION_INT, 1, KB_MAX_MEMORY, NULL),                              \
        KB_BOT_OPTION(threads, KB_OPTION_INT, 1, 256, NULL)

typedef struct kb_bot_kind {
    const char *name;
    // NULL if the text after the colon is not a list of options.
    const kb_option *options;
    // For a searching bot, the time it takes when the spec sets no limit; otherwise 0.
    int default_ms;
    // Gives unset settings their defaults, and sets `own`. `spec` is as typed. May be NULL.
    bool (*open)(kb_bot *bot, const char *spec, const kb_host *host, kb_error *error);
    // `advice` comes listing the question's moves with no figures.
    bool (*advise)(kb_bot *bot, const kb_question *question, kb_advice *advice, kb_error *error);
    // Frees `own`; also called after `open` has failed. May be NULL.
    void (*close)(kb_bot *bot);
} kb_bot_kind;

struct kb_bot {
    const kb_bot_kind *kind;
    const kb_game *game;
    kb_options options;
    kb_bot_settings settings;
    char *spec;        // as typed
    const char *name;  // the kind's, or the policy's
    char net_hash[17]; // empty if the bot has no net
    void *own;
};

// For bots that need to see everything: refuses, and suggests what to do, unless the view is exact.
bool kb_bot_check_exact(const kb_bot *bot, const kb_view *view, kb_error *error);
