// A belief about the hidden cards and the other players: deals that fit a view, and a style for
// each seat, as likely as they make the moves that were seen. The hand model proposes deals, or
// else they are blind. One of several is kept, by how well it explains the other seats' latest
// moves, the *clues*. One deal is all but independent of the last.
#pragma once

#include "search/belief/deal_chain.h"
#include "search/belief/style.h"
#include "search/policy_ranking.h"

#define KB_STYLE_CLUES 64 // the latest moves of the other seats, which tell their styles

// A copy with an evaluator of its own can serve another thread.
typedef struct {
    const kb_view *view;
    kb_evaluator *evaluator;
    kb_world world;
    kb_position position;               // the view's present, in that world
    kb_play_style styles[KB_MAX_SEATS]; // the likeliest, until kb_belief_next draws others
    float style_chances[KB_MAX_SEATS][KB_STYLES];
    int first_clue; // the ply from which moves weigh a deal; the view's count if nobody has moved
    int first_style_clue; // and from which they tell the styles
    unsigned modelled;    // the seats whose hands the hand model guesses, as bits
    kb_deal_chain chain;
} kb_belief;

// Takes every player to be sound. `present` is from kb_position_of.
void kb_belief_begin(kb_belief *belief, const kb_view *view, const kb_position *present,
                     kb_evaluator *evaluator);

// Gives a seat a chance of each style.
void kb_belief_set_styles(kb_belief *belief, int seat, const float *chances);

// Draws another deal, which is then in `position`. More proposals give a truer one, and each takes
// about as long as a rollout. A single one is not weighed.
void kb_belief_deal(kb_belief *belief, int proposals, kb_rng *rng);

// Draws the styles, and then a deal.
void kb_belief_next(kb_belief *belief, int proposals, kb_rng *rng);

// How likely the play was in a start that fits the view, up to a factor: by the hand model if it
// has a guess, and then only the loose cards may differ from those of `world`; else by the clues.
double kb_belief_weigh(const kb_belief *belief, const kb_setup *start);

// Whether all of the viewer's opponents now have a style other than KB_SOUND, so that the nets take
// them for the training opponent.
bool kb_belief_is_sparring(const kb_belief *belief);
