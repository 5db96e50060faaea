// Two moves played out in the same guessed deals, with what happened after each. It is all made
// from the mover's view.
#pragma once

#include "bots/bot.h"
#include "coach/trial.h"
#include "interface/lessons.h"
#include "search/belief/belief.h"

#define KB_MAX_CONTRAST_DEALS 300
#define KB_MAX_SHOWN 24 // moves in a line

// Those that suit any game. A game's own motifs are numbered on from here.
enum {
    KB_LOSES,
    KB_WINS,
    KB_LOSES_POINTS,
    KB_WINS_POINTS,
    KB_REFUTED,
    KB_NO_DEFENCE,
    KB_COMMON_MOTIFS
};

enum { KB_PLAYED, KB_BETTER };

// What one of the moves came to in one deal.
typedef struct {
    kb_move line[KB_MAX_SHOWN]; // how it began
    int length;                 // of the whole game from there
    kb_utility result;
    bool solved;
    kb_event events[KB_COMMON_MOTIFS + KB_MAX_MOTIFS];
} kb_outcome;

typedef struct {
    kb_setup setup; // a start from which the view's moves replay
    kb_outcome after[2];
} kb_contrast_deal;

typedef struct {
    const kb_view *view;
    kb_move moves[2];
    int count;
    kb_contrast_deal deals[KB_MAX_CONTRAST_DEALS];

    kb_trial_players players;
    kb_belief belief;
    kb_rng rng;
} kb_contrast;

// The view's seat is to move, and must outlive the contrast. `expert` lends its nets, if it has
// any.
kb_contrast *kb_contrast_open(const kb_view *view, kb_move played, kb_move better, kb_bot *expert,
                              const kb_limits *limits, uint64_t seed, kb_error *error);
void kb_contrast_close(kb_contrast *contrast);

// Plays on until there are so many deals, with so many of the solver's nodes for them all. Once
// time is out it stops at a multiple of ten.
void kb_contrast_play(kb_contrast *contrast, int deals, int64_t nodes);

int kb_motif_count(const kb_game *game);
const kb_motif *kb_motif_at(const kb_game *game, int index);
