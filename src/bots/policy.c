// Bots that do not search: `random`, and each game's hand-written policies.
#include "bots/kind.h"
#include "interface/heuristics.h"

static const kb_option no_options[] = {{0}};

static bool advise_random(kb_bot *bot, const kb_question *question, kb_advice *advice,
                          kb_error *error) {
    (void)bot, (void)error;
    kb_advice_prefer(advice, question->moves[kb_rng_below(question->rng, question->count)]);
    return true;
}

// If the policy's move is not among those asked about, the first of them stays in front.
static bool advise_policy(kb_bot *bot, const kb_question *question, kb_advice *advice,
                          kb_error *error) {
    (void)error;
    const kb_policy *policy = bot->game->heuristics->policies;
    while (policy->name != bot->name)
        policy++;
    kb_advice_prefer(advice, policy->choose(&question->view->seen.state, question->rng));
    return true;
}

const kb_bot_kind kb_random_bot = {
    .name = "random", .options = no_options, .advise = advise_random};

const kb_bot_kind kb_policy_bot = {.name = "rules", .options = no_options, .advise = advise_policy};
