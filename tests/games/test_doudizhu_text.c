// Dou Dizhu as it is typed, stored and shown.
#include "games/doudizhu/parts.h"
#include "support/doudizhu.h"

#define THREE_SMALL "; hand1: 34; hand2: 56; hand3: 78"
#define DEALT "; hand1: 3456789TJQKA2222B; hand2: 3344555666777888T; hand3: 999TTJJJQQQKKKAAA"
#define TYPED ":players=2; hand1: 3TTTJQKABR; hand2: 4"

static void assert_reads_as(const char *position, const char *before, const char *typed,
                            const char *plain) {
    kb_record record = ddz_record(position, before);
    kb_move moves[2];
    for (int i = 0; i < 2; i++) {
        kb_error error = {0};
        if (!kb_record_read_move(&record, i ? typed : plain, &(kb_style){0}, &moves[i], &error))
            fail_msg("%s: %s", typed, error.message);
    }
    assert_int_equal(moves[0], moves[1]);
    kb_record_free(&record);
}

static void cards_are_read_as_people_type_them(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {
        {"rb", "BR"},
        {"DX", "BR"},
        {"x d", "BR"},
        {"大王 小王", "BR"},
        {"王炸", "BR"},
        {"小王", "B"},
        {"D", "R"},
        {"10 10 3 10", "3TTT"},
        {"1010103", "3TTT"},
        {"0003", "3TTT"},
        {"ttt+3", "3TTT"},
        {"000带3", "3TTT"},
        {" a k q j 10 ", "TJQKA"},
        {"１０ＪＱＫＡ", "TJQKA"},
        {"10 В Д К Т", "TJQKA"},
        {"♠10 ♥️10 10♢", "TTT"},
        {"10,10", "TT"},
    };
    for (int i = 0; i < KB_COUNT(cases); i++)
        assert_reads_as(TYPED, "", cases[i][0], cases[i][1]);
    ddz_refused(TYPED, "1", "1 may be the ace or the ten");
    ddz_refused(TYPED, "3u", "no card starts at \"u\"");
    ddz_refused(TYPED, "33333", "too many of the card 3");
    ddz_refused(TYPED, "3333 3333", "too many of the card 3");
    assert_refused("game: doudizhu; hand1: 44445; hand2: 4444; hand3: 6", "too many of the card 4");
    ddz_refused(TYPED, "3?", "names its cards");
    ddz_refused(TYPED, "♠", "names its cards");
}

static void words_are_read_in_three_languages(void **unused) {
    (void)unused;
    static const char *const passes[] = {"PASS",   "pas", "Пас",  "不要", "不出",
                                         "要不起", "过",  "不叫", "不抢"};
    for (int i = 0; i < KB_COUNT(passes); i++) {
        assert_reads_as(TYPED, "3", passes[i], "pass");
        assert_reads_as("; seed: 1", "", passes[i], "pass");
    }
    static const char *const bids[] = {"2",     "Bid  2", "bid2", "2分",
                                       "２ 分", "叫2分",  "两分", "Ставка 2"};
    for (int i = 0; i < KB_COUNT(bids); i++)
        assert_reads_as("; seed: 1", "", bids[i], "bid 2");
    assert_reads_as(":bidding=rob; seed: 1", "", "叫地主", "call");
    assert_reads_as(":bidding=rob; seed: 1", "call", "抢地主", "rob");
}

static void every_move_reads_back_in_every_style(void **unused) {
    (void)unused;
    kb_rng rng = kb_rng_from(1);
    for (int game = 0; game < 24; game++) {
        kb_record record = deal_record(game % 2 ? "doudizhu" : "doudizhu:bidding=rob", game);
        kb_style style = {.screen = game % 8 > 1, .lang = game % 3};
        for (; kb_record_turn(&record) != KB_NOBODY; play_randomly(&record, &rng, 1)) {
            kb_move moves[KB_MAX_MOVES], read;
            for (int i = kb_doudizhu_rules.moves(&record.state, moves) - 1; i >= 0; i--) {
                kb_text text = {0};
                kb_doudizhu_notation.write_move(&record.state, moves[i], &style, &text);
                assert_true(
                    kb_record_read_move(&record, text.chars, &style, &read, &(kb_error){0}));
                assert_int_equal(read, moves[i]);
                kb_text_free(&text);
            }
        }
        kb_record_free(&record);
    }
}

static void a_wrong_move_is_explained_in_the_players_language(void **unused) {
    (void)unused;
    static const char *const expected[] = {"10 does not beat B", "10 не бьёт B", "10 压不住 小王"};
    kb_record record = ddz_record(":players=2; hand1: 3B; hand2: T", "B");
    for (kb_lang lang = KB_ENGLISH; lang <= KB_CHINESE; lang++) {
        kb_error error = {.lang = lang};
        kb_move move;
        assert_false(
            kb_record_read_move(&record, "t", &(kb_style){true, true, lang}, &move, &error));
        assert_string_equal(error.message, expected[lang]);
    }
    kb_record_free(&record);
}

static void a_position_has_sensible_defaults(void **unused) {
    (void)unused;
    ddz_expect(THREE_SMALL, "", "1: 3, 4");
    ddz_expect(THREE_SMALL "; landlord: 2", "", "2: 5, 6");
    ddz_expect(THREE_SMALL "; turn: 3; table:; kitty:; played1:", "", "3: 7, 8");
    ddz_expect(THREE_SMALL "; table: 5; owner: 1", "", "2: 6, pass");
    ddz_expect(THREE_SMALL "; table: 5; owner: 1; turn: 3", "pass", "1: 3, 4");
    ddz_expect(THREE_SMALL "; table: 5; turn: 3", "pass, pass", "2: 5, 6");
    ddz_expect(THREE_SMALL "; table: 7; played2: 99, pass, 7", "", "3: 8, pass");
    ddz_expect(DEALT, "", "1: bid 1, bid 2, bid 3, pass");
    assert_int_equal(ddz_after(DEALT, "").kitty, ddz_cards("34R"));
    assert_int_equal(ddz_after(":bidding=off" DEALT, "").known[0], ddz_cards("34R"));
    assert_int_equal(ddz_after(THREE_SMALL "; table: 9999; owner: 2", "").bombs, 1);
    assert_int_equal(ddz_after(THREE_SMALL "; table: 9999; played2: 9999", "").bombs, 1);
}

static void an_impossible_position_is_refused_with_its_cause(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {
        {"", "needs a seed"},
        {"; hand1: 3; hand2: 4", "hand3 is missing"},
        {"; hand1: 3; hand2:; hand3: 4", "(hand2): a hand cannot be empty"},
        {"\nhand1: 3R\nhand2: 4\nhand3: D", "line 4 (hand3): too many of the card R"},
        {"; hand1: 333; hand2: 4; hand3: 5; discard: 33", "(discard): too many of the card 3"},
        {THREE_SMALL "; played2: 3333", "(played2): too many of the card 3"},
        {"; hand1: ?21; hand2: 4; hand3: 5", "has held 21 cards, but is dealt only 20"},
        {"; hand1: 3; hand2: ?17; hand3: 5; played2: 4", "has held 18 cards"},
        {"; hand1: ?20; hand2: ?17; hand3: ?17; discard: 3", "more cards than the pack"},
        {"; hand1: ?99999999999999999999; hand2: 4; hand3: 5", "more cards than the pack"},
        {THREE_SMALL "; discard: ?2", "(discard): only cards that are known"},
        {THREE_SMALL "; kitty: 34", "three cards, not 2"},
        {THREE_SMALL "; kitty: 34K", "but K is not in it"},
        {"; hand1: ?3; hand2: R; hand3: 5; kitty: 34R", "(kitty): too many of the card R"},
        {DEALT "; landlord: 1; kitty: 34R", "includes the kitty"},
        {DEALT "; kitty: 34B", "too many of the card B"},
        {DEALT "; discard: 34R", "before the bidding"},
        {DEALT "; bid: 2", "needs a landlord"},
        {":bidding=off; hand1: 3456789TJQKA2222B; hand2: ?17; hand3: ?17", "name its cards"},
        {THREE_SMALL "; bid: 4", "1, 2 or 3"},
        {THREE_SMALL "; bid: x", "1, 2 or 3"},
        {":bidding=rob" THREE_SMALL "; bid: 3", "1, 2, 4 or 8"},
        {THREE_SMALL "; landlord: 4", "(landlord): \"4\" is not a seat"},
        {THREE_SMALL "; table: 9", "with owner"},
        {THREE_SMALL "; owner: 2", "no table"},
        {THREE_SMALL "; table: 9T; owner: 2", "(table): 9T is not a combination"},
        {THREE_SMALL "; table: 9; owner: 2; turn: 2", "its own move"},
        {THREE_SMALL "; table: 9; owner: 2; played2: K", "last move in played2"},
        {":ban=trio-solo" THREE_SMALL "; played1: 999K", "banned"},
        {"; seed: 1; hand1: 3", "(hand1): the seed deals every card"},
    };
    for (int i = 0; i < KB_COUNT(cases); i++)
        ddz_refused(cases[i][0], "", cases[i][1]);
}

// The seat's view must hold `lines`, and read back as the same state.
static void expect_view(const char *position, const char *moves, int seat, const char *lines) {
    kb_record record = ddz_record(position, moves);
    kb_view view = view_of(&record, seat - 1);
    kb_text text = {0};
    kb_record_write(&view.seen, &text);
    if (!strstr(text.chars, lines))
        fail_msg("%s\nlacks\n%s", text.chars, lines);
    kb_record again = read_record(text.chars);
    assert_memory_equal(&again.state, &view.seen.state, sizeof(ddz_state));
    kb_record_free(&again);
    kb_text_free(&text);
    kb_view_free(&view);
    kb_record_free(&record);
}

static void a_view_keeps_what_is_public_and_nothing_else(void **unused) {
    (void)unused;
    expect_view(DEALT, "bid 1", 1, "hand2: ?17\nhand3: ?17\nkitty: ?3\nturn: 1\n");
    expect_view(DEALT, "bid 3", 2,
                "hand1: ?17\nhand2: 3344555666777888T\nhand3: ?17\nkitty: 34R\n");
    expect_view(":bidding=off" DEALT, "", 3, "hand1: 34R ?17\n");
    expect_view("; hand1: 5?3; hand2: 6; hand3: 7; kitty: 34K", "", 2,
                "hand1: 345K ?0\nhand2: 6\nhand3: ?\nkitty: 34K\nlandlord: 1\nbid: 1\nturn: 1");
    expect_view(":open=on" DEALT, "", 3, "hand1: 3456789TJQKA2222B\n");
    expect_view(THREE_SMALL, "", 1,
                "hand2: ?2\nhand3: ?2\nlandlord: 1\nbid: 1\ndiscard: 333444555666777888");
    expect_view("; hand1: 34; hand2: ?2K; hand3: ?", "", 1,
                "hand2: K ?2\nhand3: ?\nlandlord: 1\nbid: 1\nturn: 1");
    expect_view("; hand1: 34KK; hand2: 5; hand3: ?; kitty: 3K2; played1: 2", "", 2,
                "hand1: 3K ?2\n");
    expect_view("; hand1: 34; hand2: 5; hand3: ?; kitty: 3K2; discard: K2", "", 2, "hand1: 3 ?\n");
    expect_view("; hand1: ?20; hand2: 5; hand3: ?; kitty: 3K?", "", 2,
                "hand1: 3K ?18\nhand2: 5\nhand3: ?\nkitty: 3K ?\n");
    expect_view(
        "; hand1: 3; hand2: ?; hand3: ?; played1: 99, BR; played3: 5555; table: 5555; bid: 2", "",
        1, "bid: 2\nplayed1: 99, BR\nplayed3: 5555\ntable: 5555\nowner: 3\nturn: 1\n");
}

static void a_hidden_hand_plays_out_of_its_unseen_cards(void **unused) {
    (void)unused;
    const char *position = "; hand1: 3456789TJQKA2222B; hand2: ?17; hand3: ?17";
    assert_int_equal(ddz_after(position, "pass, bid 3, 555").known[1], 0);
    assert_int_equal(ddz_after(position, "pass, bid 3, kitty 55R, 5").known[1], ddz_cards("5R"));
    assert_int_equal(ddz_size(ddz_after(position, "pass, bid 3, kitty 55R, 555").hand[1]), 17);
    ddz_refused(position, "pass, bid 3, 5555", "cannot hold 5555");
    ddz_refused(position, "pass, bid 3, kitty 55R, 3, R", "cannot hold R");
}

static const char *const names[] = {"Ann", "Bo", "Cy"};

static void expect_table(const char *position, const char *moves, int viewer,
                         const char *expected) {
    kb_record record = ddz_record(position, moves);
    kb_text text = {0};
    kb_doudizhu_display.draw(&record.state, viewer, names, &(kb_style){.screen = true}, &text);
    assert_string_equal(kb_text_string(&text), expected);
    kb_text_clear(&text);
    kb_doudizhu_display.draw(&record.state, viewer, names, &(kb_style){true, true, KB_CHINESE},
                             &text);
    assert_true(strstr(text.chars, "地主") &&
                !strstr(text.chars, "\033[1;31m大王") == !strchr(expected, 'R'));
    kb_text_free(&text);
    kb_record_free(&record);
}

static void the_table_shows_what_the_viewer_sees(void **unused) {
    (void)unused;
    expect_table("; hand1: 33335TK; hand2: 4R; hand3: 678; kitty: 33K; bid: 2", "3333", 1,
                 "  Kitty: 3 3 K    Stake: 2 × 2 (bombs)\n"
                 "  Cy (peasant):  ▒ ▒ ▒  [3]\n"
                 "  Ann (landlord):  ▒ ▒ K  [3]\n\n"
                 "    To beat: 3 3 3 3  (bomb, Ann)\n\n"
                 "> Bo (peasant):  4 R  [2]\n");
    expect_table(DEALT, "bid 2", 2,
                 "  Kitty: ▒ ▒ ▒    Stake: 2\n"
                 "  Ann (offers 2):  ▒ ▒ ▒ ▒ ▒ ▒ ▒ ▒ ▒ ▒ ▒ ▒ ▒ ▒ ▒ ▒ ▒  [17]\n"
                 "> Bo:  ▒ ▒ ▒ ▒ ▒ ▒ ▒ ▒ ▒ ▒ ▒ ▒ ▒ ▒ ▒ ▒ ▒  [17]\n\n"
                 "    Bidding to be landlord\n\n"
                 "  Cy:  9 9 9 10 10 J J J Q Q Q K K K A A A  [17]\n");
}

static void expect_told(const char *position, const char *before, const char *typed,
                        const char *expected) {
    kb_record record = ddz_record(position, before);
    const kb_style style = {.screen = true};
    kb_text text = {0};
    kb_move move;
    assert_true(kb_record_read_move(&record, typed, &style, &move, &(kb_error){0}));
    kb_doudizhu_display.narrate(&record.state, move, names, &style, &text);
    assert_string_equal(kb_text_string(&text), expected);
    kb_text_free(&text);
    kb_record_free(&record);
}

static void a_move_is_told_with_what_follows_from_it(void **unused) {
    (void)unused;
    expect_told(DEALT, "", "bid 1", "Ann: bid 1\n");
    expect_told(DEALT, "pass, pass", "pass", "Cy: pass\nEveryone has passed\n");
    expect_told(DEALT, "bid 2, pass", "pass",
                "Cy: pass\nAnn: landlord at stake 2; the kitty is 3 4 R\n");
    expect_told(DEALT, "bid 3", "BR", "Ann: B R  (rocket)\nThe stake doubles, to 6\n");
    expect_told(THREE_SMALL, "", "4", "Ann: 4\nAnn: one card left\n");
    expect_told(DEALT, "bid 3, 3456789TJQKA, pass, pass, BR, pass, pass", "342222",
                "Ann: 3 4 2 2 2 2  (four with two solos)\nAnn: no cards left\nA spring: the stake "
                "doubles, to 12\n");
}

static void the_state_has_the_documented_fields(void **unused) {
    (void)unused;
    kb_record record = ddz_record("; hand1: 335K; hand2: 4R; hand3: 6?; kitty: 33K; bid: 2", "33");
    json_t *fields = kb_doudizhu_display.describe(&record.state, 1);
    json_t *expected = json_pack(
        "{s:i,s:[iii],s:i,s:i,s:[sss],s:s,s:s,s:i,s:[[s][][s]],s:[[ss][][]],s:[]}", "landlord", 1,
        "bids", 0, 0, 0, "stake", 2, "multiplier", 1, "kitty", "3", "3", "K", "table", "33", "kind",
        "pair", "owner", 1, "known", "K", "6", "played", "3", "3", "discard");
    json_object_update_new(expected,
                           json_pack("{s{sisisi} sb s[iii] s[iii] sn s[iii] sn si si}",
                                     "multipliers", "bombs", 1, "spring", 1, "show", 1, "doubling",
                                     false, "factors", 0, 0, 0, "shown", 0, 0, 0, "cap", "at_stake",
                                     4, 2, 2, "wild", "handicap", 0, "aside", 0));
    json_object_update_new(expected,
                           json_pack("{si si s[iii]}", "base", 2, "robs", 0, "multiples", 2, 1, 1));
    assert_true(json_equal(fields, expected));
    json_decref(fields);
    json_decref(expected);
    kb_record_free(&record);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cards_are_read_as_people_type_them),
        cmocka_unit_test(words_are_read_in_three_languages),
        cmocka_unit_test(every_move_reads_back_in_every_style),
        cmocka_unit_test(a_wrong_move_is_explained_in_the_players_language),
        cmocka_unit_test(a_position_has_sensible_defaults),
        cmocka_unit_test(an_impossible_position_is_refused_with_its_cause),
        cmocka_unit_test(a_view_keeps_what_is_public_and_nothing_else),
        cmocka_unit_test(a_hidden_hand_plays_out_of_its_unseen_cards),
        cmocka_unit_test(the_table_shows_what_the_viewer_sees),
        cmocka_unit_test(a_move_is_told_with_what_follows_from_it),
        cmocka_unit_test(the_state_has_the_documented_fields),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
