// Dou Dizhu's rules, a sentence at a time, and what each seat may know.
#include "games/doudizhu/parts.h"
#include "games/doudizhu/rules/state.h"
#include "support/doudizhu.h"
#include <stdio.h>

#define SEEDED "; seed: 1"
#define ROB ":bidding=rob; seed: 1"
// The whole pack, so that a spring counts.
#define FULL "; hand1: 3456789TJQKA2222BR34; hand2: 3344555666777888T; hand3: 999TTJJJQQQKKKAAA"

static void bids_rise_until_three_or_two_passes(void **unused) {
    (void)unused;
    ddz_expect(SEEDED, "", "1: bid 1, bid 2, bid 3, pass");
    ddz_expect(SEEDED, "bid 1", "2: bid 2, bid 3, pass");
    ddz_expect(SEEDED, "pass, pass", "3: bid 1, bid 2, bid 3, pass");
    ddz_expect(SEEDED, "pass, pass, bid 2", "1: bid 3, pass");
    ddz_expect(SEEDED, "bid 1, pass, bid 2, pass", "2: bid 3, pass");
    ddz_expect(SEEDED "; turn: 3", "pass", "1: bid 1, bid 2, bid 3, pass");
    ddz_expect(SEEDED, "pass, pass, pass", "scores 0 0 0, points 0 0 0");
    ddz_expect(ROB, "pass, pass, pass", "scores 0 0 0, points 0 0 0");
    ddz_refused(SEEDED, "bid 2, bid 2", "above 2");
    ddz_refused(SEEDED, "bid 4", "bid 1, 2 or 3");
    ddz_refused(SEEDED, "call", "bid 1, 2 or 3");
    ddz_refused(SEEDED, "33", "the bidding comes first");
    ddz_refused(SEEDED, "bid 3, bid 3", "the bidding is over");
}

static void each_calls_or_robs_once_and_the_caller_twice(void **unused) {
    (void)unused;
    ddz_expect(ROB, "pass", "2: call, pass");
    ddz_expect(ROB, "call", "2: rob, pass");
    ddz_expect(ROB, "call, pass, rob", "1: rob, pass");
    ddz_expect(ROB, "pass, call, rob", "2: rob, pass");
    ddz_refused(ROB, "rob", "nobody has called");
    ddz_refused(ROB, "bid 1", "nobody has called");
    ddz_refused(ROB, "call, call", "called already");
}

static void the_winner_of_the_bidding_takes_the_kitty_and_leads(void **unused) {
    (void)unused;
    static const struct {
        const char *position, *moves;
        int landlord, stake;
    } cases[] = {
        {SEEDED, "bid 3", 1, 3},
        {SEEDED, "bid 1, pass, pass", 1, 1},
        {SEEDED, "bid 1, bid 2, pass, pass", 2, 2},
        {SEEDED, "pass, pass, bid 1, pass, pass", 3, 1},
        {SEEDED, "pass, bid 1, pass, bid 3", 1, 3},
        {ROB, "call, pass, pass", 1, 1},
        {ROB, "pass, call, pass", 2, 1},
        {ROB, "pass, pass, call", 3, 1},
        {ROB, "call, rob, pass, pass", 2, 2},
        {ROB, "call, rob, rob, pass", 3, 4},
        {ROB, "call, rob, rob, rob", 1, 8},
        {ROB, "pass, call, rob, rob", 2, 4},
        {":bidding=off; seed: 1", "", 1, 1},
        {":bidding=off; seed: 1; landlord: 3", "", 3, 1},
        {SEEDED "; landlord: 2; bid: 3", "", 2, 3},
    };
    ddz_state dealt = ddz_after(SEEDED, "");
    assert_int_equal(ddz_size(dealt.kitty), DDZ_KITTY);
    for (int i = 0; i < KB_COUNT(cases); i++) {
        ddz_state s = ddz_after(cases[i].position, cases[i].moves);
        assert_int_equal(s.landlord + 1, cases[i].landlord);
        assert_int_equal(s.turn, s.landlord);
        assert_int_equal(s.stake, cases[i].stake);
        for (int seat = 0; seat < DDZ_SEATS; seat++) {
            ddz_counts taken = seat == s.landlord ? dealt.kitty : 0;
            assert_int_equal(ddz_size(dealt.hand[seat]), DDZ_DEALT);
            assert_int_equal(s.hand[seat], dealt.hand[seat] + taken);
            assert_int_equal(s.known[seat], taken);
        }
    }
}

static void a_trick_goes_round_until_all_others_pass(void **unused) {
    (void)unused;
    const char *position = "; hand1: 358; hand2: 46; hand3: 79";
    ddz_expect(position, "", "1: 3, 5, 8");
    ddz_expect(position, "5", "2: 6, pass");
    ddz_expect(position, "3, pass, pass", "1: 5, 8");
    ddz_expect(position, "3, pass, 7, pass", "2: pass");
    ddz_expect(position, "3, pass, pass, 5, 6, pass, pass", "2: 4");
    ddz_expect(":players=2; hand1: 35; hand2: 4", "3, pass", "1: 5");
    ddz_refused(position, "pass", "the leader may not pass");
    ddz_refused(position, "3, pass, pass, pass", "the leader may not pass");
    ddz_refused(position, "33", "you do not hold 33");
    ddz_refused(position, "35", "35 is not a combination");
    ddz_refused(position, "5, 4", "4 does not beat 5");
}

static void only_a_higher_body_of_the_same_shape_or_a_bomb_beats(void **unused) {
    (void)unused;
    ddz_expect(":players=2; hand1: 3A; hand2: A2BR", "A", "2: 2, B, R, BR, pass");
    ddz_expect(":players=2; hand1: 345679; hand2: 456789", "34567", "2: 45678, 56789, pass");
    ddz_expect(":players=2; hand1: 444R5; hand2: 3555", "444R", "2: 3555, pass");
    ddz_expect(":players=2; hand1: 34446; hand2: 333R", "3444", "2: pass");
    ddz_expect(":players=2; hand1: 44455K; hand2: 3666", "44455", "2: pass");
    ddz_expect(":players=2; hand1: 34AAAA5; hand2: 6666", "34AAAA", "2: 6666, pass");
    ddz_expect(":players=2; hand1: 55556; hand2: 44447777BR", "5555", "2: 7777, BR, pass");
    ddz_expect(":players=2; hand1: 3BR; hand2: 2222", "BR", "2: pass");
    ddz_refused(":players=2; hand1: 345679; hand2: 456789", "34567, 456789",
                "(solo chain): match its kind");
    ddz_refused(":players=2; hand1: 33334; hand2: 567777", "3333, 567777", "does not beat 3333");
}

static void the_first_empty_hand_wins_the_stake_for_its_side(void **unused) {
    (void)unused;
    ddz_expect("; hand1: 3; hand2: 4; hand3: 5", "3", "scores 1 0 0, points 2 -1 -1");
    ddz_expect("; hand1: 36; hand2: 4; hand3: 5; bid: 3", "3, 4", "scores 0 1 1, points -6 3 3");
    ddz_expect("; hand1: 4; hand2: 36; hand3: 57; landlord: 2", "3, pass, 4",
               "scores 1 0 1, points 1 -2 1");
    ddz_expect(":players=2; hand1: 35; hand2: 4", "3, 4", "scores 0 1, points -1 1");
    ddz_refused("; hand1: 3; hand2: 4; hand3: 5", "3, 4", "the game is over");
}

static void bombs_and_rockets_double_but_fours_do_not(void **unused) {
    (void)unused;
    ddz_expect("; hand1: 33335; hand2: 44446; hand3: BR; bid: 2", "3333, 4444, BR",
               "scores 0 1 1, points -32 16 16");
    ddz_expect("; hand1: 333345; hand2: 6; hand3: 7", "333345", "scores 1 0 0, points 2 -1 -1");
    ddz_expect("; hand1: 3; hand2: 6; hand3: 7; played2: 9999, BR, KKKK45", "3",
               "scores 1 0 0, points 8 -4 -4");
}

static void a_spring_doubles_only_a_whole_game(void **unused) {
    (void)unused;
    const char *sweep = "3456789TJQKA, pass, pass, BR, pass, pass, 342222";
    ddz_expect(FULL, sweep, "scores 1 0 0, points 8 -4 -4");
    ddz_expect(":spring=off" FULL, sweep, "scores 1 0 0, points 4 -2 -2");
    ddz_expect(
        FULL,
        "3, T, pass, A, pass, pass, 3456789TJQK, pass, pass, 2222, pass, pass, BR, pass, pass, 4",
        "scores 1 0 0, points 8 -4 -4");
    ddz_expect(FULL, "3, T, pass, pass, 33, pass, pass, 44, pass, pass, 555666777888",
               "scores 0 1 1, points -4 2 2");
    ddz_expect(
        FULL,
        "3, T, pass, pass, 33, pass, 22, pass, pass, 4, pass, 9, pass, pass, 99, pass, pass, "
        "TT, pass, pass, JJJQQQKKKAAA",
        "scores 0 1 1, points -2 1 1");
    const char *peasants = "; hand2: 3344555666777888T; hand3: 999TTJJJQQQKKKAAA; hand1: 342222";
    char position[200];
    snprintf(position, sizeof position, "%s; played1: 3456789TJQKA, BR", peasants);
    ddz_expect(position, "342222", "scores 1 0 0, points 8 -4 -4");
    ddz_expect(peasants, "342222", "scores 1 0 0, points 2 -1 -1");
}

static void a_banned_kind_is_neither_listed_nor_accepted(void **unused) {
    (void)unused;
    ddz_expect(":players=2; hand1: 33344; hand2: 5", "", "1: 3, 4, 33, 44, 333, 3334, 33344");
    ddz_expect(":players=2,ban=trio-solo; hand1: 33344; hand2: 5", "",
               "1: 3, 4, 33, 44, 333, 33344");
    ddz_expect(":players=2,ban=trio-solo+trio-pair; hand1: 33344; hand2: 5", "",
               "1: 3, 4, 33, 44, 333");
    ddz_refused(":players=2,ban=trio-solo; hand1: 33344456; hand2: 5", "33344456", "banned");
    ddz_refused(":players=2,ban=trio-pair; hand1: 3334445566; hand2: 5", "3334445566", "banned");
    ddz_refused(":players=2,ban=four-solos; hand1: 333345; hand2: 5", "333345", "banned");
    ddz_refused(":players=2,ban=four-pairs; hand1: 33334455; hand2: 5", "33334455", "banned");
    ddz_expect(":players=2,ban=four-solos; hand1: 33334455; hand2: 5", "33334455",
               "scores 1 0, points 1 -1");
}

static void any_kickers_are_accepted_and_listed_last(void **unused) {
    (void)unused;
    ddz_refused(":players=2; hand1: 37777BR; hand2: 4", "7777BR", "kickers=any");
    ddz_expect(":players=2,kickers=any; hand1: 37777BR; hand2: 458888", "7777BR",
               "2: 458888, 8888, pass");
    ddz_expect(":players=2,kickers=any; hand1: 333344445; hand2: 666777JQ", "33334444",
               "2: 666777JQ, pass");
    const char *position = ":players=2,kickers=any; hand1: 333344556; hand2: 77778888";
    ddz_expect(position, "33334455", "2: 7777, 8888, pass, 77778888");
    ddz_expect(position, "33334455, 77778888", "scores 0 1, points -1 1");
}

static void a_game_for_two_is_an_open_puzzle(void **unused) {
    (void)unused;
    assert_true(ddz_after(":players=2; hand1: 3; hand2: 4", "").open);
    ddz_refused(":players=2; seed: 1", "", "typed hands");
    ddz_refused(":players=2; hand1: 3; hand2: ?", "", "nothing is hidden");
    ddz_refused(":players=2; hand1: 3; hand2: 4; hand3: 5", "", "2 players");
}

static void a_played_card_uses_up_a_known_one_first(void **unused) {
    (void)unused;
    ddz_state s = ddz_after("; hand1: 334KK; hand2: 5; hand3: 6; kitty: 34K", "3, pass, pass, KK");
    assert_int_equal(s.known[0], ddz_cards("4"));
    assert_int_equal(s.kitty, ddz_cards("34K"));
}

static ddz_counts all_cards(const ddz_state *s) {
    ddz_counts cards = s->discard + s->unseen + (ddz_in_bidding(s) ? s->kitty : 0);
    for (int seat = 0; seat < DDZ_SEATS; seat++)
        cards += s->hand[seat] + s->played[seat];
    return cards;
}

static void dealing_again_keeps_the_pack_and_all_that_the_seat_sees(void **unused) {
    (void)unused;
    kb_rng rng = kb_rng_from(1);
    for (int seed = 0; seed < 300; seed++) {
        kb_record record = seed % 3
                               ? deal_record("doudizhu", seed)
                               : read_record("game: doudizhu; hand1: 3?5; hand2: KK?2; hand3: ?9");
        kb_state state = record.state;
        kb_doudizhu_rules.playout(&state, &rng, seed % 20);
        const ddz_state before = *ddz_of(&state), *s = ddz_of(&state);
        int viewer = seed % 4 - 1;
        kb_doudizhu_hidden.redeal(&state, viewer, &rng);
        assert_int_equal(all_cards(&before), DDZ_PACK);
        assert_int_equal(all_cards(s), DDZ_PACK);
        assert_true(ddz_in_bidding(s) || s->kitty == before.kitty);
        for (int seat = 0; seat < DDZ_SEATS; seat++) {
            assert_int_equal(ddz_size(s->hand[seat]), ddz_size(before.hand[seat]));
            assert_true(
                ddz_holds(s->hand[seat], seat == viewer ? before.hand[seat] : before.known[seat]));
        }
        kb_record_free(&record);
    }
}

static void an_unseen_card_is_as_likely_in_each_unseen_slot(void **unused) {
    (void)unused;
    enum { DEALS = 20000 };
    kb_record record = read_record("game: doudizhu; hand1: 34; hand2: B?5; hand3: ?16");
    const ddz_state *s = ddz_of(&record.state);
    kb_rng rng = kb_rng_from(2);
    int second = 0, third = 0;
    for (int i = 0; i < DEALS; i++) {
        kb_doudizhu_hidden.redeal(&record.state, 0, &rng);
        second += ddz_count(s->hand[1], DDZ_RED_JOKER);
        third += ddz_count(s->hand[2], DDZ_RED_JOKER);
    }
    assert_in_range(second, DEALS * 5 / 51 - 200, DEALS * 5 / 51 + 200);
    assert_in_range(third, DEALS * 16 / 51 - 300, DEALS * 16 / 51 + 300);
    kb_record_free(&record);
}

static void a_seed_always_deals_the_same_cards(void **unused) {
    (void)unused;
    ddz_state s = ddz_after("; seed: 7", "");
    assert_int_equal(s.hand[1], ddz_cards("33556779TTJQQKK22"));
    assert_int_equal(s.kitty, ddz_cards("35Q"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bids_rise_until_three_or_two_passes),
        cmocka_unit_test(each_calls_or_robs_once_and_the_caller_twice),
        cmocka_unit_test(the_winner_of_the_bidding_takes_the_kitty_and_leads),
        cmocka_unit_test(a_trick_goes_round_until_all_others_pass),
        cmocka_unit_test(only_a_higher_body_of_the_same_shape_or_a_bomb_beats),
        cmocka_unit_test(the_first_empty_hand_wins_the_stake_for_its_side),
        cmocka_unit_test(bombs_and_rockets_double_but_fours_do_not),
        cmocka_unit_test(a_spring_doubles_only_a_whole_game),
        cmocka_unit_test(a_banned_kind_is_neither_listed_nor_accepted),
        cmocka_unit_test(any_kickers_are_accepted_and_listed_last),
        cmocka_unit_test(a_game_for_two_is_an_open_puzzle),
        cmocka_unit_test(a_played_card_uses_up_a_known_one_first),
        cmocka_unit_test(dealing_again_keeps_the_pack_and_all_that_the_seat_sees),
        cmocka_unit_test(an_unseen_card_is_as_likely_in_each_unseen_slot),
        cmocka_unit_test(a_seed_always_deals_the_same_cards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
