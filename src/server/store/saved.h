// All that is stored of a room, and its form in the database. It knows no connection and no clock.
#pragma once

#include "server/hub/secret.h"
#include "table/table.h"

#define KB_MAX_NICKNAME 24 // characters
#define KB_NICKNAME_SIZE (4 * KB_MAX_NICKNAME + 1)
#define KB_MAX_PACE 5000 // ms
#define KB_MAX_TURN_SECONDS 600

enum { KB_MODE_PRIVATE, KB_MODE_SHARED, KB_MODE_WATCH };

// Each list ends with NULL. The levels go from the weakest.
extern const char *const kb_mode_words[], *const kb_level_words[];

typedef struct {
    char token_hash[KB_HASH_SIZE]; // empty where a bot plays
    char nickname[KB_NICKNAME_SIZE];
    int level; // an index into kb_level_words
} kb_saved_seat;

typedef struct {
    char id[KB_ROOM_ID_SIZE];
    int mode; // a kb_mode
    int pace, turn_seconds;
    int version, deal;
    int dealt_to;    // how many people this game began with
    int64_t changed; // in seconds since 1970
    kb_saved_seat seats[KB_MAX_SEATS];
    // Only its record and its score are used. While `deal` is 0 the record is never shown.
    kb_table table;
} kb_saved;

// The index of `word` in a list, or -1. `word` may be NULL.
int kb_find_word(const char *const *words, const char *word);

bool kb_saved_copy(kb_saved *copy, const kb_saved *saved, kb_error *error);
void kb_saved_free(kb_saved *saved);

// Counts the game if it has a result, and deals the next.
bool kb_saved_deal(kb_saved *saved, kb_error *error);

// How many seats have a person.
int kb_saved_people(const kb_saved *saved);

// The `details` column: all but the id, the time and the record, as JSON. The caller frees it.
char *kb_saved_details(const kb_saved *saved);
// Reads that and the record into a zeroed room. Free it whether or not this succeeds.
bool kb_saved_read(kb_saved *saved, const char *details, const char *record, kb_error *error);

static inline int kb_saved_seats(const kb_saved *saved) {
    return saved->table.record.setup.options.seats;
}

static inline bool kb_saved_has_person(const kb_saved *saved, int seat) {
    return saved->seats[seat].token_hash[0];
}

// The seat to move, or KB_NOBODY between games.
static inline int kb_saved_turn(const kb_saved *saved) {
    return saved->deal ? kb_record_turn(&saved->table.record) : KB_NOBODY;
}
