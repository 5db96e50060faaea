// The part of a card game that follows a game played elsewhere: what to ask before it starts, and
// how what people do at a real table becomes moves in the order that the rules want.
#pragma once

#include "interface/dialog.h"

// Something that a player did.
typedef struct {
    int seat;
    kb_move move;
} kb_follow_event;

#define KB_MAX_ROUND_EVENTS 60 // in a round; all but one of them lay a card

// A followed game, as far as the user has typed it in. A round is a stretch of play in which people
// may act out of turn, such as a bout of Durak.
typedef struct {
    const kb_state *state; // one of the states that fit what the user has seen
    int seat;              // the user's
    uint64_t placeholders; // the faces in his hand that fill in for cards that he has not named
    const kb_follow_event *events; // of this round, in the order typed
    int count;
    uint64_t pending; // those of them that came out of turn and are not yet moves, as bits
} kb_follow_context;

typedef struct kb_following {
    // Asks for the start and writes it as the keys of a record.
    bool (*ask_start)(kb_dialog *dialog);
    // Reads one event and moves the cursor past it; `who` did it, or KB_NOBODY if that was not
    // typed. If the text implies an earlier move, such as a pass, gives that instead and leaves the
    // cursor. An event out of turn must be one that can be left pending.
    bool (*infer_move)(const kb_follow_context *context, int who, const char **cursor,
                       const kb_style *style, kb_follow_event *event, kb_error *error);
    // Lists the moves that are typed as words, such as `take`, and that are possible now whatever
    // the hidden hands hold; returns how many. One that also needs cards is given without them.
    int (*word_moves)(const kb_follow_context *context, kb_move *moves);
    // How to type what happens, marked with KB_TR.
    const char *help;

    // The rest are NULL where players keep to their turns.

    // Whether no round is under way. Events are reordered only within a round.
    bool (*between_rounds)(const kb_state *state);
    // Whether the move only passes the turn on, so that the user need not type it.
    bool (*is_implicit)(kb_move move);
    // The next legal move towards playing the pending events, and the events that it uses up. False
    // if they must stay pending.
    bool (*next_move)(const kb_follow_context *context, kb_move *move, uint64_t *used);
    // Whether events may be pending in this state; if not, no order of legal moves gives them.
    bool (*allows_pending)(const kb_state *state);
    // Writes the keys of a record for the real table, with the pending events on it.
    void (*write_table)(const kb_follow_context *context, kb_text *out);
} kb_following;
