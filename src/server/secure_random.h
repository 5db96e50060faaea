// What must not be guessed: deals, room ids and seat tokens. All of it comes straight from the
// system's random source, since the engine's fast generator can be worked out from its output.
#pragma once

#include "record/record.h"

#define KB_ROOM_ID_SIZE 21 // 80 bits in hex, and a NUL
#define KB_TOKEN_SIZE 33   // 128 bits
#define KB_PLAYER_SIZE 21  // a player's or a device's id
#define KB_PERSON_SIZE 13  // what a room calls someone
#define KB_CODE_SIZE 9     // eight digits
#define KB_HASH_SIZE 65    // SHA-256

// A seed that has nothing to do with any deal.
bool kb_secure_seed(uint64_t *seed, kb_error *error);

// Fills `size` bytes, an odd number up to KB_TOKEN_SIZE, with hex digits and a NUL.
bool kb_secure_hex(char *text, size_t size, kb_error *error);

// What is stored in place of a token, so that a copy of the database gives nobody a seat.
void kb_hash_token(const char *token, char *hash);

// An id of `size` bytes, up to KB_HASH_SIZE, that these two always give and that shows neither.
void kb_derive_id(const char *scope, const char *name, char *id, size_t size);

// As kb_record_deal, with no seed: every order of the pack is as likely as any other.
bool kb_secure_deal(kb_record *record, const kb_setup *setup, kb_error *error);
