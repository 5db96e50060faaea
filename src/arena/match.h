// A duplicate match between two bots, on several threads and ranks. Deals are added up in their
// order, so the result, and the deal at which a sequential test stops, depend on neither.
#pragma once

#include "arena/duplicate.h"
#include "arena/stats.h"
#include "host/cluster.h"

#define KB_DEFAULT_DEALS 100
#define KB_MAX_DEALS 100000000

typedef struct {
    kb_text spec;     // with every setting spelled out
    kb_text net_hash; // empty if it has no net
    int64_t choices;  // moves where it had a choice
    double seconds;   // spent on those
    int forfeits;
    kb_error first_forfeit;
} kb_entrant;

// Figures are the first bot's (see kb_outcome). Each deal is one sample: the mean of its games.
typedef struct {
    kb_seatings seatings;
    kb_mean score, points, relative;
    kb_mean adjusted;                 // the score less its luck
    kb_mean by_seating[KB_MAX_SEATS]; // of scores
    int thrown_in;                    // games
    kb_verdict verdict;
    bool interrupted; // by the stop flag of any rank
    kb_entrant bots[2];
} kb_tally;

typedef struct {
    kb_setup setup; // from kb_setup_from_spec
    const char *specs[2];
    kb_host host;
    int deals, threads; // at least one of each
    uint64_t seed;
    bool adjust;               // measure the luck of the draws
    double margin;             // above 0: stop when a sequential test has a verdict
    const atomic_bool *stop;   // may be NULL; ends the match with the deals counted so far
    const kb_cluster *cluster; // every rank plays the match, and gets the tally
    bool records;              // whether `counted` needs those of the games that other ranks played
    // Called on rank 0 as each deal is counted, by one thread at a time. False fails the match. May
    // be NULL.
    bool (*counted)(void *context, const kb_tally *tally, const kb_outcome *outcomes,
                    kb_error *error);
    void *context;
} kb_match;

// The caller frees the tally, also after a failure.
bool kb_match_play(const kb_match *match, kb_tally *tally, kb_error *error);
void kb_tally_free(kb_tally *tally);

// What a sequential test goes by.
static inline const kb_mean *kb_tested_mean(const kb_match *match, const kb_tally *tally) {
    return match->adjust ? &tally->adjusted : &tally->relative;
}

static inline double kb_ms_per_move(const kb_entrant *bot) {
    return bot->choices ? 1000 * bot->seconds / (double)bot->choices : 0;
}

// The first bot's scores in the games where it held `seat`.
static inline const kb_mean *kb_seat_scores(const kb_tally *tally, int seat) {
    int seating = 0;
    while (!(tally->seatings.seats[seating] >> seat & 1))
        seating++;
    return &tally->by_seating[seating];
}
