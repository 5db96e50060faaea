// What differs most between the games after two moves.
#pragma once

#include "coach/contrast.h"

#define KB_MAX_FINDINGS 2

// A motif with its detail: it holds in a game whose event has all of `bits`.
typedef struct {
    int motif; // see kb_motif_at
    uint64_t bits;
    int deals[2]; // in which it holds, after KB_PLAYED and after KB_BETTER
    double score; // how much it teaches
} kb_finding;

static inline bool kb_finding_holds(const kb_finding *finding, const kb_outcome *outcome) {
    return (outcome->events[finding->motif].bits & finding->bits) == finding->bits;
}

// 1 if in this deal it speaks for the better move, -1 if for the played one, and else 0.
int kb_finding_sign(const kb_finding *finding, const kb_game *game, const kb_contrast_deal *deal);

// The same of the deal's results, by `goal`.
int kb_result_sign(const kb_contrast_deal *deal, kb_goal goal);

// Lists the best findings that are too clear to be chance, the soonest first, with at most one
// from each period. `goal` is what the played move costs. Returns how many.
int kb_find_differences(const kb_contrast *contrast, kb_goal goal, kb_finding *findings);
