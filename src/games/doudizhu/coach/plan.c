#include "games/doudizhu/coach/plan.h"

#include "games/doudizhu/heuristics/planning.h"
#include "games/doudizhu/heuristics/sorting.h"

_Static_assert(DDZ_MAX_HAND <= KB_MAX_GROUPS, "a plan must fit");

static void add_group(kb_plan *plan, ddz_counts *left, kb_move group) {
    plan->groups[plan->turns++] = group;
    *left -= ddz_cards_of(group);
}

// A group of the plain hand, made with the real cards. DDZ_PASS if the rules do not allow that.
static kb_move with_wilds(const ddz_state *s, ddz_counts left, kb_move group) {
    ddz_counts cards = ddz_played_as(group), missing = ddz_without(cards, left);
    cards += s->wild * (unsigned)ddz_size(missing) - missing;
    kb_move move = missing ? kb_ddz_reading(s, cards, group, DDZ_PASS) : DDZ_PASS;
    return move ? move : ddz_natural_move_of(s, cards, DDZ_PASS);
}

static void add_groups(const ddz_state *s, ddz_counts plain, ddz_counts *left, kb_plan *plan) {
    ddz_sorting sorting = kb_ddz_sort(plain, s->bans);
    kb_move groups[DDZ_MAX_HAND];
    for (int i = 0, count = kb_ddz_groups(&sorting, s->bans, groups); i < count; i++) {
        kb_move group = ddz_wilds(s, *left) ? with_wilds(s, *left, groups[i]) : groups[i];
        if (group && ddz_holds(*left, ddz_cards_of(group)))
            add_group(plan, left, group);
    }
}

void kb_ddz_plan(const ddz_state *state, int seat, ddz_counts hand, kb_plan *plan) {
    ddz_state settled = *state, *s = &settled;
    settled.handicap = ddz_in_bidding(s) ? 0 : s->handicap; // a bidder plans as the landlord
    *plan = (kb_plan){0};
    if (ddz_is_out(s, seat, hand))
        return;
    kb_move whole = ddz_legal_move_of(s, hand, DDZ_PASS);
    if (whole)
        add_group(plan, &hand, whole);
    else
        add_groups(s, kb_ddz_planned_hand(s, seat, hand), &hand, plan);
    // A group that wilds may not make is played as its cards stand.
    if (!ddz_is_out(s, seat, hand))
        add_groups(s, hand, &hand, plan);
    plan->spare_count = ddz_faces(hand, plan->spare);
}

int kb_ddz_turns_after(const ddz_state *s, kb_move move) {
    kb_plan plan;
    kb_ddz_plan(s, s->turn, s->hand[s->turn] - ddz_cards_of(move), &plan);
    return plan.turns;
}

// Kickers are free to go, so only a group's body can be broken.
ddz_counts kb_ddz_broken_group(const ddz_state *s, kb_move move) {
    ddz_counts cards = ddz_cards_of(move), left = s->hand[s->turn] - cards, broken = 0;
    kb_plan plan;
    kb_ddz_plan(s, s->turn, s->hand[s->turn], &plan);
    for (int i = 0; i < plan.turns; i++) {
        kb_move group = plan.groups[i];
        ddz_counts body = ddz_cards_of(ddz_stars_of(group) ? group : ddz_body_of(group));
        ddz_counts kickers = ddz_cards_of(group) - body;
        if (ddz_holds(left, body) || ddz_holds(cards, body))
            body = ddz_kind_of(group) == DDZ_TRIO_PAIR ? kickers : 0;
        if (!ddz_holds(left, body) && !ddz_holds(cards, body) && ddz_size(body) > ddz_size(broken))
            broken = body;
    }
    return broken;
}
