// The luck of the draw in a finished game, as a control variate (the chance terms of AIVAT). At
// each draw it is the critic's value of what was drawn, less its mean over reshuffled decks. No bot
// knows the deck's order, so this averages 0 whatever the critic's faults, and a score less its
// luck stays unbiased.
#pragma once

#include "bots/host.h"
#include "record/record.h"

// Serves one thread at a time.
typedef struct kb_luck kb_luck;

// Refuses a game that has no hidden deck, no shipped net, or more than two players.
kb_luck *kb_luck_open(const kb_setup *setup, const kb_host *host, kb_error *error);
void kb_luck_close(kb_luck *luck);

double kb_luck_of(kb_luck *luck, const kb_record *game, int seat, kb_rng *rng);
