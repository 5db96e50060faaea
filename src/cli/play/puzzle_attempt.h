// What `kibitz puzzle` adds to the terminal table: the defence, the reasons, and the rating.
#pragma once

#include "cli/play/session.h"
#include "coach/puzzle_judge.h"

#define KB_PUZZLE_SEEDS 1000000 // that are drawn, so that a puzzle's number is short

typedef struct kb_attempt {
    kb_setup setup;
    kb_puzzle_wish wish;
    bool follows_rating; // each puzzle is dealt near the person's rating
    kb_puzzle puzzle;
    kb_judgement judgement; // of the table as it stands
    bool rated;             // the puzzle may yet move the rating
    bool seen, helped;      // either makes a solve no clean one
    bool explained;         // the solution has been shown
} kb_attempt;

// Deals the puzzle that `wish` asks for. The caller frees the attempt in any case.
bool kb_attempt_deal(kb_attempt *attempt, kb_error *error);
void kb_attempt_free(kb_attempt *attempt);

// Prints the puzzle's title and the person's rating, and notes that it has been seen.
void kb_attempt_begin(kb_play_session *session);
// After the table has changed. Says why a slip fails, and counts it.
bool kb_attempt_judge(kb_play_session *session, kb_error *error);
// After a hint, a review or a take-back.
void kb_attempt_note_help(kb_play_session *session);
// The opponent's move, if it is his turn and the best defence is known.
bool kb_attempt_defence(const kb_play_session *session, kb_move *move);
// Prints how the game has ended, and counts a clean solve.
void kb_attempt_finish(kb_play_session *session);
// Prints the solution, with its reason and themes.
void kb_attempt_explain(kb_play_session *session);
// Puts another puzzle on the table.
bool kb_attempt_next(kb_play_session *session, kb_error *error);
