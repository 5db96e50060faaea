#include "bots/registry.h"
#include "interface/heuristics.h"

extern const kb_bot_kind kb_random_bot, kb_policy_bot, kb_novice_bot, kb_casual_bot, kb_strong_bot,
    kb_uct_bot, kb_ismcts_bot, kb_minimax_bot, kb_pimc_bot, kb_net_bot, kb_expert_bot;

static const kb_bot_kind *const kinds[] = {
    &kb_expert_bot, &kb_strong_bot, &kb_casual_bot,  &kb_novice_bot, &kb_net_bot,
    &kb_ismcts_bot, &kb_uct_bot,    &kb_minimax_bot, &kb_pimc_bot,   &kb_random_bot,
};

static void refuse_unknown(const char *spec, const kb_game *game, kb_error *error) {
    kb_text names = {0};
    for (int i = 0; i < KB_COUNT(kinds); i++)
        kb_text_add(&names, ", %s", kinds[i]->name);
    for (const kb_policy *policy = game->heuristics->policies; policy->name; policy++)
        kb_text_add(&names, ", %s", policy->name);
    kb_refuse(error, "unknown bot \"%.*s\" for %s; there are: %s",
              kb_min((int)strcspn(spec, ":"), 40), spec, game->name,
              names.length ? names.chars + 2 : "");
    kb_text_free(&names);
}

const kb_bot_kind *kb_bot_kind_find(const char *spec, const kb_game *game, const kb_host *host,
                                    const char **name, kb_error *error) {
    for (int i = 0; i < KB_COUNT(kinds); i++) {
        if (kb_spec_is(spec, kinds[i]->name)) {
            *name = kinds[i]->name;
            return kinds[i];
        }
    }
    for (const kb_policy *policy = game->heuristics->policies; policy->name; policy++) {
        if (kb_spec_is(spec, policy->name)) {
            *name = policy->name;
            return &kb_policy_bot;
        }
    }
    *name = "exec";
    if (!kb_spec_is(spec, *name))
        refuse_unknown(spec, game, error);
    else if (!host->outside)
        kb_refuse(error, "exec: bots can be started only from the command line");
    else
        return host->outside;
    return NULL;
}
