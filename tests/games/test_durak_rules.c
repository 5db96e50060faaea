// Durak's rules, a sentence at a time, and its hand-written players.
#include "games/durak/parts.h"
#include "games/durak/rules/rules.h"
#include "support/records.h"
#include <stdio.h>

// The seat to move and its moves, as in "2: 7S, take", or the scores of a finished game.
static void write_outcome(const kb_state *state, kb_text *out) {
    kb_move moves[KB_MAX_MOVES];
    int turn = kb_durak.rules->turn(state);
    if (turn == KB_NOBODY) {
        kb_result result;
        kb_durak.rules->result(state, &result);
        kb_text_add(out, "scores");
        for (int seat = 0; seat < durak_of(state)->seats; seat++)
            kb_text_add(out, " %g", result.score[seat]);
        return;
    }
    kb_text_add(out, "%d:", turn + 1);
    for (int i = 0, count = kb_durak.rules->moves(state, moves); i < count; i++) {
        kb_text_add(out, i ? ", " : " ");
        kb_durak.notation->write_move(state, moves[i], &(kb_style){0}, out);
    }
}

// `position` is what follows "game: durak".
static kb_state state_after(const char *position, const char *moves) {
    char text[1000];
    snprintf(text, sizeof text, "game: durak%s; moves: %s", position, moves);
    kb_record record = read_record(text);
    kb_state state = record.state;
    kb_record_free(&record);
    return state;
}

static void expect(const char *position, const char *moves, const char *outcome) {
    kb_state state = state_after(position, moves);
    kb_text text = {0};
    write_outcome(&state, &text);
    if (strcmp(kb_text_string(&text), outcome) != 0)
        fail_msg("%s; %s\ngives %s\n  not %s", position, moves, kb_text_string(&text), outcome);
    kb_text_free(&text);
}

static uint64_t cards(const char *folded) {
    uint8_t faces[KB_MAX_CARDS];
    uint64_t set = 0;
    int count = kb_durak.notation->read_cards(&kb_durak.defaults, folded, faces, &(kb_error){0});
    assert_true(count > 0);
    while (count > 0)
        set |= kb_bit(faces[--count]);
    return set;
}

static void a_lead_is_cards_of_one_rank_within_the_room(void **unused) {
    (void)unused;
    expect("; trump: H; hand1: 6S 6D 6C 9H; hand2: 7S 7D 7C", "",
           "1: 6S, 6D, 6S 6D, 6C, 6S 6C, 6D 6C, 6S 6D 6C, 9H");
    expect("; trump: H; hand1: 6S 6D 6C; hand2: 7S 7D", "", "1: 6S, 6D, 6S 6D, 6C, 6S 6C, 6D 6C");
    expect(":limit=1; trump: H; hand1: 6S 6D; hand2: 7S 7D", "", "1: 6S, 6D");
}

static void a_cover_is_higher_or_a_trump(void **unused) {
    (void)unused;
    const char *position = "; trump: H; hand1: 9S 9H; hand2: 7S JS AD 6H JH";
    expect(position, "9S", "2: 6H, JS, JH, take");
    expect(position, "9H", "2: JH, take");
    expect(position, "9S 9H", "2: 9S/6H, 9S/JS, 9S/JH, 9H/JH, take");
    expect(position, "9S 9H, 9H/JH", "2: 6H, JS, take");
}

static void throwers_are_asked_from_the_leader_on(void **unused) {
    (void)unused;
    const char *position = ":players=4; trump: H; hand1: 6S 7D AS; hand2: 7S 8D 9C 10C JC; "
                           "hand3: KS; hand4: 6D 6C QS";
    expect(position, "6S, 7S", "1: 7D, done");
    expect(position, "6S, 7S, done", "3: done");
    expect(position, "6S, 7S, done, done", "4: 6D, 6C, done");
    expect(position, "6S, 7S, done, done, 6D", "2: 8D, take");
    expect(position, "6S, 7S, done, done, 6D, 8D", "1: 7D, done");
    expect(position, "6S, 7S, done, done, 6D, take", "1: 7D, done");
    expect(position, "6S, take, done, done, 6D", "4: 6C, done");
    expect(position, "6S, take, done, done, 6D, done", "3: KS");
    expect(position, "6S, 7S, done, done, done", "2: 8D, 9C, 10C, JC");
}

static void only_neighbours_throw_if_told_so(void **unused) {
    (void)unused;
    const char *position = ":players=5,throw=neighbours; trump: H; hand1: 6S 9S; hand2: 7S 8D; "
                           "hand3:; hand4: 6D; hand5: 6C";
    expect(position, "6S, 7S, done", "4: 6D, done");
    expect(position, "6S, 7S, done, done", "2: 8D");
    // An empty hand that is still in remains the neighbour.
    expect(":players=4,throw=neighbours; trump: H; hand1: 6S 9S; hand2: 7S 8D 9C; hand3: 6D; "
           "hand4: 6C",
           "6S, 7S, done, 6D, 8D, done", "2: 9C");
}

static void a_bout_holds_no_more_than_the_defender_held(void **unused) {
    (void)unused;
    const char *position = "; trump: H; hand1: 6S 6D 6C 9S; hand2: 7H AS";
    expect(position, "6S, take", "1: 6D, 6C, done");
    expect(position, "6S, take, 6D", "1: 6C, 9S");
    expect(position, "6S 6D, take", "1: 6C, 9S");
    expect(position, "6S, AS, 6D, take", "1: 6C, 9S");
    expect(position, "6S, AS, 6D, 7H", "scores 0 1");
}

static void the_first_limit_lasts_until_a_discard(void **unused) {
    (void)unused;
    const char *fresh = ":first_limit=1,limit=2; hand1: 6S 6D 6C 8S 8D 8C; "
                        "hand2: 7S 7D 7C 9S 9D 9C; deck: AS KS QS JS ?19 AH; turn: 1";
    expect(fresh, "", "1: 6S, 6D, 6C, 8S, 8D, 8C");
    expect(fresh, "6S, take", "1: 6D, 6C, 8S, 8D, 8C, AS");
    expect(fresh, "6S, 7S", "2: 7D, 7C, 7D 7C, 9S, 9D, 9S 9D, 9C, 9S 9C, 9D 9C, KS");
    const char *usual = "; hand1: 6S 6D 6C 7H 7D 7C; hand2: 7S 9S 9D 9C 10S 10D; "
                        "deck: AS KS QS JS 8S ?18 AH; turn: 1";
    expect(usual, "6S, 7S, 6D, take, 6C, 7D", "1: 7H, 7C, done");
    expect(usual, "6S, 7S, 6D, take, 6C, 7D, 7C", "1: 7H, 8S, JS, QS, KS, AS");
}

static void a_transfer_turns_the_attack(void **unused) {
    (void)unused;
    const char *position = ":transfer=on; trump: H; hand1: 6S 6H 9C 10C JC; hand2: 6D 6C 7S";
    expect(position, "6S", "2: 7S, transfer 6D, transfer 6C, transfer 6D 6C, take");
    expect(position, "6S, transfer 6D", "1: 6S/6H, 6D/6H, take");
    expect(position, "6S, transfer 6D, take", "2: 6C, done");
    expect(position, "6S, 7S, 6H", "2: take");
    expect(":transfer=on; trump: H; hand1: 6S 9C 9D; hand2: 6D 6C", "6S",
           "2: transfer 6D, transfer 6C, take");
    expect(":transfer=on,limit=2; trump: H; hand1: 6S 9C 9D 9S; hand2: 6D 6C", "6S",
           "2: transfer 6D, transfer 6C, take");
    expect("; trump: H; hand1: 6S 9C 9D; hand2: 6D", "6S", "2: take");
    // The new defender's hand sets the room.
    expect(":transfer=on; trump: H; hand1: 6S 9C 9D; hand2: 6D 6C 7S 8S", "6S, transfer 6D, take",
           "2: 6C, 7S, 8S");
}

static void a_transfer_skips_only_those_who_are_out(void **unused) {
    (void)unused;
    expect(":players=3,transfer=on; trump: H; hand1: 6S; hand2: 6D 7S 8S 9S; hand3: 6C 7D",
           "6S, transfer 6D", "3: 6D/7D, take");
    expect(":players=4,transfer=on; trump: H; hand1: 6S; hand2: 6D 7S; hand3:; hand4: 8C 7D",
           "6S, transfer 6D", "4: 6D/7D, take");
}

static void later_transfers_start_with_the_second_bout(void **unused) {
    (void)unused;
    const char *fresh = ":transfer=later; hand1: 6S 7S 9C 10C JC QC; hand2: 6D 7D 9D 10D JD QD; "
                        "deck: KC ?22 AH; turn: 1";
    expect(fresh, "6S", "2: take");
    expect(fresh, "6S, take, done, 7S", "2: transfer 7D, take");
    expect(":transfer=later; hand1: 7S 9C 10C JC QC; hand2: 6D 7D 9D 10D JD QD; deck: ?23 AH; "
           "table: 6S",
           "", "2: take");
    expect(":transfer=later; trump: H; hand1: 6S 7C 8C; hand2: 6D", "6S", "2: transfer 6D, take");
}

static void the_leader_draws_first_and_the_defender_last(void **unused) {
    (void)unused;
    const char *position = ":players=3,limit=1; hand1: 6C 7C 8C 9C 10C; hand2: 6S 6D 7D 8D 9D 10D; "
                           "hand3: 7S 8S 9S 10S JS QS; deck: AS AD AH; turn: 2";
    kb_state covered = state_after(position, "6S, 7S"), taken = state_after(position, "6S, take");
    const durak_state *s = durak_of(&covered);
    assert_true(s->hand[1] & cards("as") && s->hand[0] & cards("ad") && s->hand[2] & cards("ah"));
    assert_int_equal(s->known, cards("ah"));
    assert_int_equal(s->discard & cards("6s 7s"), cards("6s 7s"));
    assert_int_equal(s->turn, 2);
    s = durak_of(&taken);
    assert_int_equal(s->deck_count, 1);
    assert_int_equal(s->known, cards("6s"));
    assert_int_equal(s->turn, 0);
}

static void a_player_is_out_only_after_the_draw(void **unused) {
    (void)unused;
    expect("; hand1: 6S; hand2: 7S 8D; deck: 9H", "6S, 7S", "2: 8D");
    expect("; hand1: 6S; hand2: 7S; deck: 9H", "6S, 7S", "scores 0 1");
    expect("; hand1: 6S; hand2: 7D; deck: 9H", "6S, take", "1: 9H");
    expect("; trump: H; hand1: AS; hand2: 6D 7D", "AS", "2: take");
    expect("; trump: H; hand1: AS; hand2: 6D 7D", "AS, take", "scores 1 0");
    expect("; trump: H; hand1: 6S; hand2: 7S 8S", "6S, 7S", "scores 1 0");
    expect("; trump: H; hand1: 6S; hand2: 7S", "6S, 7S", "scores 0.5 0.5");
    expect(":players=3; trump: H; hand1: 6S 8C; hand2: 7S; hand3: 9C", "6S, 7S", "3: 9C");
    expect(":players=3; trump: H; hand1: 6S; hand2: 7S; hand3: 9C", "6S, 7S", "scores 1 1 0");
    expect(":players=3; trump: H; hand1: 6S; hand2:; hand3: 7S", "6S, 7S", "scores 0.5 1 0.5");
    expect("; trump: H; hand1:; hand2: 7S", "", "scores 1 0");
}

static void the_simple_game(void **unused) {
    (void)unused;
    expect(":simple=on; trump: H; hand1: 6S; hand2: 7S", "6S", "scores 1 0");
    expect(":simple=on; trump: H; hand1: 6S 6D; hand2: 7S", "6S, 7S", "scores 0 1");
    expect(":simple=on; hand1: 6S 6D; hand2: 7S 7D; deck: 8C 9H", "6S, take", "1: 6D");
    expect(":simple=on; hand1: 6S; hand2: 7S 7D; deck: 8C 9H", "6S, take", "1: 8C, 9H");
    expect(":simple=on; hand1: 6S 6D; hand2: 7S 7D 7C; deck: 8C 9H", "6S, 7S, 7D", "1: 9H, take");
}

static void thirty_idle_bouts_are_a_draw(void **unused) {
    (void)unused;
    kb_state state =
        state_after(":players=4; trump: H; hand1: 6S 7S; hand2: 8S 9S; hand3:; hand4: 10S JS", "");
    int bouts = 0;
    for (kb_move moves[KB_MAX_MOVES]; kb_durak.rules->turn(&state) != KB_NOBODY;) {
        int count = kb_durak.rules->moves(&state, moves);
        bouts += !durak_of(&state)->table;
        kb_durak.rules->apply(&state, moves[durak_of(&state)->table ? count - 1 : 0]);
    }
    kb_text text = {0};
    write_outcome(&state, &text);
    assert_int_equal(bouts, 30);
    assert_string_equal(kb_text_string(&text), "scores 0.5 0.5 1 0.5");
    kb_text_free(&text);
}

static void the_lowest_trump_leads(void **unused) {
    (void)unused;
    int without_trumps[2] = {0};
    for (uint64_t seed = 0; seed < 20000; seed++) {
        kb_record record = deal_record("durak:cards=52", seed);
        const durak_state *s = durak_of(&record.state);
        uint64_t trumps = (s->hand[0] | s->hand[1]) & durak_trumps(s);
        assert_int_equal(durak_suit(s->deck[0]), s->trump);
        assert_int_equal(s->known, 0);
        if (trumps)
            assert_true(s->hand[s->turn] >> kb_lowest(trumps) & 1);
        else
            without_trumps[s->turn]++;
        kb_record_free(&record);
    }
    assert_in_range(without_trumps[0], without_trumps[1] * 3 / 4 + 1, without_trumps[1] * 4 / 3);
}

static void with_no_deck_the_last_card_dealt_is_shown(void **unused) {
    (void)unused;
    kb_state state = state_after(":players=4,cards=24; seed: 5", "");
    const durak_state *s = durak_of(&state);
    assert_int_equal(s->deck_count, 0);
    assert_int_equal(kb_popcount(s->known), 1);
    assert_true(s->known & s->hand[3] & durak_trumps(s));
}

static void options_that_clash_are_refused(void **unused) {
    (void)unused;
    assert_refused("game: durak:cards=24,players=5; seed: 1", "too small for 5 players");
    assert_refused("game: durak:simple=on,players=3; seed: 1", "for two");
    assert_refused("game: durak:players=7; seed: 1", "players");
    assert_refused("game: durak:cards=32; seed: 1", "cards");
    assert_refused("game: durak:limit=0; seed: 1", "limit");
}

static void expect_choice(int policy, const char *position, const char *moves, const char *choice) {
    kb_state state = state_after(position, moves);
    kb_rng rng = kb_rng_from(1);
    kb_text text = {0};
    kb_move move = kb_durak.heuristics->policies[policy].choose(&state, &rng);
    kb_durak.notation->write_move(&state, move, &(kb_style){0}, &text);
    assert_string_equal(kb_text_string(&text), choice);
    kb_text_free(&text);
}

enum { RULES, LOWEST };

static void lowest_is_the_yardstick(void **unused) {
    (void)unused;
    assert_string_equal(kb_durak.heuristics->policies[LOWEST].name, "lowest");
    expect_choice(LOWEST, "; trump: H; hand1: 6H KS KD AS; hand2: 7S 8S", "", "KS");
    expect_choice(LOWEST, "; trump: H; hand1: 6S 9C; hand2: 6H AS KS", "6S", "KS");
    expect_choice(LOWEST, "; hand1: 6S; hand2: AH 7D; deck: ?20 7H", "6S", "AH");
    expect_choice(LOWEST, "; hand1: 6S 6H; hand2: 7S 7D; deck: 9H", "6S, 7S", "done");
    expect_choice(LOWEST, "; trump: H; hand1: 6S 6H; hand2: 7S 7D", "6S, 7S", "6H");
    expect_choice(LOWEST, "; hand1: AS AD; hand2: 7S 7D; deck: 9H", "AS, take", "AD");
    expect_choice(LOWEST, ":transfer=on; trump: H; hand1: 6S 8C 9C; hand2: 6D", "6S", "take");
    expect_choice(LOWEST, "; trump: H; hand1: 6S 6D; hand2: 9S 8D", "6S 6D", "6D/8D");
    expect_choice(LOWEST, "; trump: H; hand1: 6S 6D; hand2: 9S 8C", "6S 6D", "6S/9S");
    expect_choice(LOWEST, "; trump: H; hand1: 6S 6D; hand2: 9C 8C", "6S 6D", "take");
}

static void rules_plays_sensibly(void **unused) {
    (void)unused;
    expect_choice(RULES, "; trump: H; hand1: 6S AH; hand2: 7S 7D", "", "AH");
    expect_choice(RULES, "; trump: H; hand1: 6S 6D; hand2: 7S 8C", "", "6S 6D");
    expect_choice(RULES, "; hand1: 6S 7C; hand2: AH 7D; deck: ?20 7H", "6S", "take");
    expect_choice(RULES, "; trump: H; hand1: 6S 6D 7C; hand2: 9S 8C", "6S 6D", "take");
    expect_choice(RULES, "; hand1: AS AD; hand2: 7S 7D; deck: ?20 9H", "AS, take", "done");
    expect_choice(RULES, ":transfer=on; trump: H; hand1: 6S 8C 9C; hand2: 6D 7C", "6S",
                  "transfer 6D");
}

static float evaluation(const char *position) {
    kb_state state = state_after(position, "");
    float scores[KB_MAX_SEATS];
    kb_durak.heuristics->evaluate(&state, scores);
    assert_true(scores[0] > 0 && scores[0] < 1);
    assert_float_equal((scores[0] + scores[1]), 1, 1e-5);
    return scores[0];
}

static void the_evaluation_likes_few_cards_and_high_trumps(void **unused) {
    (void)unused;
    static const char *const better_and_better[] = {"6S 7D 9C", "6S 9C", "6S 9H", "6S AH", "6H AH"};
    for (int deck = 0; deck < 2; deck++) {
        float last = 0;
        for (int i = 0; i < KB_COUNT(better_and_better); i++) {
            char position[100];
            snprintf(position, sizeof position, "; trump: H; hand1: %s; hand2: 8S JD; deck: %s",
                     better_and_better[i], deck ? "KS QH" : "");
            assert_true(evaluation(position) > last);
            last = evaluation(position);
        }
    }
    assert_true(evaluation("; trump: H; hand1:; hand2: 6D; table: 6S") > 0.9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lead_is_cards_of_one_rank_within_the_room),
        cmocka_unit_test(a_cover_is_higher_or_a_trump),
        cmocka_unit_test(throwers_are_asked_from_the_leader_on),
        cmocka_unit_test(only_neighbours_throw_if_told_so),
        cmocka_unit_test(a_bout_holds_no_more_than_the_defender_held),
        cmocka_unit_test(the_first_limit_lasts_until_a_discard),
        cmocka_unit_test(a_transfer_turns_the_attack),
        cmocka_unit_test(a_transfer_skips_only_those_who_are_out),
        cmocka_unit_test(later_transfers_start_with_the_second_bout),
        cmocka_unit_test(the_leader_draws_first_and_the_defender_last),
        cmocka_unit_test(a_player_is_out_only_after_the_draw),
        cmocka_unit_test(the_simple_game),
        cmocka_unit_test(thirty_idle_bouts_are_a_draw),
        cmocka_unit_test(the_lowest_trump_leads),
        cmocka_unit_test(with_no_deck_the_last_card_dealt_is_shown),
        cmocka_unit_test(options_that_clash_are_refused),
        cmocka_unit_test(lowest_is_the_yardstick),
        cmocka_unit_test(rules_plays_sensibly),
        cmocka_unit_test(the_evaluation_likes_few_cards_and_high_trumps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
