// Durak's cards, moves and positions as people type them, and what they are shown.
#include "games/durak/parts.h"
#include "support/records.h"
#include <stdio.h>

static const kb_style record_style = {0}, english = {.screen = true},
                      russian = {.screen = true, .lang = KB_RUSSIAN},
                      chinese = {.screen = true, .lang = KB_CHINESE};

#define LEADING                                                                                    \
    "game: durak:transfer=on; trump: H; hand1: 6S 6D 10H JC QD KC AS; hand2: 6C 7S 7D 8H"

static void assert_text(kb_text *text, const char *expected) {
    assert_string_equal(kb_text_string(text), expected);
    kb_text_free(text);
}

// `expected` is the move as a record writes it.
static void reads(const char *text, const kb_style *style, const char *typed,
                  const char *expected) {
    kb_record record = read_record(text);
    kb_error error = {0};
    kb_text written = {0};
    kb_move move = 0;
    if (!kb_record_read_move(&record, typed, style, &move, &error))
        fail_msg("%s: %s", typed, error.message);
    kb_durak.notation->write_move(&record.state, move, &record_style, &written);
    assert_text(&written, expected);
    kb_record_free(&record);
}

static void refuses(const char *text, const kb_style *style, const char *typed, const char *cause) {
    kb_record record = read_record(text);
    kb_error error = {.lang = style->lang};
    kb_move move;
    if (kb_record_read_move(&record, typed, style, &move, &error) || !strstr(error.message, cause))
        fail_msg("%s: expected \"%s\" in: %s", typed, cause, error.message);
    kb_record_free(&record);
}

static void cards_are_read_in_every_spelling(void **unused) {
    (void)unused;
    static const char *const spellings[][2] = {
        {"10h", "10H"},    {" 10 H ", "10H"},   {"１０Ｈ", "10H"},   {"10♥", "10H"},
        {"10♡", "10H"},    {"10♥️", "10H"}, {"H10", "10H"},      {"♥10", "10H"},
        {"10ч", "10H"},    {"10Х", "10H"},      {"ч10", "10H"},      {"红桃10", "10H"},
        {"VC", "JC"},      {"вк", "JC"},        {"Вт", "JC"},        {"DD", "QD"},
        {"♦Q", "QD"},      {"♦ d", "QD"},       {"Дб", "QD"},        {"方块Q", "QD"},
        {"кк", "KC"},      {"Тп", "AS"},        {"Т♠", "AS"},        {"d6", "6D"},
        {"6d6s", "6S 6D"}, {"d6 s6", "6S 6D"},  {"6п, 6б", "6S 6D"}, {"♠6♦6", "6S 6D"},
        {"6 пик", "6S"}};
    for (int i = 0; i < KB_COUNT(spellings); i++) {
        reads(LEADING, &record_style, spellings[i][0], spellings[i][1]);
        reads(LEADING, &russian, spellings[i][0], spellings[i][1]);
    }
    refuses(LEADING, &english, "d q", "\"d\" is not a card");
    refuses(LEADING, &english, "6", "\"6\" is not a card");
    refuses(LEADING, &english, "5s", "5S is not in the pack of 36");
}

static void words_are_read_in_every_language(void **unused) {
    (void)unused;
    static const char *const takes[] = {"TAKE", "беру", "Взять", "收牌", "pass", "pas", "пас"};
    static const char *const stops[] = {"done", "Бито!", "отбой", "结束", "pass", "pas", "пас"};
    for (int i = 0; i < KB_COUNT(takes); i++) {
        reads(LEADING "; moves: 6S", &record_style, takes[i], "take");
        reads(LEADING "; moves: 6S, 7S", &record_style, stops[i], "done");
    }
    reads(LEADING "; moves: 6S", &record_style, "Перевод 6к", "transfer 6C");
    reads(LEADING "; moves: 6S", &record_style, "转移梅花6", "transfer 6C");
}

static void latin_t_is_whichever_is_legal(void **unused) {
    (void)unused;
    const char *both = "game: durak; trump: H; hand1: 10S AS 10D AC; hand2: 6S 7S";
    reads(both, &russian, "TD", "10D");
    reads(both, &english, "TC", "AC");
    reads(both, &english, "TS TD", "10S 10D");
    refuses(both, &english, "TS", "which do you mean: 10♠ or A♠?");
    refuses(both, &english, "TH", "you do not hold 10♥");
    refuses(both, &russian, "TH", "у вас нет Т♥");
    refuses(both, &record_style, "TD", "write 10D or AD");
    assert_refused("game: durak; trump: H; hand1: TS; hand2: 6S", "write 10S or AS");
}

static void a_bare_cover_is_read_if_it_is_clear(void **unused) {
    (void)unused;
    const char *two_open = LEADING "; moves: 6S 6D";
    reads(two_open, &english, "7d", "6D/7D");
    reads(two_open, &english, "6s / 8h", "6S/8H");
    reads(LEADING "; moves: 6S", &english, "6s/7s", "7S");
    refuses(two_open, &english, "8h", "which do you mean: 6♠/8♥ or 6♦/8♥?");
    refuses(two_open, &english, "6c", "type: transfer 6♣");
    refuses(two_open, &english, "7s 7d", "cover one card at a time");
    refuses(two_open, &english, "6s/7s 6d/7d", "cover one card at a time");
    refuses(two_open, &english, "7s/8h", "7♠ is not waiting");
    refuses(two_open, &english, "6s/", "a card is missing");
    refuses(two_open, &english, "9c", "9♣ beats none of 6♠ 6♦");
}

static void an_illegal_move_says_why(void **unused) {
    (void)unused;
    refuses(LEADING "; moves: AS", &english, "7s", "7♠ does not beat A♠");
    refuses(LEADING "; moves: AS", &russian, "7п", "7♠ не бьёт Т♠");
    refuses(LEADING "; moves: AS", &chinese, "7s", "7♠ 压不住 A♠");
    refuses(LEADING "; moves: QD", &(kb_style){true, true, KB_ENGLISH}, "7d",
            "7♦ does not beat Q♦");
    refuses(LEADING "; moves: AS", &english, "done", "cover A♠, or say take");
    refuses(LEADING "; moves: AS", &english, "transfer 6c", "the rank led");
    refuses(LEADING "; moves: AS", &english, "transfer", "name the cards");
    refuses("game: durak; trump: H; hand1: 7S; hand2: 7D; moves: 7S", &english, "7d",
            "has no transfers");
    refuses("game: durak:transfer=on; trump: H; hand1: 7S; hand2: 7D; moves: 7S", &english, "7d",
            "too few cards to cover 2");
    refuses(LEADING, &english, "pass", "lead a card");
    refuses(LEADING, &english, "6s as", "of one rank");
    refuses(LEADING, &english, "6s 6s", "named twice");
    refuses(LEADING, &record_style, "7s", "seat 1 does not hold 7S");
    refuses(LEADING "; moves: 6S, 7S", &english, "as", "no card of its rank");
    refuses(LEADING "; moves: 6S, 7S", &english, "take", "only the defender");
    refuses(LEADING "; moves: 6S, 7S, 6D", &english, "transfer 6c", "too late to transfer");
    assert_refused("game: durak; trump: H; hand1: 6S 6D; hand2: 7S; moves: 6S 6D", "room for 1");
    assert_refused("game: durak; trump: H; hand1: 6S 6D 6C; hand2: ?3; moves: 6S, take, 6D 6C",
                   "one card at a time");
    assert_refused("game: durak; trump: H; hand1: 6S; hand2: 6D; moves: 6S, transfer 6D",
                   "has no transfers");
    assert_refused(
        "game: durak:transfer=on; trump: H; hand1: 6S; hand2: 6D; moves: 6S, transfer 6D",
        "too few cards to cover 2");
    assert_refused("game: durak:transfer=later; hand1: ?6; hand2: ?6; deck: ?23 AH; turn: 1; "
                   "moves: 6S, transfer 6D",
                   "first bout");
}

static void an_impossible_position_names_its_line_and_cause(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {
        {"hand1: 6S\nhand2: 6S\ntrump: H", "line 3 (hand2): 6S is named twice"},
        {"hand1: 6S\nhand2: 7S\ndeck: 7S", "line 4 (deck): 7S is named twice"},
        {"hand1: 2S; hand2: 7S; trump: H", "2S is not in the pack"},
        {"hand1: ?6; hand2: ?6; deck: ?24 AH; turn: 1", "(deck): more cards than the pack"},
        {"hand1: ?99999999999999999999; hand2: 6S", "(hand1): more cards than the pack"},
        {"hand1: 6S; trump: H", "hand2 is missing"},
        {"hand1: 6S; hand2: 7S; hand3: 8S; trump: H", "(hand3): this game has 2 players"},
        {"hand1: 6S; hand2: 7S", "the trump is missing"},
        {"hand1: 6S; hand2: 7S; deck: ?3", "(deck): the trump is missing"},
        {"hand1: 6S; hand2: 7S; trump: Z", "not a suit"},
        {"hand1: 6S; hand2: 7S; deck: 9D; trump: H", "(trump): the deck's last card, 9D"},
        {"hand1: 6H 7H 8H 9H 10H; hand2: JH QH KH AH; deck: ?; trump: H", "every trump"},
        {"hand1: 6S; hand2: 7S; trump: H; discard: ?", "(discard): everyone has seen"},
        {"hand1: 6S; hand2: 7S; trump: H; known1: 7S", "(known1): seat 1 does not hold 7S"},
        {"hand1: 6S; hand2: 7S; trump: H; known1: 8S", "(known1): seat 1 does not hold 8S"},
        {"hand1: 6S; hand2: 7S; trump: H; table: 9D/8D", "(table): 8D does not beat 9D"},
        {"hand1: 6S; hand2: 7S 8S; trump: H; table: 9D 10D", "must match a rank"},
        {"hand1: 6S; hand2: 7S; trump: H; table: 9D 9C", "too few cards"},
        {"hand1: 6S; hand2:; trump: H; table: 9D", "too few cards"},
        {"hand1:; hand2: 7S; trump: H; table: 9D/10D", "this bout is over"},
        {"hand1: 6S; hand2: 7S; trump: H; table: 9D; taking: yes", "this bout is over"},
        {"hand1: ?6; hand2: ?6; trump: H; table: 6S/7S 6D/7D 6C/7C 6H/8H 8S/9S 8D 8C",
         "room for 6"},
        {"hand1: 6S; hand2: 7S; trump: H; taking: yes", "(taking): the table has no open card"},
        {"hand1: 6S; hand2: 7S; trump: H; taking: maybe", "neither yes nor no"},
        {"hand1: 6S; hand2: 7S; trump: H; table: 9D; leader: 1; turn: 1", "(turn): seat 1 cannot"},
        {"hand1: 6S; hand2: 7S; trump: H; table: 8D/9D; leader: 1; turn: 2", "seat 2 cannot"},
        {"hand1: 6S; hand2: 7S; trump: H; leader: 1; turn: 2", "the leader's turn"},
        {"hand1: 6S; hand2: 7S; trump: H; turn: 3", "not a seat"},
        {"hand1:; hand2: 7S; deck: 9H", "(hand1): between bouts no hand is empty"},
        {"hand1:; hand2:; trump: H", "nobody holds a card"},
        {"hand1: 7H 6S 7S 8S 9S 10S; hand2: ?6; deck: ?23 AH", "hidden cards decide who leads"},
        {"seed: 1; hand1: 6S", "either a seed or cards"}};
    for (int i = 0; i < KB_COUNT(cases); i++) {
        char text[200];
        snprintf(text, sizeof text, "game: durak\n%s", cases[i][0]);
        assert_refused(text, cases[i][1]);
    }
    assert_refused("game: durak:players=3; trump: H; hand1:; hand2: 6S; hand3: 7S; turn: 1",
                   "is out");
}

static void expect_turn(const char *text, int seat) {
    kb_record record = read_record(text);
    assert_int_equal(kb_record_turn(&record) + 1, seat);
    kb_record_free(&record);
}

static void the_turn_has_a_default(void **unused) {
    (void)unused;
    expect_turn("game: durak; hand1: 7S; hand2: 6H; trump: H", 1);
    expect_turn("game: durak; hand1: ?6; hand2: 6H 6S 7S 8S 9S 10S; deck: ?23 AH", 2);
    expect_turn("game: durak; hand1: ?6; hand2: 7H 6S 7S 8S 9S 10S; deck: ?23 6H", 2);
    expect_turn("game: durak; hand1: 9H 6D 7D 8D 9D JD; hand2: 8H 6S 7S 8S 9S JS; deck: ?23 AH", 2);
    expect_turn("game: durak; hand1: 7S; hand2: 6H; trump: H; table: 6S/8S 6D", 2);
    expect_turn("game: durak; hand1: 7S; hand2: 6H; trump: H; table: 6S/8S; leader: 2", 2);
    expect_turn("game: durak; hand1: 7S; hand2: 6H; trump: H; table: 6S; turn: 1", 1);
    expect_turn("game: durak; hand1: 7S; hand2: 6H 7H; trump: H; table: 6S; taking: yes", 1);
    expect_turn("game: durak:players=3; hand1:; hand2: 6H; hand3: 7H; trump: H", 2);
    expect_turn("game: durak:players=3; hand1:; hand2: 6H; hand3: 7H; trump: H; table: 6S/7S", 3);
    expect_turn("game: durak; seed: 1; turn: 1", 1);
    expect_turn("game: durak; seed: 1; turn: 2", 2);
}

#define MID_BOUT                                                                                   \
    "game: durak; hand1: AH 6C KS; known1: KS; hand2: 9D 7D 10C; known2: 9D\n"                     \
    "deck: 8C JD QH; table: 6S/7S 6D; discard: AS AD"

static void a_view_keeps_what_is_public(void **unused) {
    (void)unused;
    kb_record record = read_record(MID_BOUT);
    kb_view view = view_of(&record, 0);
    kb_text text = {0};
    kb_durak.notation->write_setup(&view.seen.setup, &text);
    assert_text(&text, "hand1: 6C KS AH\nknown1: KS\nhand2: 9D ?2\ndeck: ?2 QH\ntrump: H\n"
                       "table: 6S/7S 6D\nleader: 1\ndiscard: 6H 7H 7C 8S 8H 8D 9S 9H 9C 10S 10H "
                       "10D JS JH JC QS QD QC KH KD KC AS AD AC\nturn: 2\n");
    kb_view_free(&view);
    kb_record_free(&record);
}

static const char *const names[] = {"You", "Bot"};

static void the_table_shows_what_the_viewer_sees(void **unused) {
    (void)unused;
    kb_record record = read_record(MID_BOUT);
    kb_text text = {0};
    kb_durak.display->draw(&record.state, 0, names, &english, &text);
    assert_text(&text, "  Trump: ♥    Discarded: 24    Deck: 3, ending with Q♥\n"
                       "> Bot (defending):  ▒ ▒  9♦  [3]\n\n"
                       "    Table:  6♠/7♠  6♦\n\n"
                       "  You (attacking):  6♣ K♠  A♥  [3]\n");
    kb_durak.display->draw(&record.state, 0, names, &(kb_style){true, true, KB_RUSSIAN}, &text);
    assert_non_null(strstr(kb_text_string(&text), "К♠  \033[31mТ♥\033[39m"));
    kb_text_free(&text);
    json_t *fields = kb_durak.display->describe(&record.state, 0);
    json_t *expected = json_loads(
        "{\"trump\":\"H\","
        "\"trump_card\":\"QH\",\"deck_size\":3,\"deck\":null,\"table\":[{\"attack\":\"6S\","
        "\"cover\":\"7S\"},{\"attack\":\"6D\",\"cover\":null}],\"leader\":1,\"defender\":2,"
        "\"taking\":false,\"known\":[[\"KS\"],[\"9D\"]],\"out\":[],\"room\":2,"
        "\"done\":[],\"shown\":false,\"teams\":null,\"places\":null,\"epaulettes\":null}",
        0, NULL);
    assert_int_equal(json_array_size(json_object_get(fields, "discard")), 24);
    json_object_del(fields, "discard");
    assert_true(json_equal(fields, expected));
    json_decref(fields);
    json_decref(expected);
    kb_record_free(&record);
}

static void expect_story(const char *text, const char *typed, const char *story) {
    kb_record record = read_record(text);
    kb_text told = {0};
    kb_move move;
    assert_true(kb_record_read_move(&record, typed, &english, &move, &(kb_error){0}));
    kb_durak.display->narrate(&record.state, move, names, &english, &told);
    assert_text(&told, story);
    kb_record_free(&record);
}

static void a_move_is_told_with_what_follows(void **unused) {
    (void)unused;
    expect_story(MID_BOUT, "7d", "Bot: cover 6♦ with 7♦\n");
    expect_story(MID_BOUT "; moves: take", "done",
                 "You: done\nBot: pick up 6♠ 6♦ 7♠\nYou: draw 3, ending with Q♥\n"
                 "The deck is empty; the trump is ♥\n");
    expect_story("game: durak; trump: H; hand1: 6S 9C; hand2: 7S; moves: 6S", "7s",
                 "Bot: cover 6♠ with 7♠\nDiscarded: 6♠ 7♠\nBot: no cards left\n");
    expect_story(LEADING "; moves: 6S", "transfer 6c", "Bot: transfer 6♣ (to You)\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cards_are_read_in_every_spelling),
        cmocka_unit_test(words_are_read_in_every_language),
        cmocka_unit_test(latin_t_is_whichever_is_legal),
        cmocka_unit_test(a_bare_cover_is_read_if_it_is_clear),
        cmocka_unit_test(an_illegal_move_says_why),
        cmocka_unit_test(an_impossible_position_names_its_line_and_cause),
        cmocka_unit_test(the_turn_has_a_default),
        cmocka_unit_test(a_view_keeps_what_is_public),
        cmocka_unit_test(the_table_shows_what_the_viewer_sees),
        cmocka_unit_test(a_move_is_told_with_what_follows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
