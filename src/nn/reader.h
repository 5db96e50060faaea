// The reader: a net that tells from the play so far how the unseen cards lie.
#pragma once

#include "nn/judge.h"

// What holding a number of cards of a face adds to the log odds of the next seat's hand, over those
// of a blind guess.
typedef struct {
    float of[KB_READ_FACES][KB_READ_COPIES + 1];
} kb_hand_odds;

// From the mover's view, and against the sparring partner if judge->sparring. False if the game has
// no reader, or none for this position. Leaves the run in judge->reader_input and judge->pass.
bool kb_read_hand(kb_judge *judge, const kb_position *position, kb_hand_odds *odds);

// The output that is added for a face's `copy`, counted from 1.
static inline int kb_reader_output(int face, int copy) {
    return (copy - 1) * KB_READ_FACES + face;
}
