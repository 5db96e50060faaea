// The questions that are asked before following a game. The answers become the start of a record.
#pragma once

#include "interface/hidden.h"
#include "interface/notation.h"

// The moves that some typed cards can be, where there are several.
typedef struct {
    int count;
    kb_move moves[KB_MAX_READINGS];
} kb_readings;

// Reads the user's choice among them: its number from 1, or the move as a record has it.
bool kb_choose_reading(const kb_readings *readings, const kb_game *game, const kb_state *state,
                       const char *typed, kb_move *move, kb_error *error);

#define KB_WHICH_READING KB_TR("Which of these was played?")

// The questions and answers so far. A game's `ask_start` runs from its top after each answer, and
// stops at the first question that has none yet.
typedef struct {
    const kb_setup *setup; // the game and its options
    int seat;              // the user's
    bool midway;           // the game is under way
    char *const *answers;  // folded
    int count, used;
    uint8_t named[KB_MAX_FACES]; // the cards in the answers so far
    kb_text record;              // the lines of the record so far
    const char *key;             // names the question that has no answer yet; NULL if there is none
    char question[200];
    kb_readings readings; // that the question offers
    unsigned numbers;     // that it offers, as bits
    kb_error *error;
} kb_dialog;

// Each of these is false (or NULL) if the answer is missing, which sets `key`, or is refused.
// `question` is marked with KB_TR.
const char *kb_dialog_ask_text(kb_dialog *dialog, const char *key, const char *question);
// Refuses cards that the pack lacks, counting those of earlier answers.
bool kb_dialog_ask_cards(kb_dialog *dialog, const char *key, const char *question, uint8_t *faces,
                         int *count);
// The same refusal for a card that has been read in another way.
bool kb_dialog_claim(kb_dialog *dialog, int face);
// An empty answer is the user's seat.
bool kb_dialog_ask_seat(kb_dialog *dialog, const char *key, const char *question, int *seat);
bool kb_dialog_ask_number(kb_dialog *dialog, const char *key, const char *question, int min,
                          int max, int *number);
// An empty answer leaves `*number` as it is.
bool kb_dialog_ask_optional(kb_dialog *dialog, const char *key, const char *question, int min,
                            int max, int *number);
// One of a few `numbers`, given as bits. An empty answer leaves `*number`, if that is among them.
bool kb_dialog_ask_among(kb_dialog *dialog, const char *key, const char *question, unsigned numbers,
                         int *number);
// Asks for the size of each other hand.
bool kb_dialog_ask_sizes(kb_dialog *dialog, int min, int max, int *sizes);

// Adds a key with these cards to the record.
void kb_dialog_write(kb_dialog *dialog, const char *key, const uint8_t *faces, int count);
// Adds every hand: the user's `faces`, and for each other seat as many `?` as `sizes` says.
void kb_dialog_write_hands(kb_dialog *dialog, const uint8_t *faces, int count, const int *sizes);
