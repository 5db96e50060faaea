// Every reason is true of the real deal and of others that fit the view, and is the same in them
// all. A chance that it states is the share of those deals in which the thing is so.
#include "coach/counter_odds.h"
#include "coach/reason.h"
#include "games/nim/state.h"
#include "support/claims.h"
#include "support/variants.h"
#include <stdlib.h>

#define MOVES_TRIED 6
#define PROOF_NODES 300
#define WITH_CHANCES 12 // one position in so many gets the hands from which chances are counted
#define CHANCES_TRIED 8 // of each kind
#define DEALS 400       // against which a chance is held
#define TOLERANCE 0.12  // four standard errors of the difference, at most

static const char *const kinds[] = {"answered",
                                    "answered_picked",
                                    "arms_them",
                                    "beats_partner",
                                    "blocks",
                                    "breaks_bomb",
                                    "breaks_chain",
                                    "breaks_freely",
                                    "cannot_cover",
                                    "cannot_cover_all",
                                    "cannot_follow",
                                    "capped",
                                    "cheapest",
                                    "costs_them",
                                    "costs_trump",
                                    "doubles_stake",
                                    "draws_better",
                                    "draws_joker",
                                    "draws_top",
                                    "draws_trump",
                                    "draws_two_or_joker",
                                    "draws_worse",
                                    "feeds_opponent",
                                    "feeds_pair",
                                    "feeds_partner",
                                    "few_top_cards",
                                    "follow_up",
                                    "forces_trump",
                                    "gains_trump",
                                    "goes_out",
                                    "grows_handicap",
                                    "hard_to_beat",
                                    "harder_to_beat",
                                    "highest",
                                    "highest_solo",
                                    "holds_rank",
                                    "invites",
                                    "invites_picked",
                                    "jokers_gone",
                                    "keeps_bomb",
                                    "keeps_card",
                                    "keeps_groups",
                                    "keeps_guard",
                                    "keeps_out",
                                    "keeps_set",
                                    "keeps_strays",
                                    "keeps_top",
                                    "keeps_trumps",
                                    "lets_shed",
                                    "long_hand",
                                    "loses_next",
                                    "lowest",
                                    "lowest_last",
                                    "lowest_spare",
                                    "lowest_trump",
                                    "makes_set",
                                    "may_draw_trump",
                                    "may_let_shed",
                                    "misses_stake",
                                    "more_to_come",
                                    "near_handicap",

                                    "needs_bomb",
                                    "no_new_rank",
                                    "no_solo",
                                    "no_top_card",
                                    "odd_ones",
                                    "one_move_left",
                                    "only_cover",
                                    "only_draw",
                                    "only_move",
                                    "only_win",
                                    "partner_follows",
                                    "partner_leads",
                                    "partner_may_beat",
                                    "passes_on",
                                    "races",
                                    "raises_loss",
                                    "regains",
                                    "reveals_hand",
                                    "risks_handicap",
                                    "rob_doubles",
                                    "room_for_partner",
                                    "safe_rank",
                                    "safer_rank",
                                    "saves_bomb",
                                    "saves_high",
                                    "saves_high_spare",
                                    "saves_no_turn",
                                    "saves_taking",
                                    "saves_trump",
                                    "saves_trump_on_all",
                                    "saves_turn",
                                    "saves_wild",
                                    "saves_wild_or_bomb",
                                    "sheds_lowest",
                                    "sheds_many",
                                    "sheds_set",
                                    "sheds_strays",
                                    "short_hand",
                                    "shows",
                                    "shows_strength",
                                    "spare_in_suit",
                                    "spends_bomb",
                                    "spends_capped_bomb",
                                    "spends_trump",
                                    "spends_wild",
                                    "splits_high",
                                    "stops_run",
                                    "stops_win",
                                    "strong_and_short",
                                    "strong_hand",
                                    "strong_wilds",
                                    "takes_handicap",
                                    "takes_trump",
                                    "they_doubled",
                                    "too_many",
                                    "top_cards_out",
                                    "trump_either_way",
                                    "unbeatable",
                                    "unloads",
                                    "wild_fills",
                                    "wins_face_up",
                                    "wins_next",
                                    "wins_now",
                                    "zero_sum"};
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

static bool is_durak(const claim *c) {
    return strcmp(c->record->setup.game->name, "durak") == 0;
}

static bool holds(const claim *c) {
    return holds_anywhere(c) ||
           (c->record->setup.game->cards && (is_durak(c) ? holds_in_durak : holds_in_doudizhu)(c));
}

// The same claim, in another deal that fits the view.
static void move_to(claim *c, const kb_state *state) {
    c->state = state;
    c->after = *state;
    c->rules->apply(&c->after, c->move);
}

static void check_chance(claim c, const kb_view *view, int which) {
    kb_rng rng = kb_rng_from(2);
    int found = 0;
    for (int deal = 0; deal < DEALS; deal++) {
        kb_world world;
        kb_view_sample(view, &rng, &world);
        c.state = &world.state;
        found += is_durak(&c) ? happens_in_durak(&c, which) : happens_in_doudizhu(&c);
    }
    double chance = c.reason->chances[which], share = (double)found / DEALS;
    if (fabs(chance - share) > (chance == 0 || chance == 1 ? 0 : TOLERANCE))
        fail_msg("%s gives %.2f for what is so in %.2f", c.reason->kind, chance, share);
}

static kb_text text_of(const kb_reason *reason, const kb_game *game) {
    kb_text text = {0};
    kb_reason_write(reason, game, &(kb_style){0}, &text);
    return text;
}

static int count_blanks(const char *text) {
    int blanks = 0;
    for (; (text = strstr(text, "%s")); text++)
        blanks++;
    return blanks;
}

// `elsewhere` is the reason that was given in the view `shuffled`.
static void check_reason(claim c, const kb_view *shuffled, kb_reason reason, kb_reason elsewhere) {
    kb_text text = text_of(&reason, c.record->setup.game);
    kb_text other = text_of(&elsewhere, c.record->setup.game);
    assert_string_equal(kb_text_string(&text), kb_text_string(&other));
    c.reason = &reason;
    const kb_state *deals[] = {c.state, &shuffled->seen.state};
    for (int i = 0; reason.kind && i < KB_COUNT(deals); i++) {
        move_to(&c, deals[i]);
        if (!holds(&c))
            fail_msg("untrue of move %#llx: %s", (unsigned long long)c.move, kb_text_string(&text));
    }
    for (int i = 0; reason.kind && i < KB_COUNT(kinds); i++) {
        if (strcmp(kinds[i], reason.kind) != 0)
            continue;
        assert_int_equal(count_blanks(reason.text), (reason.count > 0) + (reason.second > 0) +
                                                        (reason.number > 0) + reason.chance_count);
        for (int which = 0; which < reason.chance_count && met[i] < CHANCES_TRIED; which++)
            check_chance(c, shuffled, which);
        met[i]++;
    }
    kb_text_free(&text);
    kb_text_free(&other);
}

static kb_hand_sample *hands_of(const kb_view *view) {
    kb_hand_sample *hands = kb_hands_new(view->seen.setup.game);
    kb_counter counter;
    kb_counter_of(view, NULL, &counter);
    kb_hands_complete(hands, view, &counter);
    return hands;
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
    bool chances = record->setup.game->cards && !kb_rng_below(rng, WITH_CHANCES);
    kb_hand_sample *hands = chances ? hands_of(&view) : NULL;
    kb_move_proof proof;
    assert_true(kb_prove_moves(&view, c.moves[0], &(kb_limits){.iterations = PROOF_NODES}, false,
                               &proof, &(kb_error){0}));
    for (int i = 0; i < kb_min(c.count, MOVES_TRIED); i++) {
        c.move = c.moves[c.count > MOVES_TRIED ? kb_rng_below(rng, c.count) : i];
        c.better = c.moves[kb_rng_below(rng, c.count)];
        if (c.count > MOVES_TRIED && i < 2) // a pass or `show` is listed last
            *(i ? &c.better : &c.move) = c.moves[c.count - 1];
        check_reason(c, &shuffled, kb_likely_reason_for(&view, &proof, hands, c.move),
                     kb_likely_reason_for(&shuffled, &proof, hands, c.move));
        if (c.better != c.move)
            check_reason(c, &shuffled, kb_reason_against(&view, &proof, c.move, c.better),
                         kb_reason_against(&shuffled, &proof, c.move, c.better));
    }
    free(hands);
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
    // So are a stake at its cap, `show` among a first lead's moves, and some tight spots.
    const char *const rare[] = {
        "game: doudizhu:double=on,cap=3; seed: 1; landlord: 1; bid: 3",
        "game: doudizhu:show=on; hand1: 3456789TJQKA3456789R; hand2: 44; hand3: 55",
        "game: doudizhu:show=on; hand1: 3456789TJQKA34222BR5; hand2: 66; hand3: 77",
        "game: doudizhu:wild=on,double=on; hand1: 335588TTQQAA22B9K; hand2: ?17; hand3: ?20; wild: "
        "9; landlord: 3",
        "game: doudizhu:cap=3; hand1: 33334; hand2: ?5; hand3: ?5; landlord: 1; bid: 3",
        "game: durak:transfer=on; trump: H; hand1: 6C 7C 8C; hand2: 9H 6D; table: 9S 9D; leader: "
        "1; turn: 2",
        "game: durak; trump: H; hand1: 6H 7H; hand2: ?3; deck: ?3 8H; turn: 1"};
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
