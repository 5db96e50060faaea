#include "games/doudizhu/heuristics/policy.h"

#include "games/doudizhu/heuristics/planning.h"

kb_move kb_ddz_choose_by_house_rules(const ddz_state *s, const ddz_sorting *sorting, bool quick) {
    if (s->in_doubling)
        return kb_ddz_choose_bid(s);
    if (ddz_can_show(s) && kb_ddz_wants_to_show(s))
        return DDZ_SHOW;
    return ddz_needs_plan(s) ? kb_ddz_choose_by_plan(s) : kb_ddz_choose_plain(s, sorting, quick);
}
