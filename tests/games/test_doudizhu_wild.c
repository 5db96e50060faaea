// Wild cards and shuttles. The lists are held against a slow generator that tries every part of a
// hand with every substitution, and reads the result with no help from the engine's wild code.
#include "games/doudizhu/parts.h"
#include "games/doudizhu/text/text.h"
#include "record/legal.h"
#include "support/doudizhu.h"
#include <stdlib.h>

#define SEVENS ":players=2,wild=on; wild: 7; "

// What tells one move from another, and the fewest stars that it can be written with.
typedef struct {
    ddz_counts cards;
    kb_move body; // kind, rank, length and DDZ_ONE_EACH
    int stars;
} slow_move;

typedef struct {
    const ddz_state *s;
    slow_move found[KB_MAX_LEGAL_MOVES];
    int count;
} slow_list;

static kb_move body_of(kb_move move) {
    return move & (DDZ_MOVE(15, 15, 15) | DDZ_ONE_EACH);
}

// 0 for no bomb, and else higher for a better one.
static int bomb_power(const ddz_state *s, kb_move body, ddz_counts cards) {
    if (ddz_kind_of(body) != DDZ_BOMB)
        return ddz_kind_of(body) == DDZ_ROCKET ? 400 : 0;
    int wilds = ddz_count(cards, ddz_lowest(s->wild));
    return (wilds == 4 ? 300 : wilds ? 100 : 200) + ddz_rank_of(body);
}

static bool slow_beats(const ddz_state *s, kb_move body, ddz_counts cards) {
    kb_move table = body_of(s->table);
    int own = bomb_power(s, body, cards), other = bomb_power(s, table, ddz_cards_of(s->table));
    if (own || other)
        return own > other;
    return ddz_same_shape(body, table) && ddz_rank_of(body) > ddz_rank_of(table);
}

static slow_move *find(slow_list *list, ddz_counts cards, kb_move body) {
    for (int i = list->count - 1; i >= 0; i--)
        if (list->found[i].cards == cards && list->found[i].body == body)
            return &list->found[i];
    return NULL;
}

static void try_reading(slow_list *list, ddz_counts cards, ddz_counts as, int stars) {
    const ddz_state *s = list->s;
    if (!ddz_holds(s->pack, as) || (stars && ddz_wilds(s, cards) == cards))
        return;
    kb_move body = body_of(s->any_kickers ? kb_ddz_any_kicker_move_of(as, s->table, s->bans)
                                          : kb_ddz_move_of(as));
    if (!body || ddz_banned(s->bans, ddz_kind_of(body)) ||
        (s->table && !slow_beats(s, body, cards)))
        return;
    slow_move *known = find(list, cards, body);
    if (known)
        known->stars = kb_min(known->stars, stars);
    else
        list->found[list->count++] = (slow_move){cards, body, stars};
}

static void substitute(slow_list *list, ddz_counts cards, ddz_counts as, int wilds, int from,
                       int stars) {
    if (!wilds)
        try_reading(list, cards, as, stars);
    for (int rank = from; wilds && rank <= DDZ_TWO; rank++)
        substitute(list, cards, as + ddz_one(rank), wilds - 1, rank,
                   stars + (ddz_one(rank) != list->s->wild));
}

static void try_parts(slow_list *list, ddz_counts part, int rank) {
    ddz_counts wilds = ddz_wilds(list->s, part);
    if (rank == DDZ_RANKS) {
        substitute(list, part, part - wilds, ddz_size(wilds), 0, 0);
        return;
    }
    for (int n = 0; n <= ddz_count(list->s->hand[0], rank); n++)
        try_parts(list, part + ddz_one(rank) * (unsigned)n, rank + 1);
}

static void check_text(const kb_state *state, kb_move move) {
    kb_error error = {0};
    kb_move read = DDZ_PASS, readings[DDZ_MAX_READINGS];
    char *text = kb_fold(kb_ddz_move_name(move, &(kb_style){0}).text, &error);
    if (!kb_ddz_read_move(state, text, &(kb_style){0}, &read, &error) || read != move ||
        !kb_ddz_check_move(state, move, &(kb_style){0}, &error))
        fail_msg("%s does not read back: %s", text, error.message);
    free(text);
    const ddz_state *s = ddz_of(state);
    int count = kb_ddz_readings(s, ddz_cards_of(move), s->table, readings);
    assert_true(kb_find_move(readings, count, move) >= 0);
}

// Returns how many moves have stars.
static int compare(const kb_state *state) {
    static slow_list list;
    static kb_move moves[KB_MAX_LEGAL_MOVES];
    const ddz_state *s = list.s = ddz_of(state);
    list.count = 0;
    try_parts(&list, 0, 0);
    int count = kb_doudizhu_rules.all_moves(state, moves), starred = 0;
    for (int i = 0; i < count; i++) {
        if (!moves[i])
            continue;
        slow_move *slow = find(&list, ddz_cards_of(moves[i]), body_of(moves[i]));
        if (!slow || slow->stars != ddz_size(ddz_stars_of(moves[i])))
            fail_msg("%s is listed wrongly or twice",
                     kb_ddz_move_name(moves[i], &(kb_style){0}).text);
        starred += slow->stars > 0;
        slow->stars = -1;
        check_text(state, moves[i]);
    }
    assert_int_equal(count, list.count + (s->table != DDZ_PASS));
    assert_true(!s->table || count == 1 || ddz_may_beat(s, s->hand[0], s->table));
    return starred;
}

// From a few ranks side by side, so that there are planes, bombs and shuttles.
static ddz_counts random_hand(const ddz_state *s, int wilds, int size, kb_rng *rng) {
    ddz_counts hand = s->wild * (unsigned)wilds;
    int width = 4 + kb_rng_below(rng, 8), lowest = kb_rng_below(rng, DDZ_RANKS + 1 - width);
    for (int tries = 0; ddz_size(hand) < size && tries < 100; tries++) {
        ddz_counts card = ddz_one(lowest + kb_rng_below(rng, width));
        hand += card != s->wild && ddz_holds(s->pack, hand + card) ? card : 0;
    }
    return hand;
}

static void every_substitution_is_listed_once(void **unused) {
    (void)unused;
    kb_rng rng = kb_rng_from(1);
    int starred[2] = {0}; // leads and answers
    for (int trial = 0; trial < REPEATS(600); trial++) {
        kb_state state = {0};
        ddz_state *s = (ddz_state *)&state;
        *s = (ddz_state){.pack = trial % 7 ? DDZ_PACK : DDZ_DUEL_PACK, .seats = 2, .owner = 1};
        s->wild = kb_bit(kb_rng_member(ddz_at_least(s->pack, 4), &rng));
        s->any_kickers = trial % 3 == 0;
        s->bans = (uint8_t)(trial % 5 ? 0 : kb_rng_below(&rng, 16));
        int wilds = kb_rng_below(&rng, 5), most = wilds > 2 ? 14 : wilds == 2 ? 17 : DDZ_MAX_HAND;
        s->hand[0] = random_hand(s, wilds, 5 + kb_rng_below(&rng, most - 4), &rng);
        kb_move leads[KB_MAX_MOVES];
        ddz_counts other = random_hand(s, 4 - wilds, 4 + kb_rng_below(&rng, 9), &rng);
        if (!s->hand[0] || !other)
            continue;
        int count = ddz_legal_moves(s, other, DDZ_PASS, leads);
        s->table = trial % 2 ? leads[kb_rng_below(&rng, count)] : DDZ_PASS;
        starred[s->table != DDZ_PASS] += compare(&state);
    }
    assert_true(starred[0] > REPEATS(10000) && starred[1] > REPEATS(500));
}

// No hand that a search by single swaps could find has more moves than these.
static void the_longest_lists_fit(void **unused) {
    (void)unused;
    static const struct {
        const char *position;
        int count;
    } hands[] = {
        {":players=2,kickers=any; hand1: 4567888899990000JQKA; hand2: B", 978},
        {":players=2,wild=on; wild: 2; hand1: 345677888990JQKA2222; hand2: B", 13886},
        {":players=2,wild=on,kickers=any; wild: 2; hand1: 345666777890JQKA2222; hand2: B", 16377},
    };
    for (int i = 0; i < KB_COUNT(hands); i++) {
        kb_record record = ddz_record(hands[i].position, "");
        kb_legal legal;
        assert_true(kb_legal_list(&legal, &kb_doudizhu_rules, &record.state, 0));
        assert_int_equal(legal.count, hands[i].count);
        for (int at = 0; at < kb_min(legal.count, KB_MAX_MOVES); at++)
            assert_true(kb_find_move(legal.moves, legal.count, legal.few[at]) >= 0);
        for (int at = 0; at < legal.count; at++)
            if (!ddz_stars_of(legal.moves[at]) || ddz_is_bomb(legal.moves[at]))
                assert_true(kb_find_move(legal.few, KB_MAX_MOVES, legal.moves[at]) >= 0);
        kb_legal_free(&legal);
        kb_record_free(&record);
    }
}

static void stars_follow_the_natural_cards(void **unused) {
    (void)unused;
    ddz_expect(SEVENS "hand1: 3337; hand2: B", "", "1: 3, 7, 33, 333, 3337, 33*, 333*, 3333*");
    ddz_expect(SEVENS "hand1: 77; hand2: B", "", "1: 7, 77");
    ddz_expect(SEVENS "hand1: 34577; hand2: B", "3456*7", "scores 1 0, points 1 -1");
    ddz_expect(SEVENS "hand1: 34577; hand2: B", "6* 7 5 4 3", "scores 1 0, points 1 -1");
    // The kicker is a 7 whatever it is typed as.
    assert_int_equal(ddz_after(SEVENS "hand1: 33379; hand2: B", "3335*").table,
                     ddz_after(SEVENS "hand1: 33379; hand2: B", "3337").table);
}

static void bombs_go_by_class_and_then_by_rank(void **unused) {
    (void)unused;
    ddz_expect(SEVENS "hand1: AAA79; hand2: 3333KKK2227", "AAAA*", "2: 3333, pass, 2222*");
    ddz_expect(SEVENS "hand1: 44449; hand2: 333355552227", "4444", "2: 5555, pass");
    ddz_expect(SEVENS "hand1: 22229; hand2: 7777A", "2222", "2: pass, 7777");
    ddz_expect(SEVENS "hand1: 77779; hand2: 2222BR", "7777", "2: BR, pass");
    ddz_expect(SEVENS "hand1: 3337; hand2: 4", "3333*", "scores 1 0, points 2 -2");
}

static void cards_without_stars_take_their_one_reading(void **unused) {
    (void)unused;
    assert_int_equal(ddz_kind_of(ddz_after(SEVENS "hand1: 33379; hand2: B", "3337").table),
                     DDZ_TRIO_SOLO);
    assert_true(ddz_after(SEVENS "hand1: 59; hand2: 33379", "5, 3337").table & DDZ_SOFT);
    ddz_expect(SEVENS "hand1: 97; hand2: B", "97", "scores 1 0, points 1 -1");
    ddz_refused(SEVENS "hand1: 9TJQ7; hand2: B", "9TJQ7", "one of them: 8*9TJQ, 9TJQK*");
    kb_record record = ddz_record(SEVENS "hand1: 33379; hand2: B", "");
    kb_move readings[KB_MAX_READINGS];
    assert_int_equal(kb_record_readings(&record, " 3 3 3 7 ", readings), 2);
    assert_int_equal(kb_record_readings(&record, "3333*", readings), 0);
    kb_record_free(&record);
}

static void wrong_stars_are_refused(void **unused) {
    (void)unused;
    ddz_refused(SEVENS "hand1: 3339; hand2: B", "3333*", "too few wilds (7) for 3333*");
    ddz_refused(SEVENS "hand1: 779; hand2: B", "2*2*", "of their own rank");
    ddz_refused(SEVENS "hand1: 7R9; hand2: 3", "B*R", "cannot stand for a joker");
    ddz_refused(SEVENS "hand1: 333379; hand2: B", "33333*", "too many of the card 3");
    ddz_refused(SEVENS "hand1: 37; hand2: B", "*33", "straight after the rank");
    ddz_refused(SEVENS "hand1: 33*; hand2: B", "", "belongs only in a move");
    ddz_refused(":players=2; hand1: 3337; hand2: B", "3333*", "needs wild=on");
    ddz_refused(":wild=on; seed: 1; wild: R", "", "no joker");
    ddz_refused("; seed: 1; wild: 7", "", "needs wild=on");
}

static kb_text written_view(const char *position, const char *moves) {
    kb_record record = ddz_record(position, moves);
    kb_view view = view_of(&record, 0);
    kb_text text = {0};
    kb_record_write(&view.seen, &text);
    kb_text_add(&text, "%d", ddz_of(&view.seen.state)->undrawn_wild != 0);
    kb_view_free(&view);
    kb_record_free(&record);
    return text;
}

static void no_view_has_the_wild_rank_until_it_is_drawn(void **unused) {
    (void)unused;
    static const char *const pairs[][2] = {
        {":wild=on; seed: 1; wild: 7", ":wild=on; seed: 1; wild: K"},
        {":wild=on,open=on; seed: 1; wild: 7", ":wild=on,open=on; seed: 1; wild: K"},
    };
    for (int i = 0; i < KB_COUNT(pairs); i++) {
        kb_text a = written_view(pairs[i][0], "bid 1"), b = written_view(pairs[i][1], "bid 1");
        kb_text after = written_view(pairs[i][0], "bid 3");
        assert_string_equal(a.chars, b.chars);
        assert_true(!strstr(a.chars, "wild:") && a.chars[a.length - 1] == '0');
        assert_non_null(strstr(after.chars, "wild: 7\n"));
        kb_text_free(&a);
        kb_text_free(&b);
        kb_text_free(&after);
    }
}

static void a_view_is_told_the_wild_rank(void **unused) {
    (void)unused;
    const char *view = ":wild=on; hand1: ?17; hand2: 3456789TJQKA222BR; hand3: ?17";
    ddz_state s = ddz_after(view, "bid 3, kitty 345, wild 7, 3333*");
    assert_int_equal(s.played[0], ddz_cards("3337"));
    ddz_refused(view, "bid 3, 33", "add \"wild RANK\"");
    ddz_refused(view, "bid 1, wild 7", "when the landlord has the kitty");
    ddz_refused(view, "bid 3, wild 7, wild 8", "is 7 already");
}

static void positions_keep_their_stars(void **unused) {
    (void)unused;
    kb_text text =
        written_view(SEVENS "hand1: 9; hand2: 44447; played1: 55*, 3333*; table: 3333*", "");
    assert_non_null(strstr(text.chars, "played1: 55*, 3333*\n"));
    assert_non_null(strstr(text.chars, "table: 3333*\n"));
    kb_text_free(&text);
}

#define ANY ":players=2,kickers=any; "

static void shuttles_have_four_shapes(void **unused) {
    (void)unused;
    const char *hands = ANY "hand1: 333344445566778899; hand2: TTTTJJJJQQKKAA22";
    static const char *const tricks[][2] = {
        {"3333444456", "TTTTJJJJQK"},
        {"333344445678", "TTTTJJJJQKA2"},
        {"333344445678", "TTTTJJJJQQKK"},
        {"333344445566", "TTTTJJJJQQKK"},
    };
    for (int i = 0; i < KB_COUNT(tricks); i++) {
        kb_text moves = {0};
        kb_text_add(&moves, "%s, %s", tricks[i][0], tricks[i][1]);
        ddz_state s = ddz_after(hands, moves.chars);
        assert_true(ddz_is_shuttle(s.table) && s.owner == 1 && s.bombs == 0);
        kb_text_free(&moves);
    }
    ddz_expect(hands, "3333444455667788, TTTTJJJJQQKKAA22", "scores 0 1, points -1 1");
    ddz_refused(hands, "333344445566, TTTTJJJJQKA2", "does not beat");
    ddz_refused(hands, "3333444456, TTTTJJJJQQKK", "does not beat");
    ddz_refused(ANY "hand1: 5; hand2: 3333444456; table: TTTTJJJJQK; owner: 1", "3333444456",
                "does not beat");
    ddz_expect(ANY "hand1: 5; hand2: 3333; table: TTTTJJJJQK; owner: 1", "", "2: 3333, pass");
    ddz_refused(":players=2; hand1: 3333444456; hand2: B", "3333444456", "kickers=any");
    ddz_refused(ANY "hand1: AAAA222256; hand2: B", "AAAA222256", "not a combination");
    // These cards are a plane.
    assert_false(
        ddz_is_shuttle(ddz_after(ANY "hand1: 3333444455569; hand2: B", "333344445556").table));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_substitution_is_listed_once),
        cmocka_unit_test(the_longest_lists_fit),
        cmocka_unit_test(stars_follow_the_natural_cards),
        cmocka_unit_test(bombs_go_by_class_and_then_by_rank),
        cmocka_unit_test(cards_without_stars_take_their_one_reading),
        cmocka_unit_test(wrong_stars_are_refused),
        cmocka_unit_test(no_view_has_the_wild_rank_until_it_is_drawn),
        cmocka_unit_test(a_view_is_told_the_wild_rank),
        cmocka_unit_test(positions_keep_their_stars),
        cmocka_unit_test(shuttles_have_four_shapes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
