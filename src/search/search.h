// What every search is asked, and what it answers.
#pragma once

#include "base/clock.h"
#include "interface/hand_sample.h"
#include "record/view.h"
#include <math.h>
#include <stdatomic.h>

// The most memory that a search may be given, in MiB. Its bytes must fit a size_t.
#define KB_MAX_MEMORY (SIZE_MAX > UINT32_MAX ? 65536 : 2000)

typedef struct {
    int64_t iterations;      // over all threads; 0 for no limit
    double deadline;         // on kb_now's clock; 0 for none
    size_t memory;           // bytes, over all threads
    int threads;             // at least 1
    const atomic_bool *stop; // may be NULL
} kb_limits;

// The view's seat is to move, and its hand holds no `?`.
typedef struct {
    const kb_view *view;
    const kb_move *moves; // the legal moves to choose among: all of them, or some, in that order
    int count;            // at least 1
    kb_rng *rng;
    kb_limits limits;
    bool best_only;  // only the best move is wanted, so a search may stop as soon as that is clear
    bool compare;    // the asker wants each of these few moves searched, however bad it looks
    bool with_cards; // the card odds are wanted too, from a bot that forms a belief
    kb_hand_sample *hands;      // with them such a bot may fill this with its guesses; may be NULL
    struct kb_inspect *inspect; // where a tree search shows its work; may be NULL
} kb_question;

typedef struct {
    kb_move move;
    // The mover's expected score and its standard error; NAN if not known. A score with no error is
    // an estimate, and the error is 0 only if the move is proved, or solved in every deal.
    float win, error;
    int64_t visits; // -1 if not known
    bool proved;    // `win` is the value of the move
    float points;   // the stakes that the mover expects against sound play; NAN if not known
} kb_ranked;

// The chance that a seat holds a face.
typedef struct {
    float of[KB_MAX_SEATS][KB_MAX_FACES];
} kb_card_odds;

typedef struct {
    kb_ranked moves[KB_MAX_MOVES]; // each of the question's moves, best first
    int count;
    int64_t iterations; // -1 if the bot has no such figure
    double seconds;
    bool exploits; // the order is for others who play less than soundly, unlike the figures
    bool has_cards;
    kb_card_odds cards;
} kb_advice;

static inline bool kb_out_of_time(const kb_limits *limits) {
    return (limits->stop && atomic_load_explicit(limits->stop, memory_order_relaxed)) ||
           (limits->deadline > 0 && kb_now() >= limits->deadline);
}

// The first `share` of the time and the nodes that `limits` leave.
kb_limits kb_limits_share(kb_limits limits, double share);

// The share of the time since `start`, or of the iterations, that has been used.
double kb_limits_used(const kb_limits *limits, double start, int64_t iterations);

// The standard error of a mean. Samples that agree so far do not make it 0.
static inline float kb_sampling_error(double variance, double samples) {
    return (float)fmax(sqrt(fmax(variance, 0) / samples), fmax(0.5 / (samples + 1), 1e-3));
}

// Lists the question's moves with no figures.
void kb_advice_begin(kb_advice *advice, const kb_question *question);

// Moves `move` to the front, if it is listed.
void kb_advice_prefer(kb_advice *advice, kb_move move);

// Orders the moves by `keys`, one for each as they stand, highest first. Equals keep their order.
void kb_advice_sort(kb_advice *advice, const double *keys);
