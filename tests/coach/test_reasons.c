// Every reason is true of the real deal, and the same in any other deal that fits the view.
#include "coach/reason.h"
#include "games/doudizhu/rules/points.h"
#include "games/durak/rules/state.h"
#include "games/nim/state.h"
#include "support/variants.h"

#define MOVES_TRIED 6
#define PROOF_NODES 300

// What a reason is about. `state` is the true one.
typedef struct {
    const kb_record *record;
    const kb_rules *rules;
    const kb_state *state;
    kb_state after;
    int seat;
    kb_move move, better;
    const kb_reason *reason;
    kb_move moves[KB_MAX_MOVES];
    int count;
} claim;

// Returns `truth` if the claim is of that kind. A kind that no checker knows counts as untrue.
#define KIND(name, truth)                                                                          \
    do {                                                                                           \
        if (strcmp(c->reason->kind, name) == 0)                                                    \
            return truth;                                                                          \
    } while (0)

static const char *const kinds[] = {
    "wins_now",       "only_move",          "wins_next",     "stops_win",       "only_win",
    "only_draw",      "loses_next",         "zero_sum",      "odd_ones",        "unloads",
    "unbeatable",     "draws_trump",        "follow_up",     "lowest",          "keeps_out",
    "no_new_rank",    "only_cover",         "cheapest",      "cannot_cover",    "saves_trump",
    "passes_on",      "keeps_trumps",       "invites",       "invites_picked",  "spends_trump",
    "answered",       "answered_picked",    "keeps_card",    "strong_hand",     "no_top_card",
    "few_top_cards",  "partner_leads",      "saves_bomb",    "needs_bomb",      "jokers_gone",
    "highest",        "cannot_follow",      "one_move_left", "no_solo",         "feeds_partner",
    "sheds_strays",   "sheds_lowest",       "breaks_bomb",   "breaks_chain",    "beats_partner",
    "feeds_opponent", "spends_bomb",        "shows",         "partner_follows", "room_for_partner",
    "strong_wilds",   "takes_handicap",     "capped",        "they_doubled",    "shows_strength",
    "grows_handicap", "rob_doubles",        "reveals_hand",  "raises_loss",     "misses_stake",
    "saves_wild",     "near_handicap",      "keeps_strays",  "wild_fills",      "keeps_wilds",
    "risks_handicap", "spends_capped_bomb", "spends_wild"};
static int met[KB_COUNT(kinds)];

// Whether the seat can force a win within so many moves by anyone.
static bool wins_within(const kb_rules *rules, kb_state state, int seat, int plies) {
    int turn = rules->turn(&state);
    if (turn == KB_NOBODY) {
        kb_result result;
        rules->result(&state, &result);
        return result.score[seat] == 1;
    }
    kb_move moves[KB_MAX_MOVES];
    for (int i = plies ? rules->moves(&state, moves) : 0; i-- > 0;) {
        kb_state after = state;
        rules->apply(&after, moves[i]);
        if (wins_within(rules, after, seat, plies - 1) == (turn == seat))
            return turn == seat;
    }
    return plies && turn != seat;
}

static bool is_punished(const claim *c, kb_move move) {
    kb_state after = *c->state;
    int next = c->rules->apply(&after, move);
    return next != KB_NOBODY && !(kb_side(c->rules, &after, c->seat) >> next & 1) &&
           wins_within(c->rules, after, next, 1);
}

static bool alone_is_safe(const claim *c) {
    for (int i = 0; i < c->count; i++)
        if (is_punished(c, c->moves[i]) == (c->moves[i] == c->move))
            return false;
    return true;
}

static bool alone_is_worth(const claim *c, kb_value value) {
    kb_solver *solver = kb_solver_open(&c->record->setup, 1 << 20, &(kb_error){0});
    kb_value values[KB_MAX_MOVES];
    kb_solver_begin(solver, &(kb_limits){0});
    kb_solve_moves(solver, c->state, c->moves, c->count, false, values);
    kb_solver_close(solver);
    for (int i = 0; i < c->count; i++)
        if (c->moves[i] == c->move ? values[i] != value : values[i] >= value)
            return false;
    return true;
}

static int sum_of_heaps(const kb_state *state, int cap) {
    int sum = 0;
    for (int heap = 0; heap < NIM_MAX_HEAPS; heap++)
        sum ^= nim_of(state)->heaps[heap] > cap ? 1 << (8 + heap) : nim_of(state)->heaps[heap];
    return sum;
}

static bool holds_anywhere(const claim *c) {
    KIND("wins_now", wins_within(c->rules, c->after, c->seat, 0));
    KIND("only_move", c->count == 1);
    KIND("wins_next", wins_within(c->rules, c->after, c->seat, 2));
    KIND("stops_win", alone_is_safe(c));
    KIND("only_win", alone_is_worth(c, KB_WIN));
    KIND("only_draw", alone_is_worth(c, KB_DRAW));
    KIND("loses_next", is_punished(c, c->move) && !is_punished(c, c->better));
    KIND("zero_sum", sum_of_heaps(&c->after, NIM_MAX_OBJECTS) == 0);
    KIND("odd_ones", sum_of_heaps(&c->after, 1) == 1);
    return false;
}

// The cards that legal moves of a kind play; of covers, only those on `targets`.
static uint64_t played_by(const claim *c, const kb_state *state, durak_kind kind,
                          uint64_t targets) {
    kb_move moves[KB_MAX_MOVES];
    uint64_t cards = 0;
    for (int i = c->rules->moves(state, moves); i-- > 0;)
        if (durak_move_kind(moves[i]) == kind &&
            (kind != DURAK_COVER || targets >> durak_move_target(moves[i]) & 1))
            cards |= durak_move_cards(moves[i]);
    return cards;
}

// Whether the cards have been on the table in this record and are now in other hands.
static bool were_picked_up(const claim *c, uint64_t cards) {
    const durak_state *s = durak_of(c->state);
    uint64_t played = 0, held = 0;
    for (int i = 0; i < c->record->count; i++)
        played |= durak_move_cards(c->record->moves[i]);
    for (int seat = 0; seat < s->seats; seat++)
        held |= seat == c->seat ? 0 : s->hand[seat];
    return !(cards & ~(played & held));
}

static uint64_t named_in_durak(const claim *c) {
    uint64_t named = 0;
    for (int i = 0; i < c->reason->count; i++)
        named |= kb_bit(c->reason->faces[i]);
    return named;
}

// Whether the mover's partners hold the cards, and have not said `done`.
static bool partners_hold(const claim *c, uint64_t cards) {
    const durak_state *s = durak_of(c->state);
    for (int seat = 0; s->teams && seat < s->seats; seat++)
        if (seat != c->seat && seat % 2 == c->seat % 2 && !((s->done | s->barred) >> seat & 1))
            cards &= ~s->hand[seat];
    return !cards;
}

static bool holds_of_attack(const claim *c) {
    const durak_state *s = durak_of(c->state);
    uint64_t named = named_in_durak(c), cards = durak_move_cards(c->move);
    uint64_t hand = s->hand[c->seat], trumps = durak_trumps(s);
    uint64_t covers = s->taking ? 0 : played_by(c, &c->after, DURAK_COVER, cards);
    KIND("partner_follows", partners_hold(c, named) && !(named & ~durak_same_ranks(cards)) &&
                                s->room > kb_popcount(cards));
    KIND("room_for_partner",
         partners_hold(c, named) && !(named & ~durak_same_ranks(s->table)) && !cards);
    KIND("unloads", s->taking && cards);
    KIND("unbeatable", !covers);
    KIND("draws_trump", !(covers & ~trumps));
    KIND("follow_up", !(named & ~(hand & ~cards & durak_same_ranks(cards))));
    KIND("lowest", durak_rank(kb_lowest(hand & ~trumps)) == durak_rank(kb_lowest(cards)));
    KIND("keeps_trumps", !(played_by(c, c->state, DURAK_ATTACK, 0) & ~trumps));
    KIND("answered", !(named & ~(covers & ~trumps)));
    KIND("answered_picked", !(named & ~(covers & ~trumps)) && were_picked_up(c, named));
    KIND("keeps_card", s->taking && named & played_by(c, c->state, DURAK_ATTACK, 0));
    KIND("spends_trump", cards & trumps);
    return false;
}

static bool holds_of_defence(const claim *c) {
    const durak_state *s = durak_of(c->state);
    uint64_t named = named_in_durak(c), cards = durak_move_cards(c->move), others = 0;
    uint64_t covers = played_by(c, c->state, DURAK_COVER, named), trumps = durak_trumps(s);
    uint64_t fresh = durak_same_ranks(cards) & ~durak_same_ranks(s->table);
    for (int seat = 0; seat < s->seats; seat++)
        others |= seat == c->seat ? 0 : s->hand[seat];
    KIND("keeps_out", were_picked_up(c, named) && !(named & durak_same_ranks(s->table | cards)));
    KIND("no_new_rank", !fresh);
    KIND("only_cover", covers == cards);
    KIND("cheapest", cards == kb_bit(kb_lowest(covers & ~trumps ? covers & ~trumps : covers)));
    KIND("cannot_cover", !covers && !(named & ~s->open));
    KIND("saves_trump", covers && !(covers & ~trumps));
    KIND("shows", durak_of(&c->after)->leader == c->seat &&
                      durak_of(&c->after)->hand[c->seat] == durak_of(c->state)->hand[c->seat]);
    KIND("passes_on", durak_of(&c->after)->defender != c->seat && !(cards & trumps));
    KIND("invites", s->room && !(named & ~(fresh & others)));
    KIND("invites_picked", s->room && !(named & ~fresh) && were_picked_up(c, named));
    KIND("spends_trump", cards & trumps);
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

static ddz_counts named_in_doudizhu(const claim *c) {
    ddz_counts named = 0;
    for (int i = 0; i < c->reason->count; i++)
        named += ddz_one(c->reason->faces[i]);
    return named;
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
    ddz_counts hand = s->hand[c->seat], named = named_in_doudizhu(c);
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
    ddz_counts hand = s->hand[c->seat], named = named_in_doudizhu(c);
    ddz_counts left = ddz_of(&c->after)->hand[c->seat], wilds = ddz_wilds(s, hand);
    KIND("saves_wild", wilds && every_answer_uses(c, wilds));
    KIND("wild_fills",
         named == ddz_stars_of(c->move) && !(ddz_at_least(named, 1) & ddz_at_least(left, 1)));
    KIND("keeps_wilds", wilds && s->table && ddz_holds(left, wilds));
    KIND("spends_wild",
         ddz_wilds(s, left) < ddz_wilds(s, after_moves(c, c->better, 0).hand[c->seat]));
    KIND("near_handicap", c->seat != s->landlord && reaches_handicap(s, left, DDZ_PASS, false));
    KIND("keeps_strays", ddz_holds(left, named) && ddz_size(named) <= ddz_handicap_of(s, c->seat));
    KIND("risks_handicap",
         c->seat == s->landlord && reaches_handicap(s, s->hand[!c->seat], c->move, true));
    return false;
}

static bool holds_in_doudizhu(const claim *c) {
    const ddz_state *s = ddz_of(c->state);
    ddz_counts hand = s->hand[c->seat], cards = ddz_cards_of(c->move), named = named_in_doudizhu(c);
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
    KIND("saves_bomb", ranks == bombs && every_answer_uses(c, named));
    KIND("needs_bomb", !answers(c, false));
    KIND("jokers_gone", !answers(c, false) && !answers(c, true) && !((hand | others) & DDZ_JOKERS));
    KIND("highest", !ddz_may_beat(s, others, c->move));
    KIND("cannot_follow", !answers(c, false) && !answers(c, true));
    KIND("one_move_left", named == hand - cards && ddz_legal_move_of(s, named, DDZ_PASS));
    KIND("no_solo", has_one_card(c, false) && ddz_size(cards) > 1);
    KIND("feeds_partner", has_one_card(c, true));
    KIND("feeds_opponent", has_one_card(c, false) && ddz_size(cards) == 1);
    bool must_shed = !ddz_wilds(s, hand) && !ddz_handicap_of(s, c->seat);
    KIND("sheds_strays",
         must_shed && ddz_holds(cards, named) && !(ranks & (chains | ddz_at_least(hand, 2))));
    KIND("sheds_lowest", must_shed && ddz_lowest(hand - cards) > ddz_lowest(hand));
    KIND("breaks_bomb", !(ranks & ~bombs) && !ddz_holds(hand - cards, named));
    KIND("breaks_chain", chains && !ranks_in(hand - cards, DDZ_SOLO, 5));
    return holds_of_stakes(c) || holds_of_wilds_and_handicap(c);
}

static bool holds(const claim *c) {
    const char *game = c->record->setup.game->name;
    if (holds_anywhere(c))
        return true;
    if (strcmp(game, "durak") == 0)
        return durak_of(c->state)->defender == c->seat ? holds_of_defence(c) : holds_of_attack(c);
    return strcmp(game, "doudizhu") == 0 && holds_in_doudizhu(c);
}

static kb_text text_of(const kb_reason *reason, const kb_game *game) {
    kb_text text = {0};
    kb_reason_write(reason, game, &(kb_style){0}, &text);
    return text;
}

static void check_reason(claim *c, kb_reason reason, kb_reason elsewhere) {
    kb_text text = text_of(&reason, c->record->setup.game);
    kb_text other = text_of(&elsewhere, c->record->setup.game);
    assert_string_equal(kb_text_string(&text), kb_text_string(&other));
    c->reason = &reason;
    if (reason.kind) {
        if (!holds(c))
            fail_msg("untrue of move %#llx: %s", (unsigned long long)c->move,
                     kb_text_string(&text));
        assert_int_equal(strstr(reason.text, "%s") != NULL, reason.count > 0);
        for (int i = 0; i < KB_COUNT(kinds); i++)
            met[i] += strcmp(kinds[i], reason.kind) == 0;
    }
    c->reason = NULL;
    kb_text_free(&text);
    kb_text_free(&other);
}

static void check_position(const kb_record *record, kb_rng *rng) {
    claim c = {.record = record, .rules = record->setup.game->rules, .state = &record->state};
    c.seat = kb_record_turn(record);
    if (c.seat == KB_NOBODY)
        return;
    c.count = c.rules->moves(c.state, c.moves);
    // A view is the same whatever is hidden, so the one world that it carries is shuffled too.
    kb_view view = view_of(record, c.seat), shuffled = view;
    kb_world world;
    kb_view_sample(&view, rng, &world);
    shuffled.seen.state = world.state;
    kb_move_proof proof;
    assert_true(kb_prove_moves(&view, c.moves[0], &(kb_limits){.iterations = PROOF_NODES}, false,
                               &proof, &(kb_error){0}));
    for (int i = 0; i < kb_min(c.count, MOVES_TRIED); i++) {
        c.move = c.moves[c.count > MOVES_TRIED ? kb_rng_below(rng, c.count) : i];
        c.better = c.moves[kb_rng_below(rng, c.count)];
        if (c.count > MOVES_TRIED && i < 2) // a pass or `show` is listed last
            *(i ? &c.better : &c.move) = c.moves[c.count - 1];
        c.after = *c.state;
        c.rules->apply(&c.after, c.move);
        check_reason(&c, kb_reason_for(&view, &proof, c.move),
                     kb_reason_for(&shuffled, &proof, c.move));
        if (c.better != c.move)
            check_reason(&c, kb_reason_against(&view, &proof, c.move, c.better),
                         kb_reason_against(&shuffled, &proof, c.move, c.better));
    }
    kb_view_free(&view);
}

static void each_kind_is_true_and_needs_no_hidden_card(void **state) {
    (void)state;
    check_positions(16, 3, check_position);
    // A lone drawing move with no threat to stop is too rare to be left to those games.
    kb_rng rng = kb_rng_from(1);
    for (int game = 0; game < 200; game++) {
        kb_record opening = deal_record("tictactoe", 0);
        play_randomly(&opening, &rng, 3 + game % 2);
        check_position(&opening, &rng);
        kb_record_free(&opening);
    }
    // So are a stake at its cap, and `show` among a first lead's moves.
    const char *const rare[] = {
        "game: doudizhu:double=on,cap=3; seed: 1; landlord: 1; bid: 3",
        "game: doudizhu:show=on; hand1: 3456789TJQKA3456789R; hand2: 44; hand3: 55",
        "game: doudizhu:show=on; hand1: 3456789TJQKA34222BR5; hand2: 66; hand3: 77"};
    for (int i = 0; i < KB_COUNT(rare); i++) {
        kb_record record = read_record(rare[i]);
        check_position(&record, &rng);
        kb_record_free(&record);
    }
    for (int i = 0; i < KB_COUNT(kinds); i++)
        if (!met[i])
            fail_msg("no position gave the reason %s", kinds[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(each_kind_is_true_and_needs_no_hidden_card, report_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
