#include "train/draw_luck.h"

// Keeps the slopes of these many outputs from swamping the win chance's.
#define SURPRISE_SCALE 0.3F

_Static_assert(KB_CRITIC_LUCK + 2 * KB_TRAITS <= KB_OUTPUTS, "each trait needs two outputs");

bool kb_surprises_between(const kb_surprises *from, const kb_surprises *until, unsigned side,
                          float surprises[KB_OUTPUTS]) {
    bool any = false;
    memset(surprises, 0, KB_OUTPUTS * sizeof *surprises);
    for (int seat = 0; seat < KB_MAX_SEATS; seat++) {
        float *traits = surprises + KB_CRITIC_LUCK + (side >> seat & 1 ? 0 : KB_TRAITS);
        for (int i = 0; i < KB_TRAITS; i++) {
            float surprise = until->of[seat][i] - from->of[seat][i];
            traits[i] += SURPRISE_SCALE * surprise;
            any |= surprise != 0;
        }
    }
    return any;
}

// The outputs are changes of the logit. The sigmoid itself would bend their mean away from 0.
float kb_draw_luck(const float surprises[KB_OUTPUTS], const float *outputs, float win) {
    float logit = 0;
    for (int i = KB_CRITIC_LUCK; i < KB_OUTPUTS; i++)
        logit += surprises[i] * outputs[i];
    return logit * win * (1 - win);
}
