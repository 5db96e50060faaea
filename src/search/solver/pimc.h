// Perfect-information Monte Carlo: guesses the hidden cards, runs alpha-beta on each guess with
// the mover's side against all the others, and adds up each move's scores. It bids by `rules`.
#pragma once

#include "search/search.h"

// The solvers, one to a thread, which are kept from question to question only to save time.
typedef struct kb_pimc kb_pimc;

kb_pimc *kb_pimc_open(const kb_setup *setup, int threads, size_t memory, kb_error *error);
void kb_pimc_close(kb_pimc *pimc);

// Shares the question's limits among `deals` guesses; there are fewer if the limits are tight.
// Iterations are nodes, and a move's visits are the guesses. `advice` comes listing the question's
// moves.
void kb_pimc_advise(kb_pimc *pimc, int deals, const kb_question *question, kb_advice *advice);
