// A game is one constant table of parts and a flat state. No code outside games/ names a game.
// Seats count from 0 in code, and from 1 in all that users see.
#pragma once

#include "base/rng.h"
#include "base/spec.h"
#include "interface/deal.h"
#include <string.h>

#define KB_MAX_SEATS 6
#define KB_MAX_MOVES 1024        // in the list of a position's moves
#define KB_MAX_LEGAL_MOVES 24576 // with kb_rules.all_moves; too many for a stack
#define KB_NOBODY (-1)

// 64 bits that describe a move; a move means the same in every world that fits a view.
typedef uint64_t kb_move;
#define KB_UNSEEN_MOVE UINT64_MAX

// Each game casts kb_state, kb_options.own and kb_setup.facts to structs of its own, which must
// hold no pointers.
typedef struct {
    uint64_t words[24];
} kb_state;

typedef struct {
    int seats;
    int open; // nothing is hidden
    int own[16];
} kb_options;

// The option that every game has.
#define KB_OPEN_OPTION                                                                             \
    { "open", KB_OPTION_CHOICE, offsetof(kb_options, open), 0, 0, "off|on" }
// The offset, for a kb_option, of a field of the game's own options struct.
#define KB_OWN_OPTION(type, field) (offsetof(kb_options, own) + offsetof(type, field))

typedef struct kb_game kb_game;

// Where a game starts from.
typedef struct {
    const kb_game *game;
    kb_options options;
    kb_deal deal;       // empty in a game without cards
    uint64_t facts[16]; // the rest of the position, such as whose turn it is; all of it public
} kb_setup;

typedef struct {
    float score[KB_MAX_SEATS];  // from 0 to 1
    float points[KB_MAX_SEATS]; // the stakes won; in a game without stakes, 2 * score - 1
} kb_result;

// Whether a finished game was abandoned without play, so that nobody has scored.
static inline bool kb_thrown_in(const kb_result *result, int seats) {
    for (int seat = 0; seat < seats; seat++)
        if (result->score[seat] != 0)
            return false;
    return true;
}

typedef struct {
    size_t state_size; // the bytes of kb_state in use
    bool has_stakes;   // points say more than scores do

    // Sets every byte in use. The deal has no unseen card left in it.
    void (*begin)(const kb_setup *setup, kb_state *state);
    // The seat to move, or KB_NOBODY when the game is over. Seats need not alternate.
    int (*turn)(const kb_state *state);
    // The legal moves, in an order that depends only on what the mover sees. At least one.
    // If there are more than KB_MAX_MOVES, it lists that many, and leaves out the least sensible.
    int (*moves)(const kb_state *state, kb_move *moves);
    // Every legal move, up to KB_MAX_LEGAL_MOVES. NULL where `moves` never leaves one out.
    int (*all_moves)(const kb_state *state, kb_move *moves);
    // Whether a move of this game may take more than 32 bits, under its options. NULL: never.
    bool (*long_moves)(const kb_state *state);
    // Makes a legal move and returns the new turn.
    int (*apply)(kb_state *state, kb_move move);
    // Only for a finished game.
    void (*result)(const kb_state *state, kb_result *result);
    // The seats that share this seat's result, itself included, as bits. NULL: each plays alone.
    unsigned (*side)(const kb_state *state, int seat);
    // Plays uniformly random moves until the end or for `plies` moves; returns the turn.
    int (*playout)(kb_state *state, kb_rng *rng, int plies);
    // Whether the play has yet to start, so that sides are not settled. NULL: never.
    bool (*bidding)(const kb_state *state);
    const struct kb_free_order *free_order; // interface/free_order.h; NULL: seats keep their turns
} kb_rules;

struct kb_game {
    const char *name;
    const kb_option *options;
    kb_options defaults;
    // Refuses options that clash, and fills in those that others imply. May be NULL.
    bool (*settle_options)(kb_options *options, kb_error *error);

    const kb_rules *rules;
    const struct kb_notation *notation;     // interface/notation.h
    const struct kb_display *display;       // interface/display.h
    const struct kb_heuristics *heuristics; // interface/heuristics.h
    // The rest are NULL where a game has none.
    const struct kb_hidden *hidden;       // interface/hidden.h
    const struct kb_cards *cards;         // interface/hidden.h
    const struct kb_solving *solving;     // interface/solving.h
    const struct kb_features *features;   // interface/features.h
    const struct kb_coach *coach;         // interface/coach.h
    const struct kb_lessons *lessons;     // interface/lessons.h
    const struct kb_practice *practice;   // interface/practice.h
    const struct kb_following *following; // interface/following.h
    const struct kb_encoding *encoding;   // interface/encoding.h
    const struct kb_logs *logs;           // interface/logs.h
};

// Copies only the part in use; a size known to the compiler needs no call.
KB_INLINE void kb_state_copy(const kb_rules *rules, kb_state *to, const kb_state *from) {
    if (rules->state_size <= 32)
        memcpy(to, from, 32);
    else
        *to = *from;
}

// The index of `move` in a list, or -1.
static inline int kb_find_move(const kb_move *moves, int count, kb_move move) {
    for (int i = 0; i < count; i++)
        if (moves[i] == move)
            return i;
    return -1;
}

// Whether a list of `count` moves from kb_rules.moves may lack some.
static inline bool kb_list_is_cut(const kb_rules *rules, int count) {
    return count == KB_MAX_MOVES && rules->all_moves;
}

static inline unsigned kb_side(const kb_rules *rules, const kb_state *state, int seat) {
    return rules->side ? rules->side(state, seat) : 1U << seat;
}

static inline bool kb_bidding(const kb_rules *rules, const kb_state *state) {
    return rules->bidding && rules->bidding(state);
}

// Whether the move ends the game with a win for the mover.
static inline bool kb_wins_at_once(const kb_rules *rules, const kb_state *state, kb_move move) {
    kb_state after = *state;
    kb_result result;
    if (rules->apply(&after, move) != KB_NOBODY)
        return false;
    rules->result(&after, &result);
    return result.score[rules->turn(state)] == 1;
}

// The index of the first move that does, or -1.
static inline int kb_find_win(const kb_rules *rules, const kb_state *state, const kb_move *moves,
                              int count) {
    for (int i = 0; i < count; i++)
        if (kb_wins_at_once(rules, state, moves[i]))
            return i;
    return -1;
}
