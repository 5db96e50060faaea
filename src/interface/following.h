// The part of a card game that follows a game played elsewhere: what to ask before it starts, and
// how what people type about a real table becomes moves.
#pragma once

#include "interface/dialog.h"

// Something that a player did. The move has no seat in it, and may be KB_WAIT.
typedef struct {
    int seat;
    kb_move move;
} kb_follow_event;

// A followed game, as far as the user has typed it in.
typedef struct {
    const kb_state *state; // one of the states that fit what the user has seen
    int seat;              // the user's
    uint64_t placeholders; // the faces in his hand that fill in for cards that he has not named
    const kb_move *moves;  // that led to the state
    int count;
    // The line is one that the page of release 0.1.0 stored. There a `done` was always that of the
    // player whose turn it was in strict order.
    bool legacy;
} kb_follow_context;

typedef struct kb_following {
    // Asks for the start and writes it as the keys of a record.
    bool (*ask_start)(kb_dialog *dialog);
    // Reads one event and moves the cursor past it; `who` did it, or KB_NOBODY if that was not
    // typed. If the text implies an earlier move, such as a pass, gives that instead and leaves the
    // cursor.
    bool (*infer_move)(const kb_follow_context *context, int who, const char **cursor,
                       const kb_style *style, kb_follow_event *event, kb_error *error);
    // Lists the moves that are typed as words, such as `take`, and that are possible now whatever
    // the hidden hands hold; returns how many. One that also needs cards is given without them.
    int (*word_moves)(const kb_follow_context *context, kb_move *moves);
    // How to type what happens, marked with KB_TR.
    const char *help;

    // The rest may be NULL.

    // If the text starts with cards that the mover can have played in several ways, lists these
    // moves, at most KB_MAX_READINGS, and moves the cursor past the cards. Otherwise returns 0.
    int (*readings)(const kb_follow_context *context, int who, const char **cursor, kb_move *moves);
    // For the fact that kb_hidden.check_facts misses: the word that gives it among a record's
    // moves, and the question for it, marked with KB_TR.
    const char *fact, *fact_question;
    // What a finished game came to beyond its scores and points, as lines.
    void (*write_outcome)(const kb_state *state, const char *const *names, const kb_style *style,
                          kb_text *out);

    // These are for a game with kb_free_order, whose `decline` need not be typed.

    // Sets the option for free order, under which every game is followed.
    void (*free_the_order)(kb_options *options);
    // Whether no round, such as a bout of Durak, is under way.
    bool (*between_rounds)(const kb_state *state);
    // Whether the user has let his chance go by, although he has not declined.
    bool (*passed_over)(const kb_follow_context *context);
    // For a legacy line. In release 0.1.0 a card at the close of a round undid all declines, and
    // implied some: returns how many, or -1 before the close.
    int (*legacy_declines)(const kb_follow_context *context);
} kb_following;
