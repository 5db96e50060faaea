// Dou Dizhu for nets.
#include "games/doudizhu/features/inputs.h"
#include "games/doudizhu/features/packing.h"
#include "games/doudizhu/features/variants.h"
#include "games/doudizhu/rules/points.h"

#define BIDDING_STAKE 4 // the unit of points while there is no landlord

// The unit is larger where more bombs and factors are to come, so that points stay as spread out.
static float stake(const kb_state *state, int seat) {
    const ddz_state *s = ddz_of(state);
    int bombs = s->clumped + s->has_wild;
    if (ddz_in_bidding(s))
        return (float)(BIDDING_STAKE << (bombs + !!s->doubling));
    return (float)ddz_points_at_stake(s, seat) * (float)(1 << bombs);
}

static const char *shipped(const kb_options *options) {
    return ddz_changes_cards(ddz_options_of(options)) ? "doudizhu-variants" : "doudizhu";
}

static const kb_input_words versions[] = {
    {VARIANT, OPEN_VARIANT, VARIANT - UNSEEN},
    {POLICY_WORDS, CRITIC_WORDS, HAND_MODEL_WORDS},
};

extern const struct kb_training kb_doudizhu_training;

const kb_features kb_doudizhu_features = {
    .version = KB_COUNT(versions),
    .words = versions,
    .stacks = BIDDING_STACK + 1,
    .policy = kb_ddz_policy_inputs,
    .critic = kb_ddz_critic_inputs,
    .training = &kb_doudizhu_training,
    .hands = &kb_ddz_hand_features,
    .remember = kb_ddz_remember,
    .stake = stake,
    .shipped = shipped,
};
