// The layout of the inputs of Dou Dizhu's nets, and the parts of kb_features that fill them.
#pragma once

#include "games/doudizhu/rules/state.h"
#include "interface/features.h"

// The words of the policy's input. Those with "+ role" after them come in threes.
enum {
    HAND, // these describe the move and what it leaves
    SHAPE,
    OUTLOOK,
    MOVE,                      // + the mover's role
    UNSEEN = MOVE + DDZ_SEATS, // these are the same for every move
    HELD,
    KNOWN,
    SIZES,
    SITUATION,
    TABLE,
    LAST_LEADS,
    LAST_MOVES,
    PLAYED,                       // + role
    PASSED = PLAYED + DDZ_SEATS,  // + role
    VARIANT = PASSED + DDZ_SEATS, // version 2 appends these
    VARIANT_MOVE,
    POLICY_WORDS,
    HAND_MODEL_WORDS = VARIANT_MOVE - UNSEEN, // those from UNSEEN on
};

enum {
    OPEN_HAND,                             // + role
    OPEN_SHAPE = OPEN_HAND + DDZ_SEATS,    // + role
    OPEN_OUTLOOK = OPEN_SHAPE + DDZ_SEATS, // + role
    OPEN_TABLE = OPEN_OUTLOOK + DDZ_SEATS,
    OPEN_SITUATION,
    OPEN_KITTY,
    OPEN_VARIANT, // version 2 appends these
    OPEN_VARIANT_HANDS,
    CRITIC_WORDS,
};

void kb_ddz_remember(kb_position *position, kb_move move);
void kb_ddz_policy_inputs(const kb_position *position, const kb_move *moves, int count,
                          kb_input *inputs);
void kb_ddz_critic_inputs(const kb_position *position, const kb_move *moves, int count,
                          kb_input *inputs);
extern const kb_hand_features kb_ddz_hand_features;
