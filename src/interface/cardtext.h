// What the card games' notations share.
#pragma once

#include "interface/notation.h"

// If *cursor is at a `?`, moves past it and its count and appends that many KB_UNSEEN to the
// `*count` faces. Fails past KB_MAX_CARDS.
bool kb_read_unseen(const char **cursor, uint8_t *faces, int *count, kb_error *error);

// Writes `?` or `?17`.
void kb_write_unseen(int count, kb_text *out);

// Reads a field whose value is a seat from 1, as a seat from 0.
bool kb_read_seat(const kb_field *field, int seats, int *seat, kb_error *error);

// The field for a seat, such as hand2 for ("hand", 1), or NULL.
const kb_field *kb_seat_field(const kb_fields *fields, const char *stem, int seat);

// Refuses fields such as hand3 in a game for two.
bool kb_check_seat_fields(const kb_fields *fields, int seats, kb_error *error);

// Gives a slot to each card of the pack that has none. In a deal without `?` they are out of play
// in everyone's sight; otherwise those that the `?`s leave over are out of play unseen. The caller
// has made sure that the deal holds no card more often than the pack does.
void kb_deal_rest(kb_setup *setup);

// How many cards of the game's pack have this face.
int kb_pack_copies(const kb_setup *setup, int face);

// Refuses, by name, a card that already has another place.
bool kb_refuse_used_card(const kb_game *game, int face, const kb_style *style, kb_error *error);
