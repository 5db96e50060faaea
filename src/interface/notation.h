// The part of a game that turns moves, cards and positions into text and back.
// All text that it reads has been through kb_fold and kb_trim.
#pragma once

#include "interface/game.h"

#define KB_MAX_READINGS 64

// {0} is the style of records and JSON.
typedef struct {
    bool screen; // for a person at a table: suit symbols, and the words and ranks of `lang`
    bool colour; // with terminal escapes
    kb_lang lang;
} kb_style;

// One `key: value` of a record.
typedef struct {
    const char *key, *value;
    int line;
} kb_field;

// The keys of a record that describe its position: no key twice, and each one of `keys` below.
typedef struct {
    kb_field items[32];
    int count;
} kb_fields;

typedef struct kb_notation {
    // Reads a move for the seat to move. It may be illegal: check_move comes next. Outside the
    // screen style it must not look at the mover's hand, which may hold placeholders for `?`s.
    bool (*read_move)(const kb_state *state, const char *typed, const kb_style *style,
                      kb_move *move, kb_error *error);
    // Whether a move that read_move gave may be made, and if not, why. Messages name cards in
    // `style`. It accepts exactly the legal moves.
    bool (*check_move)(const kb_state *state, kb_move move, const kb_style *style, kb_error *error);
    // `state` is the one before the move. Whatever it writes without colour, read_move reads back;
    // but the `@3` of a move out of turn, which the screen style leaves out, is read by record/.
    void (*write_move)(const kb_state *state, kb_move move, const kb_style *style, kb_text *out);

    // Where cards can be played in several ways: lists the mover's legal moves that are made of
    // the typed cards, at most KB_MAX_READINGS. 0 for any other text. May be NULL.
    int (*readings)(const kb_state *state, const char *typed, kb_move *moves);
    // If the text is an item of `moves` that gives one of kb_hidden's facts, such as `wild 7`, sets
    // `*found` and puts the fact in `setup`. May be NULL.
    bool (*read_fact)(const char *typed, const kb_state *state, kb_setup *setup, bool *found,
                      kb_error *error);

    // These two are NULL in a game without kb_free_order.

    // Whether the seat may act, and if not, why.
    bool (*check_actor)(const kb_state *state, int seat, kb_error *error);
    // Reads text that stands for several moves in a row by the mover, such as two throw-ins, into
    // at most KB_MAX_CARDS moves. Returns how many: 0 for any other text, and -1 if it refuses.
    int (*read_series)(const kb_state *state, const char *typed, const kb_style *style,
                       kb_move *moves, kb_error *error);

    // The rest are NULL in a game without cards.

    // Reads up to KB_MAX_CARDS faces, with KB_UNSEEN for each `?`. Returns how many, or -1.
    int (*read_cards)(const kb_options *options, const char *typed, uint8_t *faces,
                      kb_error *error);
    void (*write_card)(int face, const kb_style *style, kb_text *out);
    // The keys that the game adds to `kibitz`, `game`, `seed` and `moves`; ends with NULL.
    const char *const *keys;
    // Fills in the deal and the facts, giving every card of the pack a slot. If `dealt`, a seed has
    // done so already, and only keys that do not name cards may adjust the facts. An error starts
    // with its line (kb_at_field).
    bool (*read_setup)(const kb_fields *fields, bool dealt, kb_setup *setup, kb_error *error);
    // Writes the lines that read_setup reads back as the same position. Cards in a hand are
    // sorted, so that nothing shows which slot a card came from.
    void (*write_setup)(const kb_setup *setup, kb_text *out);
} kb_notation;

// The field with that key, or NULL.
static inline const kb_field *kb_field_find(const kb_fields *fields, const char *key) {
    for (int i = 0; i < fields->count; i++)
        if (strcmp(fields->items[i].key, key) == 0)
            return &fields->items[i];
    return NULL;
}

// Puts the field's line and key in front of the error, and is false.
static inline bool kb_at_field(kb_error *error, const kb_field *field) {
    return kb_at(error, "line %d (%s)", field->line, field->key);
}
