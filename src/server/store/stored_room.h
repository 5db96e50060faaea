// All that is stored of a room. It knows no connection and no clock.
#pragma once

#include "server/secure_random.h"
#include "table/rating.h"
#include "table/table.h"
#include <jansson.h>
#include <stdio.h>

#define KB_MAX_NICKNAME 24 // characters
#define KB_NICKNAME_SIZE (4 * KB_MAX_NICKNAME + 1)
#define KB_MAX_PACE 5000 // ms
#define KB_MAX_TURN_SECONDS 600
#define KB_MAX_THROW_SECONDS 60
#define KB_DEFAULT_THROW_SECONDS 5
#define KB_MAX_FORMER 16
#define KB_MARKED_PLIES 4096 // several times the longest game

// Copies a string into an array of chars.
#define KB_SET_TEXT(array, text) snprintf(array, sizeof(array), "%s", text)

enum { KB_MODE_PRIVATE, KB_MODE_SHARED, KB_MODE_WATCH };

// Ends with NULL.
extern const char *const kb_mode_words[];

// Whoever sits in a seat now. All of it goes along when they move to another.
typedef struct {
    char person[KB_PERSON_SIZE];   // empty for a bot
    char player[KB_PLAYER_SIZE];   // empty for a bot, and for a person who has only a token
    char token_hash[KB_HASH_SIZE]; // empty for all others
    char nickname[KB_NICKNAME_SIZE];
    int level; // of the bot that plays or stands in; an index into kb_level_words
    double total;
    int ready;
    int away; // a bot stands in
} kb_stored_seat;

// Whoever was dealt a seat's cards. It stays so until the next deal, whatever the seats do.
typedef struct {
    char person[KB_PERSON_SIZE], player[KB_PLAYER_SIZE], nickname[KB_NICKNAME_SIZE];
    int level; // holds for the whole game, even if the seat's is changed
    int own_moves, bot_moves;
    int moved;         // the version that the person's last move made, or 0
    int left;          // gave up the seat during the game
    int walked_out;    // and a bot has had to move for them since
    int removed;       // lost the seat to the host
    int removed_other; // was that host
    int skips;         // is out, and has asked for the rest to be played at once
    int rated;         // the game is over, and has taken the rating from `before` to `after`
    double before, after;
} kb_participant;

// Someone who has lost a seat or been sent out.
typedef struct {
    char person[KB_PERSON_SIZE];
    double total;
    int banned;
} kb_former;

typedef struct {
    char id[KB_ROOM_ID_SIZE];
    char code[KB_CODE_SIZE];    // empty unless the room is shared
    char owner[KB_PLAYER_SIZE]; // the player whose share it counts against, or empty
    char host[KB_PERSON_SIZE];  // empty while nobody is seated
    int mode;                   // a KB_MODE_ constant
    int pace;                   // the least time that a bot's move takes, in ms
    int turn_seconds, throw_seconds;
    int listed;      // among the open tables
    int version;     // goes up with each move, undo, deal and change of rules
    int undone;      // the version that the last undo made, or 0
    int deal;        // how many games have been dealt
    int games;       // how many the totals cover
    int dealt;       // 0 while the record only holds the rules, and must not be shown
    int dealt_to;    // how many people this game began with
    int redealt;     // the deal before this one was thrown in
    int helped;      // this game has had a hint or an undo
    int given;       // this game began from a record that its player sent
    int resigned;    // the seat, from 1, that has ended this game by giving up; or 0
    int begun;       // a person has made a move in this room
    int64_t changed; // on the store's clock
    // Settles this deal's suits, where the rules have none. It is never sent: with it, the suits of
    // one hand would tell of the others.
    char suit_key[KB_TOKEN_SIZE];
    kb_stored_seat seats[KB_MAX_SEATS];
    kb_participant lineup[KB_MAX_SEATS];
    kb_former former[KB_MAX_FORMER];       // the latest first
    uint8_t stand_in[KB_MARKED_PLIES / 8]; // a bit for each move that a bot made for a person
    kb_table table;                        // only its record is used
} kb_stored_room;

// The index of `word` in a list, or -1. `word` may be NULL.
int kb_find_word(const char *const *words, const char *word);

bool kb_stored_copy(kb_stored_room *copy, const kb_stored_room *stored, kb_error *error);
void kb_stored_free(kb_stored_room *stored);

// How many seats have a person.
int kb_stored_people(const kb_stored_room *stored);
// Where the person sits, and where they were dealt this game; or KB_NOBODY.
int kb_stored_seat_of(const kb_stored_room *stored, const char *person);
int kb_stored_played_by(const kb_stored_room *stored, const char *person);
// NULL if the room does not remember them.
const kb_former *kb_stored_former(const kb_stored_room *stored, const char *person);

// The seats that may act now, as bits; and those of them for which a bot plays.
unsigned kb_stored_actors(const kb_stored_room *stored);
unsigned kb_stored_acting_bots(const kb_stored_room *stored);
// Whether, under free order, all who may act could say `done`, which would end the bout.
bool kb_stored_is_closing(const kb_stored_room *stored);

// The level at which the seat's bot plays now or, between games, will play.
int kb_stored_level(const kb_stored_room *stored, int seat);
// Whether every seated person has asked for the bots to finish this game at once.
bool kb_stored_is_skipping(const kb_stored_room *stored);

// Gives the game a new `suit_key`, or an empty one if it needs none.
bool kb_stored_draw_suits(kb_stored_room *stored, kb_error *error);
// Makes whoever sits now the lineup.
void kb_stored_line_up(kb_stored_room *stored);
// Adds the result of the finished game to the totals of those who played it.
void kb_stored_count_game(kb_stored_room *stored);
// Whether this game changes ratings.
bool kb_stored_is_rated(const kb_stored_room *stored);

// Notes whether a stand-in made the move at `ply`, counted from 0.
void kb_stored_mark(kb_stored_room *stored, int ply, bool stand_in);
// The plies that stand-ins made, counted from 1.
json_t *kb_stored_stand_ins(const kb_stored_room *stored);

static inline int kb_stored_seat_count(const kb_stored_room *stored) {
    return stored->table.record.setup.options.seats;
}

static inline bool kb_stored_has_person(const kb_stored_room *stored, int seat) {
    return stored->seats[seat].person[0];
}

static inline const kb_rules *kb_stored_rules(const kb_stored_room *stored) {
    return stored->table.record.setup.game->rules;
}

// The seat to move, or KB_NOBODY between games.
static inline int kb_stored_turn(const kb_stored_room *stored) {
    return stored->dealt && !stored->resigned ? kb_record_turn(&stored->table.record) : KB_NOBODY;
}

static inline bool kb_stored_is_playing(const kb_stored_room *stored) {
    return kb_stored_turn(stored) != KB_NOBODY;
}

static inline bool kb_stored_is_over(const kb_stored_room *stored) {
    return stored->dealt && !kb_stored_is_playing(stored);
}

static inline const char *kb_stored_phase(const kb_stored_room *stored) {
    return kb_stored_is_playing(stored) ? "playing" : stored->dealt ? "over" : "waiting";
}
