// A bot is made from a spec string and ranks the moves of a view. It keeps nothing from one
// question to the next that could change its answers, and serves one thread at a time.
#pragma once

#include "bots/host.h"
#include "search/search.h"

typedef struct kb_bot kb_bot;

typedef struct {
    const kb_move *moves; // legal moves to choose among; NULL for all
    int count;
    uint64_t seed;              // must tell nothing of the deal
    const atomic_bool *stop;    // may be NULL
    bool best_only;             // see kb_question
    bool compare;               // see kb_question
    bool with_cards;            // see kb_question
    kb_hand_sample *hands;      // see kb_question
    struct kb_inspect *inspect; // see kb_question
} kb_ask;

// A bot for the game and options of `setup`; it is not shown the deal.
kb_bot *kb_bot_open(const char *spec, const kb_setup *setup, const kb_host *host, kb_error *error);
void kb_bot_close(kb_bot *bot);

// Refuses unless the view's seat is to move and its hand holds no `?`. With `best_only` and one
// move to choose from, the bot is not asked.
bool kb_bot_advise(kb_bot *bot, const kb_view *view, const kb_ask *ask, kb_advice *advice,
                   kb_error *error);

// The bot's move for the seat whose turn it is in `record`, from that seat's view.
bool kb_bot_choose(kb_bot *bot, const kb_record *record, uint64_t seed, const atomic_bool *stop,
                   kb_move *move, kb_error *error);

// What the bot does now in any seat, from that seat's view: a move for kb_record_play, or KB_WAIT.
// In turn it moves, and if it may not act it waits. Out of turn it plays a card or waits, but never
// declines: that could not gain, and would tell of its hand.
bool kb_bot_act(kb_bot *bot, const kb_record *record, int seat, uint64_t seed,
                const atomic_bool *stop, kb_move *move, kb_error *error);

// The spec with every setting spelled out.
void kb_bot_write_spec(const kb_bot *bot, kb_text *out);

// The hash of the net that the bot plays with, in hex, or NULL.
const char *kb_bot_net_hash(const kb_bot *bot);
