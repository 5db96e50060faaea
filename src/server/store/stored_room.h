// All that is stored of a room, and its form in the database. It knows no connection and no clock.
#pragma once

#include "server/secure_random.h"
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
} kb_stored_seat;

typedef struct {
    char id[KB_ROOM_ID_SIZE];
    int mode; // a KB_MODE_ constant
    int pace; // the least time that a bot's move takes, in ms
    int turn_seconds;
    int version;     // goes up with each move, undo and deal
    int deal;        // how many games have been dealt
    int dealt_to;    // how many people this game began with
    int64_t changed; // in seconds since 1970
    kb_stored_seat seats[KB_MAX_SEATS];
    // Only its record and its score are used. While `deal` is 0 the record is never shown.
    kb_table table;
} kb_stored_room;

// The index of `word` in a list, or -1. `word` may be NULL.
int kb_find_word(const char *const *words, const char *word);

bool kb_stored_copy(kb_stored_room *copy, const kb_stored_room *stored, kb_error *error);
void kb_stored_free(kb_stored_room *stored);

// Counts the game if it has a result, and deals the next.
bool kb_stored_deal(kb_stored_room *stored, kb_error *error);

// How many seats have a person.
int kb_stored_people(const kb_stored_room *stored);

// The `details` column: all but the id, the time and the record, as JSON. The caller frees it.
char *kb_stored_details(const kb_stored_room *stored);
// Reads that and the record into a zeroed room. Free it whether or not this succeeds.
bool kb_stored_read(kb_stored_room *stored, const char *details, const char *record,
                    kb_error *error);

static inline int kb_stored_seat_count(const kb_stored_room *stored) {
    return stored->table.record.setup.options.seats;
}

static inline bool kb_stored_has_person(const kb_stored_room *stored, int seat) {
    return stored->seats[seat].token_hash[0];
}

// The seat to move, or KB_NOBODY between games.
static inline int kb_stored_turn(const kb_stored_room *stored) {
    return stored->deal ? kb_record_turn(&stored->table.record) : KB_NOBODY;
}
