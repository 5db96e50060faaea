// The part of a game that describes moves to nets. An input is a set of bits. Nets patch their
// first layer with the bits that differ from the last input, so inputs should change little from
// one move to the next.
#pragma once

#include "interface/game.h"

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
    bool open;    // the hands that are usually hidden are known, so the critic may have its say
} kb_position;

// How a move is valued in one deal of a search: by the mean of the critic's values at several
// plies of a rollout. Early samples have less noise and late ones less bias.
typedef struct {
    int first, step, critic_samples; // the move itself is ply 0
} kb_horizon;

#define KB_FAR_HORIZON ((kb_horizon){60, 1, 1})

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
    int widths[3]; // of the hidden layers of a new net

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
    // From what is public. NULL: always KB_FAR_HORIZON.
    kb_horizon (*horizon)(const kb_state *state);

    float explore;  // the share of moves in self-play that are made at random
    double minutes; // how long `train` takes unless it is told
    // Draws the options for one game of `train --all-rules`, and deals it only if kb_cards.deal
    // cannot. NULL if the game has no options.
    void (*vary)(kb_setup *setup, kb_rng *rng);
    // The name of the shipped net for these options. NULL if the game has none.
    const char *(*shipped)(const kb_options *options);

    const struct kb_board *board; // interface/board.h; NULL unless the game is played on one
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

// Fills a word of an input from its lowest bit up. Start it as {0}.
typedef struct {
    uint64_t word;
    int used;
} kb_packer;

KB_INLINE void kb_pack_bits(kb_packer *packer, uint64_t bits, int width) {
    packer->word |= bits << packer->used;
    packer->used += width;
}

KB_INLINE void kb_pack_flag(kb_packer *packer, bool flag) {
    kb_pack_bits(packer, flag, 1);
}

// A number as a thermometer: that many bits, so that near numbers share most of theirs.
KB_INLINE void kb_pack_level(kb_packer *packer, int count, int width) {
    kb_pack_bits(packer, kb_bit(kb_max(0, kb_min(count, width))) - 1, width);
}

// One bit of `width`, or none if `index` is outside them.
KB_INLINE void kb_pack_choice(kb_packer *packer, int index, int width) {
    kb_pack_bits(packer, (uint64_t)((unsigned)index < (unsigned)width) << (index & 63), width);
}
