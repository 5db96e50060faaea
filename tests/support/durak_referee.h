// A slow referee for Durak, written from the rules page. It shares no code with the engine: cards
// lie in lists, and moves are text.
#pragma once

#include <stdbool.h>

#define REFEREE_SEATS 6
#define REFEREE_CARDS 52
#define REFEREE_MOVES 400
#define NO_CARD (-1)

// A card is 4 * rank + suit, from the two of spades.
typedef struct {
    int count, cards[REFEREE_CARDS];
} pile;

typedef struct {
    int seats, limit, first_limit;
    bool free_order, teams, transfer, show, no_draws, neighbours_only, leader_only;
} referee_rules;

typedef struct {
    referee_rules rules;
    pile hands[REFEREE_SEATS], deck;
    pile attacks, covers; // side by side; an open card has NO_CARD
    int trump, lead_seat, idle_bouts, epaulettes;
    int went_out[REFEREE_SEATS], bouts; // the bout, from 1, after which a seat went out, or 0
    bool done[REFEREE_SEATS], taking, shown, discarded, over;
    float scores[REFEREE_SEATS];
} referee;

typedef struct {
    enum { LAY, COVER, TRANSFER, SHOW, TAKE, DONE } kind;
    pile cards;
    int target; // of a cover: an index of `attacks`
    char text[40];
} referee_move;

void pile_add(pile *to, int card);

bool referee_may_act(const referee *r, int seat);
// -1 at the end.
int referee_turn(const referee *r);
int referee_moves(const referee *r, int seat, referee_move *moves);
void referee_play(referee *r, int seat, const referee_move *move);
