// Cuts typed cards into words, and reads each by itself. pile.c resolves what depends on the
// others.
#pragma once

#include "games/doudizhu/text/text.h"

#define DDZ_MAX_WORDS (3 * KB_MAX_CARDS) // a card may be typed as `ace of spades`
#define DDZ_NO_NUMBER (-1)

typedef struct {
    const char *text;
    int length;
    bool after_dash, after_space; // what separates it from the last word; spaces count only alone
    int number;                   // if it is one or two digits and no more
    bool is_count;                // it may be one, for the `?` before it
    ddz_pile pile;                // empty for a number that spells no cards, such as 14
    int suit_names, suit_letters; // the letters are S, H and C
    int letters_d;                // each is diamonds or the red joker, and is not in `pile`
    ddz_ranks last;               // the card that a `*` would mark
    int plain_jokers;             // with no colour, and not in `pile`
} ddz_word;

typedef struct {
    ddz_word items[DDZ_MAX_WORDS];
    int count;
} ddz_words;

bool kb_ddz_read_words(const char *typed, ddz_words *words, kb_error *error);

// Refuses the text that starts at `at`.
bool kb_ddz_refuse_card(const char *at, kb_error *error);
