// The words and signs for cards that are the same in every game. Each kb_skip_ function moves past
// what it names in folded text, or is false and stays where it is.
#pragma once

#include "base/text.h"

typedef enum { KB_SPADES, KB_HEARTS, KB_DIAMONDS, KB_CLUBS } kb_suit;

// A table of these ends with {0}.
typedef struct {
    const char *text;
    int value;
} kb_spelling;

// Takes the longest spelling that fits. A space in it may be left out.
bool kb_skip_spelling(const char **cursor, const kb_spelling *table, int *value);

// A suit's sign or its name, such as `♠`, `of spades`, `пик` or `黑桃`, but not its letter.
bool kb_skip_suit_name(const char **cursor, int *suit);

// A rank's name, such as `queen` or `дама`, as a number from 2 to 14 for the ace.
bool kb_skip_rank_name(const char **cursor, int *number);

// A bracket, a quote, `!`, `。`, or a stop that ends the text.
bool kb_skip_punctuation(const char **cursor);

// All that may stand between two cards: punctuation, spaces, commas and `+`.
bool kb_skip_gap(const char **cursor);
