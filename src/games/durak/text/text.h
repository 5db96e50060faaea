// Durak's cards, moves and positions as text: what the files of its notation offer each other and
// the display.
#pragma once

#include "games/durak/rules/state.h"
#include "interface/display.h"

// Text that can be passed straight to a format: kb_durak_name(face, style).text.
typedef struct {
    char text[16];
} durak_name;

typedef struct {
    char text[DURAK_FACES * sizeof(durak_name)];
} durak_names;

durak_name kb_durak_suit_name(int suit, const kb_style *style);
durak_name kb_durak_name(int face, const kb_style *style);
// Lowest first, with spaces between.
durak_names kb_durak_names(uint64_t cards, const kb_style *style);

// A place in folded text that holds cards.
typedef struct {
    const char *at;
    int pack_size;
    bool reads_t;  // Latin T is read, not refused: as the ten, or as the ace where `aces` says so
    unsigned aces; // a bit for each Latin T, the first one lowest
    int t_count;   // how many have been read
} durak_reader;

// Moves past spaces and punctuation; false at the end of the text.
bool kb_durak_more(durak_reader *reader);
// Moves past the stroke between a card and its cover, if it comes next.
bool kb_durak_skip_stroke(durak_reader *reader);
bool kb_durak_read_card(durak_reader *reader, int *face, kb_error *error);
bool kb_durak_read_suit(const char *typed, int *suit, kb_error *error);
// Adds a card to a set, or refuses it as named twice.
bool kb_durak_add_once(uint64_t *cards, int face, kb_error *error);

// The functions of kb_notation.
int kb_durak_read_cards(const kb_options *options, const char *typed, uint8_t *faces,
                        kb_error *error);
void kb_durak_write_card(int face, const kb_style *style, kb_text *out);
bool kb_durak_read_move(const kb_state *state, const char *typed, const kb_style *style,
                        kb_move *move, kb_error *error);
bool kb_durak_check_move(const kb_state *state, kb_move move, const kb_style *style,
                         kb_error *error);
int kb_durak_read_series(const kb_state *state, const char *typed, const kb_style *style,
                         kb_move *moves, kb_error *error);
bool kb_durak_check_actor(const kb_state *state, int seat, kb_error *error);
void kb_durak_write_move(const kb_state *state, kb_move move, const kb_style *style, kb_text *out);
bool kb_durak_read_setup(const kb_fields *fields, bool dealt, kb_setup *setup, kb_error *error);
void kb_durak_write_setup(const kb_setup *setup, kb_text *out);

// As kb_display.describe.
json_t *kb_durak_describe(const kb_state *state, int viewer);

static inline uint64_t durak_visible_hand(const durak_state *s, int seat, int viewer) {
    return s->all_open || seat == viewer ? s->hand[seat] : s->hand[seat] & s->known;
}

// Refuses unless `cover` beats `attack`.
bool kb_durak_check_beats(int cover, int attack, int trump, const kb_style *style, kb_error *error);

// Reads `turn` and `leader` into the facts of a setup whose cards are in place, and refuses a
// position that play cannot be in.
bool kb_durak_read_turn(const kb_fields *fields, kb_setup *setup, kb_error *error);
