// Observations and action numbers for any game that has a kb_encoding.
#pragma once

#include "array.h"
#include "interface/encoding.h"
#include "record/legal.h"

#define KB_ACTION_SLOT_BITS 16

// A game's actions, to look up both ways.
typedef struct {
    int count;
    kb_move moves[KB_MAX_ACTIONS];
    uint16_t slots[1 << KB_ACTION_SLOT_BITS]; // a hash table of actions, each plus one
} kb_actions;

// A move that was made. It is described once, though many observations tell of it.
typedef struct {
    uint64_t words[KB_MOVE_WORDS];
    int seat;
} kb_past_move;

// A game under way.
typedef struct {
    kb_state state;
    unsigned count;                     // of the moves so far
    kb_past_move recent[KB_MAX_RECENT]; // a ring
} kb_episode;

// Refuses a game that has no encoding.
bool kb_check_encoding(const kb_game *game, kb_error *error);

// Reads the spec of a game that has one.
bool kb_encoded_setup(const char *spec, kb_setup *setup, kb_error *error);
// Whether both are of one game, with the same options.
bool kb_same_rules(const kb_setup *a, const kb_setup *b);
// Reads a record that an episode of this game can start from: it is not over, and has no `?`.
// Free the record either way.
bool kb_read_start(kb_record *record, const char *text, const kb_setup *setup, kb_error *error);

// The caller frees them.
kb_actions *kb_actions_of(const kb_setup *setup, kb_error *error);
// The action of a move, or -1 if it has none.
int kb_action(const kb_actions *actions, kb_move move);
// As kb_legal_list, with each move as the actions list it, if they do.
bool kb_list_as_actions(kb_legal *legal, const kb_game *game, const kb_state *state, int seat);
// The legal move that one of those stands for.
kb_move kb_move_of_action(const kb_game *game, const kb_state *state, kb_move listed);
// The action of one of the mover's legal moves, or -1 if it has none.
int kb_action_of_move(const kb_actions *actions, const kb_game *game, const kb_state *state,
                      kb_move move);
// Appends the mover's legal actions, each an int32_t. False if there is no memory.
bool kb_add_actions(kb_array *list, const kb_actions *actions, const kb_game *game,
                    const kb_state *state);

void kb_episode_begin(kb_episode *episode, const kb_setup *setup);
// Makes a legal move and returns the new turn.
int kb_episode_apply(kb_episode *episode, const kb_game *game, kb_move move);
// Only the game and the options of `setup` are read.
void kb_episode_observe(const kb_episode *episode, const kb_setup *setup, int seat, kb_row *row);
// The bits of an observation, and those of all the hands.
int kb_observation_bits(const kb_episode *episode, const kb_setup *setup);
int kb_hands_bits(const kb_setup *setup);
// Refuses if a hand holds a `?`.
bool kb_check_hands(const kb_record *record, kb_error *error);
// Writes each seat's hand, with a byte for each bit.
void kb_write_hands(const kb_state *state, const kb_setup *setup, char *bytes);

// Writes a byte for each bit of the row.
void kb_row_spread(const kb_row *row, char *bytes);
