// The parts of a game that say what a seat cannot see. record/ builds views and samples from them.
#pragma once

#include "interface/game.h"

typedef struct kb_hidden {
    // Determinization: samples anew, as the game deals, all that `seat` cannot see of the state,
    // and keeps all that is public. Never called under open=on. It runs once for each iteration of
    // a search.
    void (*redeal)(kb_state *state, int seat, kb_rng *rng);
    // Whether the other seats do not see the move that is about to be made. NULL: they always do.
    bool (*secret)(const kb_state *state);

    // For a fact that is drawn with the deal but comes to light later, such as a wild rank. Even
    // open=on does not show it early. All three are NULL in a game that has none.

    // Takes out of the facts what is not public in `state`.
    void (*conceal_facts)(kb_setup *setup, const kb_state *state);
    // Draws what the facts lack.
    void (*draw_facts)(kb_setup *setup, kb_rng *rng);
    // Refuses if such a fact has come to light, but the record does not give it.
    bool (*check_facts)(const kb_state *state, kb_error *error);
} kb_hidden;

static inline bool kb_check_facts(const kb_game *game, const kb_state *state, kb_error *error) {
    return !game->hidden || !game->hidden->check_facts || game->hidden->check_facts(state, error);
}

typedef struct kb_cards {
    // The faces of the whole pack, lowest first; returns how many.
    int (*pack)(const kb_options *options, uint8_t *faces);
    // Fills in the deal and the facts of a new game. The result for a given RNG must never change.
    bool (*deal)(kb_setup *setup, kb_rng *rng, kb_error *error);
    // The same from a pack that the caller has shuffled. `rng` settles only what all will see.
    bool (*deal_pack)(kb_setup *setup, const uint8_t *faces, kb_rng *rng, kb_error *error);
    // The cards that `move` plays or shows, less those that everyone knew the mover held.
    // It must not look at whether he holds them.
    int (*reveals)(const kb_state *state, kb_move move, uint8_t *faces);
    // Who has just taken the deck's or kitty's `slot`, or KB_NOBODY if it still lies there.
    // Asked straight after each move, in slot order, of the slots that nobody had before it.
    int (*taker)(const kb_state *state, const kb_deal *deal, int slot);
    // The cards in a hand; returns how many.
    int (*hand)(const kb_state *state, int seat, uint8_t *faces);

    // The rest may be NULL.

    // Whether these options are only for hands that are typed, so that `deal` refuses them.
    bool (*needs_hands)(const kb_options *options);
    // Where the shuffle is not fair: deals the cards in the `loose` slots of `deal` again.
    void (*arrange)(const kb_setup *setup, kb_deal *deal, uint64_t loose, kb_rng *rng);
    // Whether the move lays the mover's whole hand open. He must not have played a card yet.
    bool (*shows_hand)(kb_move move);
    // Adjusts a new deal to the game before it at the same table, which went from `start` to
    // `last`.
    void (*succeed)(kb_setup *setup, const kb_setup *start, const kb_state *last);
} kb_cards;
