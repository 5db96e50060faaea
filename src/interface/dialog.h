// The questions that are asked before following a game. The answers become the start of a record.
#pragma once

#include "interface/hidden.h"
#include "interface/notation.h"

// The questions before a game. A game's `interview` runs from its top each time, and stops at the
// first question that has no answer yet.
typedef struct {
    const kb_setup *setup; // the game and its options
    int seat;              // the user's
    bool midway;           // the game is under way
    char *const *answers;  // folded
    int count, used;
    uint8_t named[KB_MAX_FACES]; // the cards in the answers so far
    kb_text record;              // the keys so far
    const char *key;             // of the open question; NULL if there is none
    char question[200];
    kb_error *error;
} kb_interview;

// Each of these is false (or NULL) if the answer is missing, which sets `key`, or is refused.
// `question` is marked with KB_TR.
const char *kb_interview_text(kb_interview *talk, const char *key, const char *question);
// Refuses cards that the pack lacks, counting those of earlier answers.
bool kb_interview_cards(kb_interview *talk, const char *key, const char *question, uint8_t *faces,
                        int *count);
// An empty answer is the user's seat.
bool kb_interview_seat(kb_interview *talk, const char *key, const char *question, int *seat);
bool kb_interview_number(kb_interview *talk, const char *key, const char *question, int min,
                         int max, int *number);
// Asks for the size of each other hand.
bool kb_interview_sizes(kb_interview *talk, int min, int max, int *sizes);

// Adds a key with these cards to the record.
void kb_interview_write(kb_interview *talk, const char *key, const uint8_t *faces, int count);
// Adds every hand: the user's `faces`, and for each other seat as many `?` as `sizes` says.
void kb_interview_write_hands(kb_interview *talk, const uint8_t *faces, int count,
                              const int *sizes);
