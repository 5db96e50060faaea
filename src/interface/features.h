// The part of a game that describes moves to nets. An input is a set of bits. Nets patch their
// first layer with the bits that differ from the last input, so inputs should change little from
// one move to the next.
#pragma once

#include "interface/game.h"
#include "interface/packer.h"

#define KB_MAX_INPUT_WORDS 32

typedef struct {
    uint64_t words[KB_MAX_INPUT_WORDS];
    int stack; // which of the net's stacks of later layers reads it, such as one for each role
} kb_input;

// What a game's nets remember of the moves so far; all of it public. It starts as zeros, and a
// game lays its own struct over it.
typedef struct {
    uint64_t words[96];
} kb_history;

typedef enum { KB_GOAL_WIN, KB_GOAL_POINTS } kb_goal;

// The mover's situation.
typedef struct {
    kb_state state;
    kb_history history;
    kb_goal goal; // what every seat plays for
    bool open;    // the hands that are usually hidden are known, so the critic ranks moves too
    bool alone;   // Durak's partners are described as opponents
} kb_position;

#define KB_MAX_COPIES 4 // of a face in the pack

// A hidden hand as the mover sees it, and the truth, by face.
typedef struct {
    uint8_t known[KB_MAX_FACES]; // that the mover knows to be there
    uint8_t loose[KB_MAX_FACES]; // that may be there or elsewhere
    uint8_t held[KB_MAX_FACES];  // that are there
} kb_holding;

// What the hand model needs: the net that guesses a hidden hand from the play so far.
typedef struct {
    // Describes what the mover sees that bears on the hand of `seat`, and whether that seat is the
    // training opponent. False for a hand that the net does not guess.
    bool (*describe)(const kb_position *position, int seat, bool sparring, kb_input *input);
    // The net's output for holding that copy of a face, counted from 0.
    int (*output)(const kb_state *state, int face, int copy);
    kb_holding (*holding)(const kb_state *state, int seat);
} kb_hand_features;

// How many words each net reads; 0 if there is no such net.
typedef struct {
    int policy, critic, hand_model;
} kb_input_words;

typedef struct kb_features {
    // A new version only appends words, so a net of an earlier one reads a prefix of each input.
    int version;
    const kb_input_words *words; // for each version, from 1
    int stacks;

    // Describes each move, and what it leads to, from what the mover sees and nothing else.
    // Sets `stack` and the policy's words of each input.
    void (*policy)(const kb_position *position, const kb_move *moves, int count, kb_input *inputs);
    // The same with every hand open.
    void (*critic)(const kb_position *position, const kb_move *moves, int count, kb_input *inputs);
    const kb_hand_features *hands; // may be NULL
    // Notes a move that is about to be made. May be NULL.
    void (*remember)(kb_position *position, kb_move move);
    // What a seat stands to win or lose as things are; nets count points in such units. Needed in
    // a game with stakes.
    float (*stake)(const kb_state *state, int seat);
    // The name of the shipped net for these options. NULL if the game has none.
    const char *(*shipped)(const kb_options *options);

    const struct kb_training *training; // interface/training.h
    const struct kb_board *board;       // interface/board.h; NULL unless the game is played on one
} kb_features;

static inline kb_input_words kb_latest_words(const kb_features *features) {
    return features->words[features->version - 1];
}

// Makes a move and returns the new turn.
static inline int kb_position_apply(const kb_game *game, kb_position *position, kb_move move) {
    if (game->features->remember)
        game->features->remember(position, move);
    return game->rules->apply(&position->state, move);
}
