#include "games/doudizhu/rules/points.h"
#include "support/claims.h"

// The lowest rank with which the seat can beat the move, by a bomb or else by its own shape; -1 if
// there is none.
static int lowest_answer(const ddz_state *s, int seat, kb_move move, bool bomb) {
    kb_move moves[KB_MAX_MOVES];
    int lowest = -1;
    for (int i = ddz_legal_moves(s, s->hand[seat], move, moves); i-- > 0;)
        if (moves[i] && ddz_is_bomb(moves[i]) == bomb &&
            (lowest < 0 || ddz_rank_of(moves[i]) < lowest))
            lowest = ddz_rank_of(moves[i]);
    return lowest;
}

bool is_beaten_in_doudizhu(const kb_state *state, kb_move move, bool cheaply) {
    const ddz_state *s = ddz_of(state);
    for (int seat = 0; seat < s->seats; seat++)
        if (!ddz_same_side(s, seat, s->turn) &&
            (lowest_answer(s, seat, move, false) >= 0 ||
             (!cheaply && lowest_answer(s, seat, move, true) >= 0)))
            return true;
    return false;
}

// The opponents' answers to the move: how many there are that are bombs, or else that are not.
static int answers(const claim *c, bool bombs) {
    const ddz_state *s = ddz_of(c->state);
    kb_move moves[KB_MAX_MOVES];
    int count = 0;
    for (int seat = 0; seat < s->seats; seat++)
        for (int i = ddz_legal_moves(s, s->hand[seat], c->move, moves); i-- > 0;)
            count += !ddz_same_side(s, seat, c->seat) && moves[i] && ddz_is_bomb(moves[i]) == bombs;
    return count;
}

static bool has_one_card(const claim *c, bool partner) {
    const ddz_state *s = ddz_of(c->state);
    bool found = false;
    for (int seat = 0; seat < s->seats; seat++)
        found |= seat != c->seat && ddz_same_side(s, seat, c->seat) == partner &&
                 ddz_size(s->hand[seat]) == 1;
    return found;
}

// The ranks in the hand's leads of one kind that are at least so long.
static ddz_ranks ranks_in(ddz_counts hand, ddz_kind kind, int length) {
    kb_move moves[KB_MAX_MOVES];
    ddz_ranks ranks = 0;
    for (int i = kb_ddz_moves(hand, DDZ_PASS, 0, moves); i-- > 0;)
        if (ddz_kind_of(moves[i]) == kind && ddz_length_of(moves[i]) >= length)
            ranks |= ddz_body_ranks(moves[i]);
    return ranks;
}

static bool every_answer_uses(const claim *c, ddz_counts cards) {
    for (int i = 0; i < c->count; i++)
        if (c->moves[i] && ddz_without(cards, ddz_cards_of(c->moves[i])) == cards)
            return false;
    return true;
}

static ddz_state after_moves(const claim *c, kb_move first, int passes) {
    kb_state after = *c->state;
    c->rules->apply(&after, first);
    while (passes-- > 0 && ddz_in_bidding(ddz_of(&after)) && c->rules->turn(&after) != KB_NOBODY)
        c->rules->apply(&after, DDZ_PASS);
    return *ddz_of(&after);
}

// By how much the move multiplies what the mover plays for.
static double stake_factor(const claim *c, kb_move move) {
    ddz_state after = after_moves(c, move, 0);
    after.spring = false;
    return (double)ddz_points_at_stake(&after, c->seat) /
           ddz_points_at_stake(ddz_of(c->state), c->seat);
}

static bool has_opponent_doubled(const claim *c) {
    const ddz_state *s = ddz_of(c->state);
    int peasants = s->factor[0] * (s->landlord != 0) | s->factor[1] * (s->landlord != 1) |
                   s->factor[2] * (s->landlord != 2);
    return (c->seat == s->landlord ? peasants : s->factor[s->landlord]) > 1;
}

static bool holds_of_stakes(const claim *c) {
    const ddz_state *s = ddz_of(c->state), *after = ddz_of(&c->after);
    ddz_counts hand = s->hand[c->seat], named = named_cards(c, false);
    KIND("strong_wilds", ddz_holds(hand, named) && ddz_wilds(s, named));
    KIND("takes_handicap", !ddz_in_bidding(after) && ddz_handicap_of(after, c->seat) > 0);
    KIND("grows_handicap",
         after_moves(c, c->move, 1).handicap == after_moves(c, c->better, 1).handicap + 1);
    KIND("rob_doubles", after->stake == 2 * s->stake);
    KIND("capped", s->cap && stake_factor(c, DDZ_DOUBLE_MOVE) == 1);
    KIND("they_doubled", has_opponent_doubled(c));
    KIND("shows_strength", ddz_holds(hand, named) && stake_factor(c, c->move) > 1);
    KIND("reveals_hand", after->known[c->seat] == hand);
    KIND("raises_loss", stake_factor(c, c->move) > stake_factor(c, c->better));
    KIND("misses_stake", stake_factor(c, c->better) > 1 && !ddz_before_play(s) == !!c->move);
    KIND("spends_bomb", after->bombs == s->bombs + 1 && stake_factor(c, c->move) > 1);
    KIND("spends_capped_bomb", after->bombs == s->bombs + 1 && s->cap);
    return false;
}

// Whether a move of the hand against `table` leaves no more than the handicap; and all do, if
// `all`.
static bool reaches_handicap(const ddz_state *s, ddz_counts hand, kb_move table, bool all) {
    kb_move moves[KB_MAX_MOVES];
    for (int i = ddz_legal_moves(s, hand, table, moves); i-- > 0;)
        if (moves[i] && !(all && ddz_is_bomb(moves[i])) &&
            (ddz_size(hand - ddz_cards_of(moves[i])) <= s->handicap) != all)
            return !all;
    return all;
}

static bool holds_of_wilds_and_handicap(const claim *c) {
    const ddz_state *s = ddz_of(c->state);
    ddz_counts hand = s->hand[c->seat], named = named_cards(c, false);
    ddz_counts left = ddz_of(&c->after)->hand[c->seat], wilds = ddz_wilds(s, hand);
    KIND("saves_wild", wilds && every_answer_uses(c, wilds));
    KIND("wild_fills",
         named == ddz_stars_of(c->move) && !(ddz_at_least(named, 1) & ddz_at_least(left, 1)));
    KIND("spends_wild",
         ddz_wilds(s, left) < ddz_wilds(s, after_moves(c, c->better, 0).hand[c->seat]));
    KIND("near_handicap", c->seat != s->landlord && reaches_handicap(s, left, DDZ_PASS, false));
    KIND("keeps_strays", ddz_holds(left, named) && ddz_size(named) <= ddz_handicap_of(s, c->seat));
    KIND("risks_handicap",
         c->seat == s->landlord && reaches_handicap(s, s->hand[!c->seat], c->move, true));
    return false;
}

static bool holds_of_cards(const claim *c) {
    const ddz_state *s = ddz_of(c->state);
    ddz_counts hand = s->hand[c->seat], cards = ddz_cards_of(c->move),
               named = named_cards(c, false);
    ddz_counts others = s->hand[0] + s->hand[1] + s->hand[2] - hand;
    ddz_counts top = hand >> 4 * DDZ_TWO << 4 * DDZ_TWO;
    ddz_ranks bombs = ranks_in(hand, DDZ_BOMB, 1) | ranks_in(hand, DDZ_ROCKET, 1);
    ddz_ranks ranks = ddz_at_least(named, 1), chains = ranks_in(hand, DDZ_SOLO, 5);
    bool partners = s->table && c->seat != s->landlord && s->owner != s->landlord;
    KIND("strong_hand", ddz_holds(hand, named));
    KIND("no_top_card", !top && !bombs && !ddz_wilds(s, hand));
    KIND("few_top_cards", top == named && !bombs && !ddz_wilds(s, hand));
    KIND("partner_leads", partners);
    KIND("beats_partner", partners && cards);
    KIND("needs_bomb", !answers(c, false));
    KIND("jokers_gone", !answers(c, false) && !answers(c, true) && !((hand | others) & DDZ_JOKERS));
    KIND("highest", !ddz_may_beat(s, others, c->move));
    KIND("cannot_follow", !answers(c, false) && !answers(c, true));
    KIND("one_move_left", named == hand - cards && ddz_legal_move_of(s, named, DDZ_PASS));
    KIND("no_solo", has_one_card(c, false) && ddz_size(cards) > 1);
    KIND("feeds_partner", has_one_card(c, true) && ddz_rank_of(c->move) == ddz_lowest(hand));
    KIND("feeds_opponent", has_one_card(c, false) && ddz_size(cards) == 1);
    bool must_shed = !ddz_wilds(s, hand) && !ddz_handicap_of(s, c->seat);
    KIND("sheds_strays",
         must_shed && ddz_holds(cards, named) && !(ranks & (chains | ddz_at_least(hand, 2))));
    KIND("breaks_bomb", !(ranks & ~bombs) && !ddz_holds(hand - cards, named));
    KIND("breaks_chain", chains && !ranks_in(hand - cards, DDZ_SOLO, 5));
    return holds_of_stakes(c) || holds_of_wilds_and_handicap(c);
}

// By the plan, which has a test of its own.
static int turns_without(const claim *c, ddz_counts cards) {
    kb_state state = *c->state;
    kb_plan plan;
    ((ddz_state *)&state)->hand[c->seat] -= cards;
    c->record->setup.game->coach->plan(&state, c->seat, &plan);
    return plan.turns;
}

static bool is_ordinary(const claim *c, kb_move move) {
    const ddz_state *s = ddz_of(c->state);
    ddz_counts hand = s->hand[c->seat], cards = ddz_cards_of(move);
    ddz_ranks bombs = ddz_at_least(hand, 4) | (ddz_has_rocket(hand) ? DDZ_JOKERS : 0);
    return move && !ddz_wilds(s, cards) && !(ddz_at_least(cards, 1) & bombs);
}

// The lowest of the mover's answers that take no wild and nothing of a bomb, and that cut his turns
// if `spare`. DDZ_PASS if there is none.
static kb_move lowest_own(const claim *c, bool spare) {
    kb_move lowest = DDZ_PASS;
    for (const kb_move *move = c->moves; move < c->moves + c->count; move++)
        if (is_ordinary(c, *move) && (!lowest || ddz_rank_of(*move) < ddz_rank_of(lowest)) &&
            (!spare || turns_without(c, ddz_cards_of(*move)) < turns_without(c, 0)))
            lowest = *move;
    return lowest;
}

// Whether every answer is a whole bomb of these cards.
static bool all_are_bombs(const claim *c, ddz_counts cards) {
    for (const kb_move *move = c->moves; move < c->moves + c->count; move++)
        if (*move && (!ddz_is_bomb(*move) || !ddz_holds(cards, ddz_cards_of(*move))))
            return false;
    return true;
}

static bool holds_of_pass(const claim *c) {
    const ddz_state *s = ddz_of(c->state);
    ddz_counts named = named_cards(c, false), second = named_cards(c, true);
    ddz_counts hand = s->hand[c->seat];
    KIND("keeps_bomb", all_are_bombs(c, named));
    KIND("saves_bomb",
         !all_are_bombs(c, named) && every_answer_uses(c, named) && !lowest_own(c, false));
    KIND("saves_wild_or_bomb", ddz_wilds(s, hand) && !lowest_own(c, false));
    KIND("saves_high", named == ddz_cards_of(lowest_own(c, false)));
    KIND("saves_high_spare", named == ddz_cards_of(lowest_own(c, true)));
    KIND("keeps_groups", !lowest_own(c, true) && ddz_holds(hand, second) &&
                             !ddz_holds(hand - named, second) && !ddz_holds(named, second));
    KIND("saves_no_turn", turns_without(c, named) >= turns_without(c, 0));
    KIND("partner_may_beat", ddz_same_side(s, ddz_next(s, c->seat), c->seat));
    return false;
}

static bool holds_of_turns(const claim *c) {
    ddz_counts hand = ddz_of(c->state)->hand[c->seat], cards = ddz_cards_of(c->move);
    ddz_counts named = named_cards(c, false);
    int before = turns_without(c, 0), turns = turns_without(c, cards), number = c->reason->number;
    bool broken = ddz_holds(hand, named) && !ddz_holds(hand - cards, named);
    kb_move spare = lowest_own(c, true);
    KIND("strong_and_short", ddz_holds(hand, named) && number == turns);
    KIND("short_hand", number == turns);
    KIND("long_hand", number == turns);
    KIND("doubles_stake", number == turns && turns > 1 && stake_factor(c, c->move) > 1);
    KIND("saves_turn", number == turns && turns < before);
    KIND("sheds_lowest", number == turns && ddz_lowest(hand - cards) > ddz_lowest(hand));
    KIND("lowest_spare", turns < before && (!spare || !ddz_beats(c->move, spare)));
    KIND("breaks_freely", broken && turns <= before);
    KIND("splits_high", broken && ddz_lowest(named) >= DDZ_ACE);
    KIND("sheds_many", number == ddz_size(cards));
    return false;
}

// Whether the opponents' answers, bombs aside, are all of this rank or higher.
static bool answers_start_at(const claim *c, int rank) {
    const ddz_state *s = ddz_of(c->state);
    for (int seat = 0; seat < s->seats; seat++) {
        int lowest = ddz_same_side(s, seat, c->seat) ? -1 : lowest_answer(s, seat, c->move, false);
        if (lowest >= 0 && lowest < rank)
            return false;
    }
    return true;
}

static bool holds_of_tactics(const claim *c) {
    const ddz_state *s = ddz_of(c->state);
    ddz_counts hand = s->hand[c->seat], cards = ddz_cards_of(c->move),
               named = named_cards(c, false);
    ddz_counts left = hand - cards;
    int rank = ddz_rank_of(c->move), partner = DDZ_SEATS - s->landlord - c->seat;
    ddz_state keeping = *s;
    keeping.hand[c->seat] = named;
    KIND("hard_to_beat", cards);
    KIND("top_cards_out", ddz_holds(s->pack - hand, named) && ddz_lowest(named) >= DDZ_TWO);
    KIND("stops_run",
         !ddz_same_side(s, s->owner, c->seat) && c->reason->number == ddz_cards_to_go(s, s->owner));
    KIND("highest_solo", has_one_card(c, false) && cards == ddz_one(ddz_highest(hand)));
    KIND("lowest_last", has_one_card(c, false) && named == ddz_one(ddz_lowest(left)));
    KIND("feeds_pair",
         c->seat != s->landlord && ddz_size(s->hand[partner]) == 2 && ddz_size(cards) == 2);
    KIND("blocks", ddz_next(s, c->seat) == s->landlord && rank >= DDZ_TEN);
    KIND("regains",
         ddz_holds(left, named) && lowest_answer(&keeping, c->seat, c->move, false) >= 0);
    KIND("draws_joker", answers_start_at(c, DDZ_BLACK_JOKER));
    KIND("draws_two_or_joker", answers_start_at(c, DDZ_TWO) && ddz_size(cards) == 1);
    KIND("draws_top", answers_start_at(c, ddz_lowest(named)) && ddz_size(named) == ddz_size(cards));
    return false;
}

bool holds_in_doudizhu(const claim *c) {
    return holds_of_cards(c) || holds_of_tactics(c) || (!c->move && holds_of_pass(c)) ||
           holds_of_turns(c);
}

bool happens_in_doudizhu(const claim *c) {
    const ddz_state *s = ddz_of(c->state);
    KIND("partner_may_beat", lowest_answer(s, ddz_next(s, c->seat), s->table, false) >= 0);
    return is_beaten_in_doudizhu(c->state, c->move, false);
}
