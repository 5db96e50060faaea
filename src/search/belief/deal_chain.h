// Deals that fit a view, as likely as the hand model takes them to be: a Markov chain that swaps
// two unseen cards at a time.
#pragma once

#include "nn/hand_model.h"
#include "record/view.h"

#define KB_CHAIN_THRESHOLDS 256

// The cards are the world's loose ones, those in hands first. A pile is a seat, or KB_MAX_SEATS for
// any other place.
typedef struct {
    int count, in_hands;
    uint8_t slot[KB_MAX_CARDS], pile[KB_MAX_CARDS], face[KB_MAX_CARDS];
    uint64_t allowed[KB_MAX_CARDS];               // the faces that may be in each slot
    uint8_t held[KB_MAX_SEATS + 1][KB_MAX_FACES]; // the known cards too
    kb_hand_odds odds[KB_MAX_SEATS + 1];          // zeros at first; the caller sets the seats'
    float thresholds[KB_CHAIN_THRESHOLDS];        // quantiles of the logistic distribution
} kb_deal_chain;

// `world` is fresh from kb_view_sample.
void kb_deal_chain_begin(kb_deal_chain *chain, const kb_view *view, const kb_world *world);

// Proposes so many swaps with the hands.
void kb_deal_chain_step(kb_deal_chain *chain, int swaps, kb_rng *rng);

// Shuffles the cards that are in no hand, and puts them all into the deal.
void kb_deal_chain_write(kb_deal_chain *chain, kb_deal *deal, kb_rng *rng);

// The log odds of any deal that differs from the chain's only in its loose cards.
float kb_deal_chain_weigh(const kb_deal_chain *chain, const kb_deal *deal);
