// Dou Dizhu's cards and moves as text: what the notation, the record keys and the display share.
#pragma once

#include "games/doudizhu/rules/state.h"
#include "interface/notation.h"

// Room for the whole pack in any style.
typedef struct {
    char text[256];
} ddz_name;

// Lowest first: `33TB` in records, `3 3 10 B` on a screen.
ddz_name kb_ddz_name(ddz_counts cards, const kb_style *style);

// With a `*` after each of `stars`, which are among the cards.
ddz_name kb_ddz_starred_name(ddz_counts cards, ddz_counts stars, const kb_style *style);

// A move of cards, with its stars.
ddz_name kb_ddz_move_name(kb_move move, const kb_style *style);

// Such as "plane with solos", for a move of cards.
const char *kb_ddz_kind_name(kb_move move, kb_lang lang);

// Cards as they were typed.
typedef struct {
    ddz_counts named;
    int unseen;
    ddz_counts stars; // those of `named` that have a `*`
} ddz_pile;

// What the cards are for, which may rule out one of two readings.
typedef struct {
    bool (*fits)(ddz_pile pile, const ddz_state *state);
    const ddz_state *state;
    bool is_move; // so it may have stars
} ddz_pile_filter;

// Refuses more of a rank than the pack holds, and text that has two readings. `filter` may be
// NULL.
bool kb_ddz_read_pile(const char *typed, const ddz_pile_filter *filter, ddz_pile *pile,
                      kb_error *error);

// Refuses, naming the card, if the pack does not hold these. No count may be above 8.
bool kb_ddz_check_pack(ddz_counts cards, kb_error *error);

// Refuses a card that the pack of these options lacks altogether.
bool kb_ddz_check_ranks(ddz_counts cards, ddz_counts pack, kb_error *error);

// Whether the text is one of the words for a pass.
bool kb_ddz_is_pass(const char *typed);

// Reads the cards of a move that answers s->table under the options in `s`. It may be banned.
bool kb_ddz_read_play(const ddz_state *s, const char *typed, const kb_style *style, kb_move *move,
                      kb_error *error);

// Whether the mover may play these cards.
bool kb_ddz_check_play(const ddz_state *s, kb_move move, const kb_style *style, kb_error *error);

bool kb_ddz_check_ban(kb_move move, unsigned bans, kb_error *error);

// As in kb_notation.
int kb_ddz_read_cards(const kb_options *options, const char *typed, uint8_t *faces,
                      kb_error *error);
void kb_ddz_write_card(int face, const kb_style *style, kb_text *out);
bool kb_ddz_read_move(const kb_state *state, const char *typed, const kb_style *style,
                      kb_move *move, kb_error *error);
bool kb_ddz_check_move(const kb_state *state, kb_move move, const kb_style *style, kb_error *error);
void kb_ddz_write_move(const kb_state *state, kb_move move, const kb_style *style, kb_text *out);
int kb_ddz_list_readings(const kb_state *state, const char *typed, kb_move *moves);
bool kb_ddz_read_fact(const char *typed, const kb_state *state, kb_setup *setup, bool *found,
                      kb_error *error);
bool kb_ddz_read_setup(const kb_fields *fields, bool dealt, kb_setup *setup, kb_error *error);
void kb_ddz_write_setup(const kb_setup *setup, kb_text *out);
