// Dou Dizhu's hand sorting, its `rules` player and its evaluation.
#include "games/doudizhu/heuristics/policy.h"
#include "games/doudizhu/parts.h"
#include "interface/playout.h"
#include "support/doudizhu.h"

// Opponents too far from going out to hurry anyone.
#define FAR "; hand1: ?15; hand3: ?15"

static kb_move choose(const kb_state *state) {
    return kb_doudizhu_heuristics.policies[0].choose(state, NULL);
}

static void expect_choice(const char *position, const char *moves, const char *expected) {
    kb_record record = ddz_record(position, moves);
    kb_text text = {0};
    kb_doudizhu_notation.write_move(&record.state, choose(&record.state), &(kb_style){0}, &text);
    if (strcmp(text.chars, expected) != 0)
        fail_msg("%s; %s\nplays %s, not %s", position, moves, text.chars, expected);
    kb_text_free(&text);
    kb_record_free(&record);
}

static void a_hand_is_sorted_for_the_fewest_turns(void **unused) {
    (void)unused;
    static const struct {
        const char *hand;
        unsigned bans;
        int turns;
    } cases[] = {
        {"3456756789", 0, 2}, {"3456777789", 0, 2}, {"33445566", 0, 1},  {"33344459", 0, 1},
        {"33344455", 0, 1},   {"3334445599", 0, 1}, {"333BR", 0, 2},     {"3334", 1, 2},
        {"33344", 1, 1},      {"33344", 3, 2},      {"34567888K", 0, 2}, {"JQKA2", 0, 5},
    };
    for (int i = 0; i < KB_COUNT(cases); i++)
        assert_int_equal(ddz_turns(ddz_cards(cases[i].hand), cases[i].bans), cases[i].turns);
}

// Whether some legal leads, each with the lowest card left, play the hand out in `turns`.
static bool plays_out(ddz_counts hand, unsigned bans, int turns) {
    if (!hand || !turns)
        return !hand;
    kb_move moves[KB_MAX_MOVES];
    for (int i = kb_ddz_moves(hand, DDZ_PASS, bans, moves) - 1; i >= 0; i--) {
        ddz_counts cards = ddz_cards_of(moves[i]);
        if (ddz_lowest(cards) == ddz_lowest(hand) && plays_out(hand - cards, bans, turns - 1))
            return true;
    }
    return false;
}

static void the_groups_are_legal_make_up_the_hand_and_are_fewest(void **unused) {
    (void)unused;
    enum { HANDS = 1000, NO_FOURS = 12, NO_KICKERS = 15 };
    int missed = 0;
    for (int seed = 0; seed < HANDS; seed++) {
        kb_record record = deal_record("doudizhu:bidding=off", seed);
        ddz_counts hand = ddz_of(&record.state)->hand[seed % DDZ_SEATS], sum = 0;
        unsigned bans = (unsigned)seed % 16;
        ddz_sorting sorting = kb_ddz_sort(hand, bans);
        kb_move groups[DDZ_MAX_HAND];
        assert_int_equal(kb_ddz_groups(&sorting, bans, groups), sorting.turns);
        for (int i = 0; i < sorting.turns; i++) {
            assert_int_equal(kb_ddz_move_of(ddz_cards_of(groups[i])), groups[i]);
            assert_false(ddz_banned(bans, ddz_kind_of(groups[i])));
            sum += ddz_cards_of(groups[i]);
        }
        assert_int_equal(sum, hand);
        // Only splitting a rank between a body and kickers can do better.
        bool fewer = plays_out(hand, bans | NO_FOURS, sorting.turns - 1);
        assert_false(fewer && bans == NO_KICKERS);
        missed += fewer && !ddz_bombs_over(hand, DDZ_PASS);
        kb_record_free(&record);
    }
    assert_in_range(missed, 0, HANDS / 50);
}

static void it_follows_with_the_smallest_whole_group_else_a_bomb(void **unused) {
    (void)unused;
    expect_choice(FAR "; hand2: 3456799JKK2", "4", "J");
    expect_choice(FAR "; hand2: 34556677TTQQ2", "44", "TT");
    expect_choice(FAR "; hand2: 346888TTQ2", "5557", "3888");
    expect_choice(FAR "; hand2: 8888TT", "QQ", "8888");
    expect_choice(FAR "; hand2: 3468888TQ", "KK", "pass");
    expect_choice("; hand1: ?7; hand3: ?15; hand2: 3468888TQ", "KK", "8888");
}

static void it_breaks_a_group_when_it_must(void **unused) {
    (void)unused;
    expect_choice(FAR "; hand2: 33556789T", "9", "T");
    expect_choice(FAR "; hand2: 33446789T", "9", "pass");
    expect_choice("; hand1: ?4; hand3: ?15; hand2: 33446789T", "9", "T");
}

static void after_a_partner_it_plays_only_small_cards(void **unused) {
    (void)unused;
    const char *position = "; hand1: ?15; hand2: ?15; hand3: 357779AAA2BR; turn: 2";
    expect_choice(position, "6", "9");
    expect_choice(position, "K", "pass");
    expect_choice(position, "4446", "3777");
    expect_choice(position, "8886", "pass");
    expect_choice("; hand1: ?15; hand2: ?2; hand3: 359K; turn: 2", "6", "pass");
    expect_choice("; hand1: ?15; hand2: ?15; hand3: R; turn: 2", "6", "R");
}

static void it_blocks_a_player_with_one_card(void **unused) {
    (void)unused;
    expect_choice("; hand1: ?; hand2: ?9; hand3: 357KK; turn: 2", "4", "K");
    expect_choice("; hand1: 357KA; hand2: ?; hand3: ?9; turn: 3", "4", "A");
    expect_choice("; hand1: 3599K; hand2: ?; hand3: ?9", "", "99");
    expect_choice("; hand1: 35K; hand2: ?; hand3: ?9", "", "K");
}

static void it_leads_low_unless_it_can_run_out(void **unused) {
    (void)unused;
    expect_choice("; hand1: 3456799JK2; hand2: ?15; hand3: ?15", "", "34567");
    expect_choice("; hand1: 3R; hand2: ?15; hand3: ?15", "", "R");
    expect_choice("; hand1: 333345; hand2: ?15; hand3: ?15", "", "333345");
    expect_choice("; hand1: ?9; hand2: 3355K; hand3: ?; turn: 2", "", "3");
}

static void it_bids_by_its_hand(void **unused) {
    (void)unused;
#define STRONG "; hand1: 34567TTTKKAA222BR; hand2: ?17; hand3: ?17"
#define WEAK "; hand1: 33445778899JJQQKA; hand2: ?17; hand3: ?17"
    expect_choice(STRONG, "", "bid 3");
    expect_choice(WEAK, "", "pass");
    expect_choice(":bidding=rob" STRONG, "", "call");
    expect_choice(":bidding=rob" STRONG, "call, rob, rob", "rob");
    expect_choice(":bidding=rob" WEAK, "call, rob, pass", "pass");
}

static void assert_legal(const kb_state *state, kb_move move) {
    kb_move moves[KB_MAX_MOVES];
    int found = 0;
    for (int i = kb_doudizhu_rules.moves(state, moves) - 1; i >= 0; i--)
        found += moves[i] == move;
    assert_int_equal(found, 1);
}

static void it_plays_legally_and_from_its_own_view(void **unused) {
    (void)unused;
    kb_rng rng = kb_rng_from(1);
    for (int seed = 0; seed < 3000; seed++) {
        kb_record record = deal_record(seed % 3 ? "doudizhu" : "doudizhu:bidding=rob", seed);
        kb_state state = record.state;
        ddz_state *s = (ddz_state *)&state;
        s->bans = (uint8_t)(seed % 2 ? seed / 2 % 16 : 0);
        while (s->turn != KB_NOBODY) {
            kb_state other = state;
            kb_doudizhu_hidden.redeal(&other, s->turn, &rng);
            kb_move move = choose(&state);
            assert_legal(&state, move);
            assert_int_equal(choose(&other), move);
            if (kb_rng_below(&rng, 4))
                ddz_apply(&state, move);
            else
                kb_doudizhu_rules.playout(&state, &rng, 1);
        }
        kb_record_free(&record);
    }
}

// As the playout does it, with each sorting kept up and not made afresh.
static void quick_moves_are_legal(void **unused) {
    (void)unused;
    for (int seed = 0; seed < 3000; seed++) {
        kb_record record = deal_record("doudizhu:bidding=off", seed);
        ddz_state *s = (ddz_state *)&record.state;
        s->bans = (uint8_t)(seed % 2 ? seed / 2 % 16 : 0);
        kb_state played_out = record.state;
        kb_doudizhu_heuristics.playout(&played_out, NULL, KB_TO_THE_END);
        ddz_sorting sortings[DDZ_SEATS];
        for (int seat = 0; seat < DDZ_SEATS; seat++)
            sortings[seat] = kb_ddz_sort(s->hand[seat], s->bans);
        while (s->turn != KB_NOBODY) {
            kb_move move = ddz_choose_play(s, &sortings[s->turn], true);
            assert_legal(&record.state, move);
            kb_ddz_sorting_remove(&sortings[s->turn], move, s->bans);
            ddz_play(s, move);
        }
        assert_memory_equal(&played_out, s, sizeof *s);
        kb_record_free(&record);
    }
}

static void the_evaluation_favours_the_better_side(void **unused) {
    (void)unused;
    kb_record record = ddz_record("; hand1: 34567222BR; hand2: 3468TQ; hand3: 4579JK", "");
    float scores[KB_MAX_SEATS];
    kb_doudizhu_heuristics.evaluate(&record.state, scores);
    assert_true(scores[0] > 0.9F && scores[0] < 1 && scores[1] == 1 - scores[0] &&
                scores[2] == scores[1]);
    ((ddz_state *)&record.state)->landlord = 1;
    kb_doudizhu_heuristics.evaluate(&record.state, scores);
    assert_true(scores[1] > 0 && scores[1] < 0.1F && scores[0] > 0.9F);
    kb_record_free(&record);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hand_is_sorted_for_the_fewest_turns),
        cmocka_unit_test(the_groups_are_legal_make_up_the_hand_and_are_fewest),
        cmocka_unit_test(it_follows_with_the_smallest_whole_group_else_a_bomb),
        cmocka_unit_test(it_breaks_a_group_when_it_must),
        cmocka_unit_test(after_a_partner_it_plays_only_small_cards),
        cmocka_unit_test(it_blocks_a_player_with_one_card),
        cmocka_unit_test(it_leads_low_unless_it_can_run_out),
        cmocka_unit_test(it_bids_by_its_hand),
        cmocka_unit_test(it_plays_legally_and_from_its_own_view),
        cmocka_unit_test(quick_moves_are_legal),
        cmocka_unit_test(the_evaluation_favours_the_better_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
