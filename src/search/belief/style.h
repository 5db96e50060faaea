// How a search imagines that another seat plays. Against a weak player the best move is often not
// the one that is best against the net, so each seat's style is guessed from its moves.
#pragma once

#include "nn/evaluator.h"

typedef enum {
    KB_SOUND,    // as the net does
    KB_BY_RULES, // much as `rules` does
    KB_BY_HABIT, // much as the game's second hand-written player does, if it has one
    KB_CARELESS, // as the net does, but with many slips
    KB_STYLES
} kb_play_style;

// A logarithm of a chance for each style.
typedef struct {
    float of[KB_STYLES];
} kb_style_odds;

// What is assumed of a seat that has not moved.
kb_style_odds kb_style_prior(const kb_game *game);

kb_play_style kb_style_draw(const float *chances, kb_rng *rng);

// How likely each of the `wanted` styles, as bits, is to make the move `made`.
kb_style_odds kb_style_chances(kb_evaluator *evaluator, const kb_position *position, kb_move made,
                               unsigned wanted);

// A move in that style. With the same `salt` a seat makes the same slips, so that they cancel
// between the rollouts of one deal.
kb_move kb_style_choose(kb_evaluator *evaluator, const kb_position *position, kb_play_style style,
                        const kb_move *moves, int count, uint64_t salt);
