// The part of a game that describes moves to nets. An input is a set of bits. Nets patch their
// first layer with the bits that differ from the last input, so inputs should change little from
// one move to the next.
#pragma once

#include "game/game.h"

#define KB_MAX_INPUT_WORDS 32

typedef struct {
    uint64_t words[KB_MAX_INPUT_WORDS];
    int stack; // which of the net's stacks of later layers reads it, such as one for each role
} kb_input;

// What a game's nets remember of the moves so far; all of it public. It starts as zeros, and a
// game lays its own struct over it.
typedef struct {
    uint64_t words[24];
} kb_history;

typedef enum { KB_GOAL_WIN, KB_GOAL_POINTS } kb_goal;

// The mover's situation.
typedef struct {
    kb_state state;
    kb_history history;
    kb_goal goal; // what every seat plays for
    bool open;    // the hands that are usually hidden are known, so the critic may have its say
} kb_position;

// How a move is valued in one deal of a search: by the mean of the critic's words at several plies
// of a rollout. Early words are steady and late ones true; near the end only playing out will do.
typedef struct {
    int first, step, words; // the move itself is ply 0
} kb_horizon;

#define KB_FAR_HORIZON ((kb_horizon){60, 1, 1})

// The most that a hand which is read can hold.
#define KB_READ_FACES 16
#define KB_READ_COPIES 4
#define KB_READ_CARDS 20

// How the cards lie between the seat that is read and the one other hidden hand, by face.
typedef struct {
    int seat;
    uint8_t held[KB_READ_FACES];
    uint8_t known[KB_READ_FACES]; // the part of `held` that the mover knows of
    uint8_t loose[KB_READ_FACES]; // that may be in either hand
} kb_holding;

// For a game in which the unseen cards lie in two hands, so that a net can learn to read them.
typedef struct {
    int words;
    // Describes what the mover sees and nothing else, and whether he plays the sparring partner.
    // False if cards are hidden elsewhere, or the play so far is not known.
    bool (*describe)(const kb_position *position, bool sparring, kb_input *input);
    kb_holding (*holding)(const kb_state *state);
} kb_reading;

typedef struct kb_features {
    int version; // changes whenever a bit's meaning does
    int stacks;
    int policy_words, critic_words;
    int widths[3]; // of the hidden layers of a new net

    // Describes each move, and what it leads to, from what the mover sees and nothing else.
    // Sets `stack` and the first `policy_words` words of each input.
    void (*policy)(const kb_position *position, const kb_move *moves, int count, kb_input *inputs);
    // The same with every hand open, in `critic_words` words.
    void (*critic)(const kb_position *position, const kb_move *moves, int count, kb_input *inputs);
    const kb_reading *reading; // may be NULL
    // Notes a move that is about to be made. May be NULL.
    void (*remember)(kb_position *position, kb_move move);
    // What a seat stands to win or lose as things are; nets count points in such units. Needed in
    // a game with stakes.
    float (*stake)(const kb_state *state, int seat);
    // From what is public. NULL: always KB_FAR_HORIZON.
    kb_horizon (*horizon)(const kb_state *state);
    // A search flatters the mover, and expects more errors than experts make. So the logit of a win
    // chance that it reports grows by the share `boldness` and loses `caution`. Both are fitted to
    // the expert's self-play with the shipped nets.
    float boldness, caution;

    float explore;  // the share of moves in self-play that are made at random
    double minutes; // how long `train` takes unless it is told
    // Draws the options for one game of `train --all-rules`, and deals it only if kb_cards.deal
    // cannot. NULL if the game has no options.
    void (*vary)(kb_setup *setup, kb_rng *rng);
    // The name of the shipped net for these options. NULL if the game has none.
    const char *(*shipped)(const kb_options *options);

    const struct kb_board *board; // game/board.h; NULL unless the game is played on one
} kb_features;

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
