// What Durak's nets remember of each seat's moves, and the hand model's input that is made of it.
#pragma once

#include "interface/features.h"

// Why a seat probably did not hold a card: he would have played it.
enum { DURAK_NO_COVER, DURAK_NO_CHEAPER_COVER, DURAK_NO_THROW, DURAK_NO_LOWER_LEAD, DURAK_TELLS };

// A tell gets older as the seat draws, since he may then have drawn the card.
#define DURAK_AGES 3

typedef struct {
    uint64_t tells[DURAK_AGES][DURAK_TELLS];
    uint64_t lacks;                // the cards that would have covered what he last took
    uint64_t withheld;             // the ranks that he did not throw in
    uint8_t drawn;                 // about how many cards since those two were last cleared
    uint8_t last_lead, last_cover; // faces plus one
    uint8_t last_draw, all_drawn;  // numbers of cards
    uint8_t trumps_played;         // of those that nobody had seen
} durak_past;

_Static_assert(sizeof(durak_past) * KB_MAX_SEATS <= sizeof(kb_history), "the history must fit");

static inline const durak_past *durak_past_of(const kb_position *position, int seat) {
    return (const durak_past *)&position->history + seat;
}

// The covers that the seat has lately not made.
static inline uint64_t durak_passed_over(const durak_past *past) {
    return past->tells[0][DURAK_NO_COVER] | past->tells[0][DURAK_NO_CHEAPER_COVER] |
           past->tells[1][DURAK_NO_COVER] | past->tells[1][DURAK_NO_CHEAPER_COVER];
}

// As kb_features.remember.
void kb_durak_remember(kb_position *position, kb_move move);

#define DURAK_HAND_MODEL_WORDS (DURAK_AGES * DURAK_TELLS + 5)
extern const kb_hand_features kb_durak_hand_features;
