// Reasons for Dou Dizhu's moves of cards.
#include "games/doudizhu/coach/word_reasons.h"
#include "games/doudizhu/parts.h"

#define CHAIN 5 // the fewest cards in a solo chain

// The ranks of a hand that are in some solo chain.
static ddz_ranks chain_ranks(ddz_counts hand) {
    ddz_ranks ranks = 0;
    for (ddz_ranks starts = ddz_run_starts(ddz_at_least(hand, 1), CHAIN); starts;)
        ranks |= ddz_run(ddz_pop_lowest(&starts), CHAIN);
    return ranks;
}

// Whether a seat on the mover's side, or else on the other, has one card left.
static bool has_last_card(const ddz_state *s, bool partner) {
    for (int seat = ddz_next(s, s->turn); seat != s->turn; seat = ddz_next(s, seat))
        if (ddz_same_side(s, seat, s->turn) == partner && ddz_size(s->hand[seat]) == 1)
            return true;
    return false;
}

static bool is_solo(kb_move move) {
    return ddz_same_shape(move, DDZ_MOVE(DDZ_SOLO, 0, 1));
}

static bool partner_owns_table(const ddz_state *s) {
    return s->table && ddz_same_side(s, s->owner, s->turn);
}

static ddz_counts natural_cards(const ddz_state *s) {
    return s->hand[s->turn] - ddz_wilds(s, s->hand[s->turn]);
}

static int wilds_in(const ddz_state *s, kb_move move) {
    return ddz_size(ddz_wilds(s, ddz_cards_of(move)));
}

static kb_reason reason_for_pass(const ddz_state *s) {
    ddz_counts hand = s->hand[s->turn];
    if (partner_owns_table(s))
        return kb_reason_of("partner_leads", KB_TR("the move to beat is your partner's"));
    if (ddz_wilds(s, hand))
        return ddz_may_beat(s, natural_cards(s), s->table)
                   ? (kb_reason){0}
                   : kb_reason_of("saves_wild", KB_TR("any answer would spend a wild"));
    if (!ddz_higher_bodies(hand - ddz_bomb_cards(hand), s->table))
        return ddz_reason_about(ddz_bomb_cards(hand), "saves_bomb",
                                KB_TR("any answer would take cards from %s"));
    return (kb_reason){0};
}

// What the opponents may be able to do about a move.
typedef struct {
    bool follow, bomb;
} answers;

// Kickers are left out of the count, so that it also holds where any cards may be kickers.
static void add_answers(const ddz_state *s, ddz_counts cards, int size, kb_move move, answers *to) {
    bool wild = ddz_wilds(s, cards);
    ddz_ranks bodies = wild ? kb_ddz_wild_bodies(s, cards, move) : ddz_higher_bodies(cards, move);
    ddz_ranks bombs = wild ? kb_ddz_wild_bombs(s, cards, move) : ddz_bombs_over(cards, move);
    to->follow |= !ddz_is_bomb(move) && size >= ddz_shape_size(move) && bodies;
    to->bomb |= size >= 4 ? bombs != 0 : size >= 2 && ddz_has_rocket(cards);
}

static answers answers_to(const kb_decision *d, kb_move move) {
    const ddz_state *s = ddz_of(d->state);
    answers found = {0};
    for (int seat = 0; seat < s->seats; seat++) {
        bool open = d->exact || s->shown[seat];
        if (!ddz_same_side(s, seat, s->turn))
            add_answers(s, open ? s->hand[seat] : ddz_outstanding(s, s->turn),
                        ddz_size(s->hand[seat]), move, &found);
    }
    return found;
}

static kb_reason by_what_is_out(const kb_decision *d, kb_move move) {
    const ddz_state *s = ddz_of(d->state);
    ddz_counts out = ddz_outstanding(s, s->turn);
    answers theirs = answers_to(d, move), any = {0};
    if (theirs.follow || (theirs.bomb && ddz_is_bomb(move)))
        return (kb_reason){0};
    if (theirs.bomb)
        return kb_reason_of("needs_bomb", KB_TR("only a bomb can beat this"));
    if (move == DDZ_MOVE(DDZ_SOLO, DDZ_TWO, 1) && !((out | s->hand[s->turn]) & DDZ_JOKERS))
        return kb_reason_of("jokers_gone", KB_TR("they cannot beat this: both jokers are gone"));
    add_answers(s, out, KB_MAX_CARDS, move, &any);
    if (!any.follow && !any.bomb)
        return kb_reason_of("highest", KB_TR("they cannot beat this: nothing higher is still out"));
    return kb_reason_of("cannot_follow",
                        KB_TR("they cannot beat this with the cards they have left"));
}

// The low cards of a hand that fit no pair or chain.
static ddz_ranks strays_of(ddz_counts hand) {
    return ddz_exactly(hand - ddz_bomb_cards(hand), 1) & ~chain_ranks(hand) & ~ddz_above(DDZ_ACE);
}

// A peasant with a handicap need not shed his worst cards, so none of that is a reason for him.
static kb_reason by_handicap(const ddz_state *s, kb_move move) {
    ddz_counts left = s->hand[s->turn] - ddz_cards_of(move);
    kb_move leads[KB_MAX_MOVES];
    for (int i = ddz_legal_moves(s, left, DDZ_PASS, leads); i-- > 0;)
        if (ddz_is_out(s, s->turn, left - ddz_cards_of(leads[i])))
            return kb_reason_of("near_handicap",
                                KB_TR("one more move can take you down to your handicap"));
    ddz_ranks strays = ddz_wilds(s, left) ? 0 : strays_of(left);
    if (strays && ddz_size(strays) <= s->handicap)
        return ddz_reason_about(strays, "keeps_strays", KB_TR("your handicap lets you keep %s"));
    return (kb_reason){0};
}

static kb_reason by_wilds(const ddz_state *s, kb_move move) {
    ddz_counts stars = ddz_stars_of(move), left = s->hand[s->turn] - ddz_cards_of(move);
    if (stars && !ddz_is_bomb(move) && ddz_without(stars, left) == stars)
        return ddz_reason_about(stars, "wild_fills", KB_TR("wilds make up for what you lack: %s"));
    if (s->table && !wilds_in(s, move))
        return kb_reason_of("keeps_wilds", KB_TR("this beats it without spending a wild"));
    return (kb_reason){0};
}

static kb_reason by_shedding(const ddz_state *s, kb_move move) {
    ddz_counts hand = s->hand[s->turn], cards = ddz_cards_of(move);
    ddz_ranks strays = strays_of(hand) & ddz_at_least(cards, 1);
    if (strays)
        return ddz_reason_about(strays, "sheds_strays",
                                KB_TR("this sheds what fits no pair or chain: %s"));
    if (!s->table && ddz_count(cards, ddz_lowest(hand)) == ddz_count(hand, ddz_lowest(hand)))
        return kb_reason_of("sheds_lowest", KB_TR("this rids you of your lowest rank"));
    return (kb_reason){0};
}

static kb_reason by_own_hand(const ddz_state *s, kb_move move) {
    ddz_counts hand = s->hand[s->turn], left = hand - ddz_cards_of(move);
    bool handicap = ddz_handicap_of(s, s->turn);
    if (ddz_legal_move_of(s, left, DDZ_PASS))
        return ddz_reason_about(left, "one_move_left", KB_TR("this leaves you one move: %s"));
    kb_reason reason = handicap ? by_handicap(s, move) : (kb_reason){0};
    if (reason.kind)
        return reason;
    if (!s->table && !is_solo(move) && has_last_card(s, false))
        return kb_reason_of("no_solo", KB_TR("an opponent has one card left, so lead no solo"));
    if (!s->table && is_solo(move) && has_last_card(s, true))
        return kb_reason_of("feeds_partner", KB_TR("your partner has one card left"));
    if (ddz_wilds(s, hand))
        return by_wilds(s, move);
    return handicap ? reason : by_shedding(s, move);
}

static kb_reason reason_for(const kb_decision *d, kb_move move) {
    const ddz_state *s = ddz_of(d->state);
    if (ddz_before_play(s) || move == DDZ_SHOW)
        return kb_ddz_reason_for_word(s, move);
    if (!move)
        return reason_for_pass(s);
    kb_reason reason = by_what_is_out(d, move);
    return reason.kind ? reason : by_own_hand(s, move);
}

// The bombs of which a move uses cards, unless it is one.
static ddz_counts broken_bombs(ddz_counts hand, kb_move move) {
    return ddz_is_bomb(move) ? 0 : ddz_bomb_cards(hand) - ddz_bomb_cards(hand - ddz_cards_of(move));
}

static bool breaks_only_chain(ddz_counts hand, kb_move move) {
    ddz_ranks chain = chain_ranks(hand);
    return chain && chain == ddz_run(ddz_lowest(chain), kb_popcount(chain)) &&
           ddz_length_of(move) < CHAIN && !chain_ranks(hand - ddz_cards_of(move));
}

// Whether the peasant of a duel may follow the landlord's move, and would win by it.
static bool risks_handicap(const kb_decision *d, kb_move move) {
    const ddz_state *s = ddz_of(d->state);
    int next = ddz_next(s, s->turn);
    return move && ddz_handicap_of(s, next) && ddz_cards_to_go(s, next) <= ddz_shape_size(move) &&
           ddz_cards_of(move) != s->hand[s->turn] && answers_to(d, move).follow;
}

static kb_reason reason_against(const kb_decision *d, kb_move move, kb_move better) {
    const ddz_state *s = ddz_of(d->state);
    ddz_counts hand = s->hand[s->turn];
    if (ddz_before_play(s) || move == DDZ_SHOW || better == DDZ_SHOW)
        return kb_ddz_reason_against_word(s, move, better);
    if (better && risks_handicap(d, move) && !risks_handicap(d, better))
        return kb_reason_of("risks_handicap",
                            KB_TR("by beating this the peasant would reach his handicap"));
    if (broken_bombs(hand, move) && !broken_bombs(hand, better))
        return ddz_reason_about(broken_bombs(hand, move), "breaks_bomb",
                                KB_TR("this breaks up %s"));
    if (!ddz_wilds(s, hand) && breaks_only_chain(hand, move) && !breaks_only_chain(hand, better))
        return kb_reason_of("breaks_chain", KB_TR("this breaks your only chain"));
    if (!better && partner_owns_table(s))
        return kb_reason_of("beats_partner", KB_TR("this beats your own partner"));
    if (is_solo(move) && !s->table && !is_solo(better) && has_last_card(s, false))
        return kb_reason_of("feeds_opponent", KB_TR("an opponent has one card left"));
    if (ddz_is_bomb(move) && !ddz_is_bomb(better))
        return ddz_raises_stake(s, move)
                   ? kb_reason_of("spends_bomb", KB_TR("this spends a bomb and doubles the stake"))
                   : kb_reason_of("spends_capped_bomb", KB_TR("this spends a bomb"));
    if (wilds_in(s, move) > wilds_in(s, better))
        return kb_reason_of("spends_wild", KB_TR("this spends a wild that you could keep"));
    return (kb_reason){0};
}

static kb_counter_notes counter_notes(const kb_state *state) {
    const ddz_state *s = ddz_of(state);
    return (kb_counter_notes){.wilds = s->wild ? 1U << ddz_lowest(s->wild) : 0,
                              .aside = ddz_is_duel(s) ? kb_min(ddz_size(s->unseen), DDZ_ASIDE) : 0};
}

const kb_coach kb_doudizhu_coach = {
    .reason_for = reason_for, .reason_against = reason_against, .counter_notes = counter_notes};
