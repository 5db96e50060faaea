// A belief about the hidden cards and the other players: deals that fit a view, and a style for
// each seat, as likely as they make the moves that were seen. The hand model weighs the deals.
// Where it has no guess, the policy weighs the other seats' latest moves in each, which is slower.
// Either way, one deal is all but independent of the last.
#pragma once

#include "search/belief/deal_chain.h"
#include "search/belief/style.h"
#include "search/policy_ranking.h"

// A copy with an evaluator of its own can serve another thread.
typedef struct {
    const kb_view *view;
    kb_evaluator *evaluator;
    kb_world world;
    kb_position position; // the view's present, in that world
    kb_play_style styles[KB_MAX_SEATS];
    float style_chances[KB_MAX_SEATS][KB_STYLES];
    int first_clue; // the ply from which moves weigh a deal; the view's count if nobody has moved
    int first_style_clue; // and from which they tell the styles
    unsigned modelled;    // the seats whose hands the hand model guesses, as bits
    kb_deal_chain chain;
} kb_belief;

// Takes every player to be sound. `present` is from kb_position_of.
void kb_belief_begin(kb_belief *belief, const kb_view *view, const kb_position *present,
                     kb_evaluator *evaluator);

// Unless the time runs out, the belief still depends on the view alone.
void kb_belief_guess_styles(kb_belief *belief, const kb_limits *limits);

// Draws another deal, which is then in `position`, and the styles.
void kb_belief_next(kb_belief *belief, kb_rng *rng);

// How likely the play was in a start that fits the view, up to a factor. With the hand model, only
// the loose cards may differ from those of `world`.
double kb_belief_weigh(const kb_belief *belief, const kb_setup *start);

// Whether all of the viewer's opponents now have a style other than KB_SOUND, so that the nets take
// them for the training opponent.
bool kb_belief_is_sparring(const kb_belief *belief);
