// The part of a game that reads other programs' JSON logs of it, and plays on Botzone.
#pragma once

#include "interface/game.h"
#include <jansson.h>

// Takes down the game that a log tells of. It refuses as a record would.
typedef struct kb_scribe {
    // Starts, or starts again, from the text of a record.
    bool (*begin)(struct kb_scribe *scribe, const char *record, kb_error *error);
    // Appends an item of `moves`: a move by the seat or, with KB_NOBODY, cards that are shown.
    bool (*append)(struct kb_scribe *scribe, int seat, const char *item, kb_error *error);
    const kb_state *state; // so far
} kb_scribe;

typedef struct kb_logs {
    // Whether the object is shaped like a log that `read` takes, whichever game it is of.
    bool (*recognises)(const json_t *log);
    // An error starts with the entry that caused it.
    bool (*read)(const json_t *log, kb_scribe *scribe, kb_error *error);

    // Whether Botzone counts points in its game with these options, and not just who wins.
    bool (*botzone_has_stakes)(const kb_options *options);
    // Whether every Botzone judge allows this legal move.
    bool (*botzone_allows)(const kb_state *state, kb_move move);
    // The move as a response to a bot's `input`, which `read` has taken. NULL without memory.
    json_t *(*botzone_response)(const json_t *input, const kb_state *state, kb_move move);
} kb_logs;

// Puts the entry of a list, counted from 0, in front of the error, and is false.
static inline bool kb_at_entry(kb_error *error, const char *list, size_t index) {
    return kb_at(error, "entry %d of \"%s\"", (int)index + 1, list);
}
