// A belief about the hidden cards and the other players: deals that fit a view, and a style for
// each seat, as likely as they make the moves that were seen. It is a Metropolis chain that swaps
// cards. Where there is a reader, its odds weigh the swaps. Elsewhere the policy has to weigh the
// moves again for each, so few are made, and neighbouring samples are alike.
#pragma once

#include "search/opinion.h"
#include "search/read_deals.h"
#include "search/style.h"

#define KB_MAX_CLUES 12

// A move of another seat, which says something about his hand.
typedef struct {
    uint64_t held; // the slots that he had been given by then
    int ply, seat;
    kb_style_odds chances;
} kb_clue;

typedef struct {
    const kb_view *view;
    kb_judge *judge;
    kb_world world;
    kb_position position; // the view's present, in that world
    uint64_t unseen;      // the slots that are `?` in the view
    kb_clue clues[KB_MAX_CLUES];
    int clue_count;                      // the latest first
    kb_style_odds records[KB_MAX_SEATS]; // from the moves before the clues
    kb_play_style styles[KB_MAX_SEATS];
    bool read; // whether the reader weighs the swaps; the rest is unused if not
    kb_read_deals reads;
    int samples;
} kb_belief;

// Starts from sound players and a deal that fits. `present` is from kb_position_of.
void kb_belief_begin(kb_belief *belief, const kb_view *view, const kb_position *present,
                     kb_judge *judge, kb_rng *rng);

// Lets the chain forget its first deal, as far as the time allows.
void kb_belief_burn_in(kb_belief *belief, const kb_limits *limits, kb_rng *rng);

// Moves on to another deal, which is then in `position`, and draws the styles again.
void kb_belief_next(kb_belief *belief, kb_rng *rng);

// The seats whose style is now other than KB_SOUND, as bits.
unsigned kb_belief_weak_seats(const kb_belief *belief);

// Whether all of the viewer's opponents are, so that the nets take them for the sparring partner.
bool kb_belief_is_sparring(const kb_belief *belief);
