// One round of bids, doubling, showing, the cap, clumped deals and the duel.
#include "games/doudizhu/parts.h"
#include "games/doudizhu/rules/clumped.h"
#include "support/doudizhu.h"
#include <math.h>

// Seat 1 can go out in three moves that nobody beats, one of them the rocket.
#define DEAL "; hand1: 3456789TJQKA2222B; hand2: 334455667788899TT; hand3: 5679TJJJQQQKKKAAA"
#define OUT "3456789TJQKA, pass, pass, BR, pass, pass, 342222"
#define DUEL_HANDS "; hand1: 56789TJQKA2222B55; hand2: 566677788899TTJJQ; kitty: RAA"
#define DUEL ":duel=on" DUEL_HANDS

static void each_seat_bids_once(void **unused) {
    (void)unused;
    ddz_expect(":bidding=once" DEAL, "bid 1, pass", "3: bid 2, bid 3, pass");
    ddz_state s = ddz_after(":bidding=once" DEAL, "pass, pass, bid 1, 3");
    assert_true(s.landlord == 2 && s.stake == 1 && s.played[2] == ddz_cards("3"));
    assert_int_equal(ddz_after(":bidding=once" DEAL, "bid 1, bid 2, pass").landlord, 1);
    assert_int_equal(ddz_after(":bidding=once" DEAL, "bid 3").landlord, 0);
    ddz_expect(":bidding=once" DEAL, "bid 0, 0, 0分", "scores 0 0 0, points 0 0 0");
    ddz_expect(":bidding=rob" DEAL, "bid 0", "2: call, pass");
    ddz_refused(DEAL, "bid 3, 3, bid 0", "the bidding is over");
}

static void the_first_bidder_may_have_to_be_landlord(void **unused) {
    (void)unused;
    ddz_state s = ddz_after(":allpass=first" DEAL "; turn: 2", "pass, pass, pass");
    assert_true(s.landlord == 1 && s.turn == 1 && s.stake == 1 && ddz_size(s.hand[1]) == 20);
    assert_int_equal(ddz_after(":allpass=first,bidding=rob" DEAL, "pass, pass, pass").landlord, 0);
}

static void the_peasants_double_first(void **unused) {
    (void)unused;
    ddz_expect(":double=on" DEAL, "pass, bid 3", "3: double, pass");
    ddz_expect(":double=super" DEAL, "pass, bid 3, super", "1: double, super, pass");
    ddz_expect(":double=on" DEAL, "pass, bid 3, 不加倍, 不加倍", "2: double, pass");
    ddz_expect(":double=redouble" DEAL, "bid 3, pass, double", "1: double, pass");
    assert_false(ddz_after(":double=redouble" DEAL, "bid 3, pass, pass").in_doubling);
    ddz_expect(":double=on; seed: 1; landlord: 3", "", "1: double, pass");
    assert_false(ddz_after(":double=on; seed: 1; landlord: 3; factor2: 1", "").in_doubling);
    assert_false(ddz_after(":double=on; hand1: 34; hand2: 5; hand3: 6", "").in_doubling);
    ddz_refused(DEAL, "bid 3, double", "needs double=on");
    ddz_refused(":double=on" DEAL, "double", "comes after the bidding");
    ddz_refused(":double=on" DEAL, "bid 3, super", "needs double=super");
    ddz_refused(":double=on" DEAL, "bid 3, 3", "the doubling comes first");
    ddz_refused(":double=on" DEAL, "bid 3, pass, pass, pass, double", "the doubling is over");
    ddz_refused(":double=on; seed: 1; factor1: 2", "", "needs a landlord");
    ddz_refused(":double=on; seed: 1; landlord: 1; factor1: 4", "", "a factor is 1 or 2");
}

// The rocket and the spring make 4 times the stake.
static void each_peasant_settles_alone(void **unused) {
    (void)unused;
    static const char *const games[][3] = {
        {":double=on" DEAL, "bid 3, double, pass, pass, " OUT, "36 -24 -12"},
        {":double=super" DEAL, "bid 3, super, pass, double, " OUT, "120 -96 -24"},
        {":double=redouble" DEAL, "bid 3, pass, double, double, " OUT, "60 -12 -48"},
        {":double=super,cap=50" DEAL, "bid 3, super, pass, double, " OUT, "74 -50 -24"},
        {":show=on" DEAL, "bid 3, show, " OUT, "48 -24 -24"},
        {":show=on" DEAL "; shown2: 5; shown3: 3", "bid 3, show, " OUT, "120 -60 -60"},
        {":double=on; hand1: 3; hand2: 4; hand3: 5; bid: 3; factor1: 2; factor3: 2", "3",
         "18 -6 -12"},
    };
    for (int i = 0; i < KB_COUNT(games); i++) {
        kb_text outcome = {0};
        kb_text_add(&outcome, "scores 1 0 0, points %s", games[i][2]);
        ddz_expect(games[i][0], games[i][1], outcome.chars);
        kb_text_free(&outcome);
    }
}

// How many cards of the seat's hand seat 3 knows after so many moves.
static int known_to_third(const char *position, const char *moves, int count, int seat) {
    kb_record record = ddz_record(position, moves);
    kb_record_rewind(&record, count);
    kb_view view = view_of(&record, 2);
    const kb_deal *deal = &view.seen.setup.deal;
    int named = kb_popcount(kb_deal_slots(deal, seat) & ~kb_deal_unseen(deal));
    kb_view_free(&view);
    kb_record_free(&record);
    return named;
}

static void a_hand_is_public_from_when_it_is_shown(void **unused) {
    (void)unused;
    assert_int_equal(known_to_third(":show=on" DEAL, "bid 3, show", 1, 0), 0);
    assert_int_equal(known_to_third(":show=on" DEAL, "bid 3, show", 2, 0), DDZ_DEALT);
    assert_int_equal(known_to_third(":show=on; seed: 1; shown2: 5", "", 0, 1), DDZ_DEALT);
    assert_int_equal(ddz_after(":show=on" DEAL, "bid 3, 明牌").turn, 0);
    ddz_refused(DEAL, "bid 3, show", "needs show=on");
    ddz_refused(":show=on" DEAL, "bid 3, show, show", "open already");
    ddz_refused(":show=on" DEAL, "bid 3, 3, show", "only the landlord");
    ddz_refused(":show=on" DEAL, "bid 3, 3, pass, pass, show", "only the landlord");
    ddz_refused(":show=on; hand1: ?17; hand2: ?17; hand3: ?17", "bid 3, show", "name its cards");
    ddz_refused(":show=on; hand1: ?17; hand2: ?17; hand3: ?17; shown1: 2", "", "cannot hold a ?");
    ddz_refused(":show=on; seed: 1; shown1: 6", "", "from 2 to 5");
}

static void two_call_and_rob_in_turn(void **unused) {
    (void)unused;
    static const struct {
        const char *moves;
        int landlord, robs;
    } biddings[] = {
        {"pass, call", 1, 0},
        {"call, pass", 0, 0},
        {"call, rob, pass", 1, 1},
        {"call, rob, rob, pass", 0, 2},
        {"call, rob, rob, rob, rob", 0, 4},
    };
    for (int i = 0; i < KB_COUNT(biddings); i++) {
        ddz_state s = ddz_after(DUEL, biddings[i].moves);
        assert_true(s.landlord == biddings[i].landlord && s.turn == s.landlord);
        assert_true(s.stake == 2 + biddings[i].robs && s.handicap == 1 + biddings[i].robs);
        assert_int_equal(s.unseen, ddz_cards("9TJQQKKKA"));
    }
    ddz_expect(DUEL, "pass, pass", "scores 0 0, points 0 0");
    ddz_refused(DUEL, "bid 1", "say call or pass");
}

static void the_peasant_wins_at_his_handicap(void **unused) {
    (void)unused;
    const char *position = ":duel=on; hand1: 56; hand2: 78899; handicap: 2";
    ddz_expect(position, "5, 7", "1: pass");
    ddz_expect(position, "5, 7, pass, 88", "scores 0 1, points -3 3");
    ddz_expect(position, "5, pass, 6", "scores 1 0, points 3 -3");
    ddz_expect(DUEL, "call, pass, 56789TJQKA, pass, BR, pass, 552222, pass, AA",
               "scores 1 0, points 8 -8");
    ddz_refused(":duel=on; hand1: 56; hand2: 78; handicap: 2", "", "would have won already");
    ddz_refused(":duel=on; hand1: 35; hand2: 78", "", "without 3s and 4s");
    ddz_refused(DUEL, "call, pass, 3", "without 3s and 4s");
    ddz_refused(":duel=on,wild=on; seed: 1; wild: 4", "", "without 3s and 4s");
    ddz_refused(DUEL "; aside: 9T", "", "nine cards lie aside");
}

static void nobody_sees_the_cards_aside(void **unused) {
    (void)unused;
    kb_record record = ddz_record(DUEL, "call, pass");
    kb_view view = view_of(&record, 0);
    kb_text whole = {0}, seen = {0};
    kb_record_write(&record, &whole);
    kb_record_write(&view.seen, &seen);
    assert_non_null(strstr(whole.chars, "game: doudizhu:duel=on\n"));
    assert_non_null(strstr(whole.chars, "aside: 9TJQQKKKA\n"));
    assert_non_null(strstr(seen.chars, "aside: ?9\n"));
    assert_false(kb_view_is_exact(&view));
    kb_text_free(&whole);
    kb_text_free(&seen);
    kb_view_free(&view);
    kb_record_free(&record);
}

static void senseless_mixes_are_refused(void **unused) {
    (void)unused;
    ddz_refused(":duel=on,bidding=once; seed: 1", "", "its own calling");
    ddz_refused(":allpass=first,bidding=off; seed: 1", "", "nobody passes");
    ddz_refused(":show=on,open=on; seed: 1", "", "none to show");
    ddz_refused(":players=2,shuffle=clumped; hand1: 3; hand2: 4", "", "open puzzle");
    ddz_refused("; seed: 1; handicap: 1", "", "needs duel=on");
}

static int fours(const kb_state *state, int from) {
    int count = 0;
    for (int seat = from; seat < DDZ_SEATS; seat++)
        count += kb_popcount(ddz_at_least(ddz_of(state)->hand[seat], 4));
    return count;
}

// The model's exact mean is 2.99. Guesses at the other hands must be as clumped as they are.
static void a_clumped_deal_has_three_fours(void **unused) {
    (void)unused;
    enum { DEALS = 1000 };
    kb_rng rng = kb_rng_from(1);
    double all = 0, others = 0, redealt = 0, sampled = 0;
    for (uint64_t seed = 0; seed < DEALS; seed++) {
        kb_record record = deal_record("doudizhu:shuffle=clumped", seed);
        kb_view view = view_of(&record, 0);
        kb_world world;
        kb_view_sample(&view, &rng, &world);
        kb_doudizhu_hidden.redeal(&view.seen.state, 0, &rng);
        all += fours(&record.state, 0);
        others += fours(&record.state, 1);
        sampled += fours(&world.state, 1);
        redealt += fours(&view.seen.state, 1);
        kb_view_free(&view);
        kb_record_free(&record);
    }
    assert_true(fabs(all / DEALS - 2.99) < 0.15);
    assert_true(fabs(sampled - others) / DEALS < 0.15 && fabs(redealt - others) / DEALS < 0.15);
}

// One card each from a 3 and a 4: the hand that has two 3s gets the 3 with odds of 1.875^2 to 1.
static void known_cards_draw_their_like(void **unused) {
    (void)unused;
    enum { DRAWS = 10000 };
    kb_rng rng = kb_rng_from(1);
    double threes = 0, odds = 1.875 * 1.875;
    for (int i = 0; i < DRAWS; i++) {
        ddz_clumped_hand hands[DDZ_SEATS] = {{ddz_cards("33"), 1, 0}, {ddz_cards("9"), 1, 0}};
        assert_int_equal(kb_ddz_clump(hands, ddz_cards("34"), &rng), 0);
        threes += hands[0].drawn == ddz_one(DDZ_THREE);
    }
    assert_true(fabs(threes / DRAWS - odds / (odds + 1)) < 0.015);
}

static void seeded_deals_never_change(void **unused) {
    (void)unused;
    assert_int_equal(ddz_after(":shuffle=clumped; seed: 1", "").hand[0],
                     ddz_cards("355579TTTTJQQKKKB"));
    assert_int_equal(ddz_after(":duel=on; seed: 1", "").hand[0], ddz_cards("557788TTJJQQQQA22"));
    assert_int_equal(ddz_after(":wild=on; seed: 1", "bid 3").wild, ddz_cards("5"));
    assert_int_equal(ddz_after(":wild=on; seed: 1", "").hand[0],
                     ddz_after("; seed: 1", "").hand[0]);
}

static void assert_says(const char *position, const char *moves, const char *expected) {
    kb_record record = ddz_record(position, moves);
    kb_text text = {0};
    kb_move move = kb_doudizhu_heuristics.policies[0].choose(&record.state, NULL);
    kb_doudizhu_notation.write_move(&record.state, move, &(kb_style){0}, &text);
    assert_string_equal(text.chars, expected);
    kb_text_free(&text);
    kb_record_free(&record);
}

static void the_rules_player_uses_each_variant(void **unused) {
    (void)unused;
    assert_says(":double=super" DEAL, "bid 3", "pass");
    assert_says(":double=super" DEAL, "bid 3, pass, pass", "super");
    assert_says(":show=on" DEAL, "bid 3", "show");
    assert_says(DUEL, "", "call");
    assert_says(DUEL, "call", "pass");
    assert_says(DUEL, "call, rob", "rob");
    assert_says(":duel=on; hand1: 2R; hand2: 56AA; handicap: 2; turn: 2", "", "AA");
    assert_says(":duel=on; hand1: QQK; hand2: 56AA2; handicap: 2; turn: 2", "", "AA");
    assert_says(":players=2,wild=on; wild: K; hand1: 3467KA; hand2: 5599", "", "345*67");
    assert_says(":players=2,wild=on; wild: K; hand1: 225; hand2: 444K6", "22", "4444*");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_seat_bids_once),
        cmocka_unit_test(the_first_bidder_may_have_to_be_landlord),
        cmocka_unit_test(the_peasants_double_first),
        cmocka_unit_test(each_peasant_settles_alone),
        cmocka_unit_test(a_hand_is_public_from_when_it_is_shown),
        cmocka_unit_test(two_call_and_rob_in_turn),
        cmocka_unit_test(the_peasant_wins_at_his_handicap),
        cmocka_unit_test(nobody_sees_the_cards_aside),
        cmocka_unit_test(senseless_mixes_are_refused),
        cmocka_unit_test(a_clumped_deal_has_three_fours),
        cmocka_unit_test(known_cards_draw_their_like),
        cmocka_unit_test(seeded_deals_never_change),
        cmocka_unit_test(the_rules_player_uses_each_variant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
