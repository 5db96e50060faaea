// The part of a card game that follows a game played elsewhere: what to ask before it starts, and
// how what people do at a real table becomes moves in the order that the rules want.
#pragma once

#include "interface/dialog.h"

// Something that a player did.
typedef struct {
    int seat;
    kb_move move;
} kb_act;

#define KB_MAX_ACTS 60 // in a round; all but one of them lay a card

// A game as the user has told it.
typedef struct {
    const kb_state *state; // a world that fits
    int seat;              // the user's
    uint64_t stand_ins;    // the faces in his hand that stand for cards that he has yet to name
    const kb_act *acts;    // of this round, as they were told
    int count;
    uint64_t waiting; // those of them that came out of turn and are not yet moves, as bits
} kb_scene;

typedef struct kb_following {
    // Asks for the start and writes it as the keys of a record.
    bool (*interview)(kb_interview *talk);
    // Reads one act and moves the cursor past it; `who` did it, or KB_NOBODY if that was not said.
    // If the text means that something else must have happened first, unsaid, gives that instead
    // and leaves the cursor. An act that is not the mover's must be fit to wait.
    bool (*read_act)(const kb_scene *scene, int who, const char **cursor, const kb_style *style,
                     kb_act *act, kb_error *error);
    // The moves that may be said in words now, whatever the hidden hands hold; returns how many.
    // One that needs cards as well is given without them.
    int (*words)(const kb_scene *scene, kb_move *moves);
    // How to type what happens, marked with KB_TR.
    const char *help;

    // The rest are NULL where players keep to their turns.

    // Whether no round is under way. Acts are put in order within a round.
    bool (*between_rounds)(const kb_state *state);
    // Whether the move only lets the turn go by, so that it may go unsaid.
    bool (*is_silent)(kb_move move);
    // The next move on the way to making the waiting acts, and the acts that it uses up. False if
    // they must go on waiting.
    bool (*next_move)(const kb_scene *scene, kb_move *move, uint64_t *used);
    // Whether acts may wait in this state; if not, no order of moves makes them.
    bool (*may_wait)(const kb_state *state);
    // Writes the keys of a record for the table as it lies, with the waiting acts on it.
    void (*write_table)(const kb_scene *scene, kb_text *out);
} kb_following;
