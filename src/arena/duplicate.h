// One deal of a duplicate match: the same cards are played once for each seating of two bots.
#pragma once

#include "arena/luck.h"
#include "bots/bot.h"

// Where the first bot sits in each game of a deal; the second takes the other seats. That is each
// side in turn or, while bidding has yet to settle the sides, each seat.
typedef struct {
    int count;
    unsigned seats[KB_MAX_SEATS]; // as bits
} kb_seatings;

bool kb_seatings_of(const kb_setup *setup, kb_seatings *seatings, kb_error *error);

// How a game went for the first bot.
typedef struct {
    kb_record record;
    double score;    // 0.5 if the deal was thrown in
    double points;   // of all its seats together
    double relative; // 0.5, plus half of its lead in score over the mean of the other seats
    double luck;     // the part of the score that the draws account for; 0 if it is not measured
    bool thrown_in;
    int forfeiter;   // the bot, 0 or 1, that forfeited, or -1
    kb_error reason; // why it did
    // For each bot, the moves where it had a choice and the time that they took.
    int choices[2];
    double seconds[2];
} kb_outcome;

typedef struct {
    const kb_setup *setup;
    kb_bot *bots[2];
    kb_luck *luck; // may be NULL
    kb_seatings seatings;
    bool outside[2];         // such a bot forfeits the game when it fails; any other ends the match
    uint64_t seed;           // of the match
    const atomic_bool *stop; // may be NULL; once it is set, outcomes mean nothing
} kb_duplicate;

// The start of each game of a deal.
bool kb_duplicate_deal(const kb_duplicate *duplicate, int deal, kb_record *record, kb_error *error);

// Plays a deal, counted from 0, into an outcome for each seating. They must start zeroed, and
// the caller frees their records, also after a failure.
bool kb_duplicate_play(const kb_duplicate *duplicate, int deal, kb_outcome *outcomes,
                       kb_error *error);
