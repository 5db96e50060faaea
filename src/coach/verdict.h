// Judging one choice from what its seat could see at the time. It goes in steps, so that a review
// can spend its effort where a mark is still in doubt.
#pragma once

#include "bots/bot.h"
#include "coach/reason.h"

#define KB_LEAST_COMPARISONS 5 // needed for a mark that is not proved

typedef enum { KB_NO_MARK, KB_INACCURACY, KB_MISTAKE, KB_BLUNDER, KB_MARKS } kb_mark;

typedef enum {
    KB_UNJUDGED,
    KB_HAND_UNKNOWN, // the seat's hand held a `?`
    KB_UNSOLVED,     // the view fits one deal, but the solver needs longer
    KB_UNCERTAIN,    // it has estimates, which more comparisons would make surer
    KB_SETTLED,
} kb_stage;

// Sums over the comparisons of how much worse the move is than the best.
typedef struct {
    double gap, squares;
} kb_gap_sums;

// The caller sets `ply` and `move`, zeroes the rest, and frees `line` and `explanation`.
typedef struct {
    int ply; // the moves made before it
    kb_move move, best;
    kb_state state; // a world that fits the view, for writing the moves
    kb_stage stage;
    float win;         // the chance after `best`; NAN if the game has no such figure
    float loss, error; // how much lower it is after `move`, and the standard error of that or NAN
    float move_win;    // the chance after `move`, which is the higher if it gives up points for it
    float points, move_points; // expected after `best` and after `move`; NAN without stakes
    float unit;                // the points that weigh as much as a whole win chance
    kb_mark mark;
    bool costs_points;               // the mark is for points, and not for the win chance
    kb_value best_value, move_value; // what is proved of the two
    kb_move *line;                   // best play from `best` on, if the position is solved
    int length;
    kb_reason reason, fault;            // for `best`, and against `move`
    struct kb_explanation *explanation; // of a marked move: see explanation.h

    kb_reason move_reason; // for `move`, in case it turns out to be the best
    struct {
        int count, votes; // how many there were, and how many put `best` first
        double win, points, move_points;
        kb_gap_sums wins, units;
    } comparisons;
} kb_verdict;

// The steps, in order. `view` is the seat's before the move, and each `ask` has a seed of its own.

// Settles the verdict if the solver can within the limits.
bool kb_verdict_prove(kb_verdict *verdict, const kb_view *view, const kb_limits *limits,
                      kb_error *error);
// Tries the solver again, and asks the bot for the best move if that is not proved.
bool kb_verdict_search(kb_verdict *verdict, const kb_view *view, const kb_limits *limits,
                       kb_bot *bot, kb_ask ask, kb_error *error);
// Has the bot compare the two moves in the same fresh deals. Call it while the verdict is in doubt.
bool kb_verdict_compare(kb_verdict *verdict, const kb_view *view, kb_bot *bot, kb_ask ask,
                        kb_error *error);

// What the move cost, as a win chance or, if it is marked for points, in their units.
float kb_verdict_cost(const kb_verdict *verdict);

// From 1 for a move that costs nothing, down to 0 for a blunder.
float kb_verdict_accuracy(const kb_verdict *verdict);

// "inaccuracy", "mistake" or "blunder", marked with KB_TR; NULL for no mark.
const char *kb_mark_name(kb_mark mark);
