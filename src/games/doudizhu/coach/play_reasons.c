#include "games/doudizhu/coach/play_reasons.h"

#include "games/doudizhu/coach/facts.h"
#include "games/doudizhu/coach/odds.h"
#include "games/doudizhu/coach/plan.h"

#define UNLIKELY 0.4F
#define NEARLY_OUT 5 // cards

static const kb_reason none;

// A move that a reason is sought for.
typedef struct {
    const kb_decision *d;
    const ddz_state *s;
    kb_move move;
    ddz_counts hand, cards, left;
    int turns_before, turns; // of the hand's plan, and of that for what is left
} play;

static kb_reason by_what_is_out(const play *p) {
    const ddz_state *s = p->s;
    ddz_answers theirs = kb_ddz_answers_to(p->d, p->move), any = kb_ddz_answers_out(s, p->move);
    if (theirs.follow || (theirs.bomb && ddz_is_bomb(p->move)))
        return none;
    if (theirs.bomb)
        return kb_reason_of("needs_bomb", KB_TR("only a bomb can beat this"));
    if (p->move == DDZ_MOVE(DDZ_SOLO, DDZ_TWO, 1) &&
        !((ddz_outstanding(s, s->turn) | p->hand) & DDZ_JOKERS))
        return kb_reason_of("jokers_gone", KB_TR("they cannot beat this: both jokers are gone"));
    if (!any.follow && !any.bomb)
        return kb_reason_of("highest", KB_TR("they cannot beat this: nothing higher is still out"));
    return kb_reason_of("cannot_follow",
                        KB_TR("they cannot beat this with the cards they have left"));
}

static kb_reason by_last_move(const play *p) {
    if (p->turns != 1)
        return none;
    if (ddz_legal_move_of(p->s, p->left, DDZ_PASS))
        return kb_ddz_about(p->left, "one_move_left", KB_TR("this leaves you one move: %s"));
    return kb_reason_of("near_handicap", KB_TR("one more move can take you down to your handicap"));
}

static kb_reason by_opponent_nearly_out(const play *p) {
    const ddz_state *s = p->s;
    int to_go = s->table && !ddz_partner_owns_table(s) ? ddz_cards_to_go(s, s->owner) : 0;
    bool firm = ddz_is_bomb(p->move) || ddz_rank_of(p->move) >= DDZ_KING;
    if (to_go < 1 || to_go > (firm ? NEARLY_OUT : 2))
        return none;
    return kb_with_number(
        kb_reason_of("stops_run",
                     KB_TR("a pass may leave the lead with an opponent who is nearly out (cards to "
                           "go: %s)")),
        to_go);
}

static kb_reason by_bombing(const play *p) {
    if (!ddz_is_bomb(p->move))
        return none;
    kb_reason reason = by_last_move(p);
    reason = reason.kind ? reason : by_opponent_nearly_out(p);
    if (reason.kind || !kb_ddz_raises_stake(p->s, p->move) || p->turns > NEARLY_OUT || !p->turns)
        return reason;
    return kb_with_number(
        kb_reason_of("doubles_stake",
                     KB_TR("this raises the stake, and you need only %s more turns")),
        p->turns);
}

static kb_reason by_opponent_with_one(const play *p) {
    const ddz_state *s = p->s;
    if (!kb_ddz_is_down_to(s, false, 1))
        return none;
    if (!ddz_is_solo(p->move))
        return s->table ? none
                        : kb_reason_of("no_solo",
                                       KB_TR("an opponent has one card left, so lead no solo"));
    if (p->left && ddz_highest(p->hand) == ddz_rank_of(p->move))
        return kb_reason_of("highest_solo",
                            KB_TR("an opponent has one card left, so play your highest"));
    if (!s->table && p->left && ddz_lowest(p->left) < ddz_rank_of(p->move))
        return kb_ddz_about(ddz_one(ddz_lowest(p->left)), "lowest_last",
                            KB_TR("an opponent has one card left, so keep your %s for last"));
    return none;
}

// A high lead would not let the partner in.
static kb_reason by_partner_nearly_out(const play *p) {
    const ddz_state *s = p->s;
    if (s->table)
        return none;
    if (ddz_is_solo(p->move) && ddz_rank_of(p->move) == ddz_lowest(p->hand) &&
        kb_ddz_is_down_to(s, true, 1))
        return kb_reason_of("feeds_partner",
                            KB_TR("your partner has one card left, so lead your lowest"));
    if (ddz_is_pair(p->move) && !(ddz_at_least(p->hand, 2) & (ddz_one(ddz_rank_of(p->move)) - 1)) &&
        ddz_rank_of(p->move) < DDZ_ACE && kb_ddz_is_down_to(s, true, 2))
        return kb_reason_of("feeds_pair",
                            KB_TR("your partner has two cards left, which may be a higher pair"));
    return none;
}

// The peasant before the landlord plays higher than he has to.
static kb_reason by_blocking(const play *p) {
    const ddz_state *s = p->s;
    int rank = ddz_rank_of(p->move), width = ddz_size(p->cards);
    if (s->seats < DDZ_SEATS || ddz_next(s, s->turn) != s->landlord || rank < DDZ_TEN ||
        !(ddz_is_solo(p->move) || ddz_is_pair(p->move)))
        return none;
    ddz_ranks lower = ddz_at_least(p->hand, width) & (ddz_one(rank) - 1) &
                      (s->table ? ddz_above(ddz_rank_of(s->table)) : DDZ_ALL_RANKS);
    if (!lower && !ddz_partner_owns_table(s))
        return none;
    return kb_reason_of("blocks",
                        KB_TR("the landlord is next, and this stops him from shedding low cards"));
}

// The low cards of a hand that fit no pair or chain.
static ddz_ranks strays_of(ddz_counts hand) {
    return ddz_exactly(hand - ddz_bomb_cards(hand), 1) & ~kb_ddz_chain_ranks(hand) &
           ~ddz_above(DDZ_KING);
}

// A peasant with a handicap need not shed his worst cards, and a wild may join any of them.
static kb_reason by_shedding(const play *p) {
    const ddz_state *s = p->s;
    ddz_ranks strays = strays_of(p->hand) & ddz_at_least(p->cards, 1);
    if (ddz_size(p->cards) > DDZ_CHAIN && p->turns < p->turns_before)
        return kb_with_number(kb_reason_of("sheds_many", KB_TR("this sheds %s cards in one turn")),
                              ddz_size(p->cards));
    if (ddz_wilds(s, p->hand) || ddz_handicap_of(s, s->turn) || !strays)
        return none;
    return kb_ddz_about(strays, "sheds_strays", KB_TR("this sheds what fits no pair or chain: %s"));
}

// A group that is left, of the lead's shape, and high enough to take the lead back.
static kb_reason by_regaining(const play *p) {
    kb_move best = p->move;
    kb_plan plan;
    kb_ddz_plan(p->s, p->s->turn, p->left, &plan);
    for (int i = 0; i < plan.turns; i++)
        if (ddz_same_shape(plan.groups[i], best) && ddz_beats(plan.groups[i], best))
            best = plan.groups[i];
    int high = ddz_is_solo(best) ? DDZ_TWO : ddz_is_pair(best) ? DDZ_KING : DDZ_THREE;
    if (p->s->table || best == p->move || ddz_rank_of(best) < high || ddz_is_bomb(best))
        return none;
    return kb_ddz_about(ddz_cards_of(best), "regains", KB_TR("you keep %s to win the lead back"));
}

static kb_reason by_odds(const play *p) {
    kb_beaten odds;
    if (!p->d->hands || !kb_ddz_beaten(p->d->state, p->d->hands, p->move, &odds) ||
        odds.chance > UNLIKELY)
        return none;
    return kb_with_chance(
        kb_reason_of("hard_to_beat", KB_TR("the chance that they can beat this is only %s")),
        odds.chance);
}

// Whether no lower answer of the move's shape would save a turn too.
static bool is_lowest_spare(const play *p) {
    kb_move moves[KB_MAX_MOVES];
    for (int i = ddz_legal_moves(p->s, p->hand, p->s->table, moves); i-- > 0;)
        if (ddz_same_shape(moves[i], p->move) && ddz_beats(p->move, moves[i]) &&
            kb_ddz_turns_after(p->s, moves[i]) < p->turns_before)
            return false;
    return true;
}

static kb_reason by_plan(const play *p) {
    if (p->turns >= p->turns_before || p->turns < 2)
        return none;
    if (p->s->table && !ddz_is_bomb(p->move) && is_lowest_spare(p))
        return kb_reason_of("lowest_spare",
                            KB_TR("this is your lowest answer that cuts the turns you need"));
    if (!p->s->table && ddz_lowest(p->left) > ddz_lowest(p->hand))
        return kb_with_number(
            kb_reason_of("sheds_lowest", KB_TR("this sheds your lowest rank, and leaves %s turns")),
            p->turns);
    return none;
}

// What a high solo or pair draws out of the other hands.
static kb_reason by_what_it_costs_them(const play *p) {
    const ddz_state *s = p->s;
    ddz_counts out = ddz_outstanding(s, s->turn);
    ddz_ranks above = ddz_higher_bodies(out, p->move);
    if (!(ddz_is_solo(p->move) || ddz_is_pair(p->move)) || ddz_wilds(s, out) || !above ||
        ddz_lowest(above) < DDZ_TWO)
        return none;
    if (!(above & ~DDZ_JOKERS))
        return kb_reason_of("draws_joker", KB_TR("short of a bomb, only a joker can beat this"));
    if (above & DDZ_JOKERS)
        return kb_reason_of("draws_two_or_joker",
                            KB_TR("short of a bomb, only a 2 or a joker can beat this"));
    return kb_ddz_about(above * (unsigned)ddz_size(p->cards), "draws_top",
                        KB_TR("short of a bomb, they can beat this only with %s"));
}

static kb_reason by_handicap(const play *p) {
    const ddz_state *s = p->s;
    kb_plan plan;
    ddz_counts spare = 0;
    kb_ddz_plan(s, s->turn, p->left, &plan);
    for (int i = 0; i < plan.spare_count; i++)
        spare += ddz_one(plan.spare[i]);
    if (!spare || s->table || ddz_lowest(spare) > ddz_rank_of(p->move))
        return none;
    return kb_ddz_about(spare, "keeps_strays", KB_TR("your handicap lets you keep %s"));
}

static kb_reason by_wilds(const play *p) {
    ddz_counts stars = ddz_stars_of(p->move);
    if (stars && !ddz_is_bomb(p->move) && ddz_without(stars, p->left) == stars)
        return kb_ddz_about(stars, "wild_fills", KB_TR("wilds make up for what you lack: %s"));
    return none;
}

// What the move does to the plan, where nothing more telling can be said.
static kb_reason by_turns(const play *p) {
    ddz_counts broken = kb_ddz_broken_group(p->s, p->move);
    if (p->turns < p->turns_before && p->turns > 1)
        return kb_with_number(
            kb_reason_of("saves_turn", KB_TR("this fits your plan, and leaves %s turns")),
            p->turns);
    if (!broken || ddz_is_bomb(p->move))
        return none;
    if (ddz_at_least(broken, 1) == ddz_at_least(p->cards, 1) && ddz_lowest(broken) >= DDZ_ACE &&
        ddz_lowest(broken) == ddz_highest(broken))
        return kb_ddz_about(broken, "splits_high",
                            KB_TR("split up, %s can fight for the lead more than once"));
    if (p->s->table && p->turns == p->turns_before)
        return kb_ddz_about(broken, "breaks_freely",
                            KB_TR("this breaks up %s, but adds no turn to your plan"));
    return none;
}

kb_reason kb_ddz_reason_to_play(const kb_decision *d, kb_move move) {
    // The most telling come first.
    static kb_reason (*const sources[])(const play *p) = {
        by_bombing,
        by_what_is_out,
        by_last_move,
        by_opponent_with_one,
        by_partner_nearly_out,
        by_blocking,
        by_shedding,
        by_regaining,
        by_odds,
        by_handicap,
        by_plan,
        by_opponent_nearly_out,
        by_what_it_costs_them,
        by_wilds,
        by_turns,
    };
    const ddz_state *s = ddz_of(d->state);
    play p = {d, s, move, .hand = s->hand[s->turn], .cards = ddz_cards_of(move)};
    p.left = p.hand - p.cards;
    p.turns_before = kb_ddz_turns_after(s, DDZ_PASS);
    p.turns = kb_ddz_turns_after(s, move);
    kb_reason reason = none;
    for (int i = 0; !reason.kind && i < KB_COUNT(sources); i++)
        reason = sources[i](&p);
    return reason;
}
