#include "coach/luck.h"

#include "bots/expert.h"
#include "coach/trial.h"

#define DEALS 200
#define ALIKE_DEALS 16 // if so many share out the same total, the game always does

static float mean_score(const kb_setup *setup, const kb_state *end) {
    float sum = 0;
    for (int seat = 0; seat < setup->options.seats; seat++)
        sum += kb_final_utility(setup->game, end, seat).of[KB_GOAL_WIN];
    return sum / (float)setup->options.seats;
}

float kb_par_of(const kb_setup *setup, kb_bot *expert) {
    const kb_expert *search = kb_bot_expert(expert);
    kb_trial_players players = {.setup = setup, .evaluator = search ? search->evaluators[0] : NULL};
    kb_rng rng = kb_rng_from(0);
    float sum = 0, last = 0;
    bool alike = true;
    int count = 0;
    for (; count < (alike ? ALIKE_DEALS : DEALS); count++) {
        kb_setup fresh = {.game = setup->game, .options = setup->options};
        kb_position start = {.goal = search ? search->goal : KB_GOAL_WIN,
                             .open = setup->options.open};
        kb_trial trial;
        if (!setup->game->cards->deal(&fresh, &rng, &(kb_error){0}))
            return 0.5F;
        setup->game->rules->begin(&fresh, &start.state);
        kb_play_trial(&players, &start, KB_UNSEEN_MOVE, &trial);
        float score = mean_score(setup, &trial.end);
        alike &= !count || score == last;
        sum += last = score;
    }
    return sum / (float)count;
}
