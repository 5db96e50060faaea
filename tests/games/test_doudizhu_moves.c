// Dou Dizhu's counts, the set of moves, and random playouts.
#include "games/doudizhu/parts.h"
#include "support/doudizhu.h"
#include <math.h>

#define STANDARD_PLAYS 27471 // all but the pass

static kb_move every_move[STANDARD_PLAYS];

static int list_every_move(void **unused) {
    (void)unused;
    return kb_ddz_moves(DDZ_PACK, DDZ_PASS, 0, every_move) != STANDARD_PLAYS;
}

// Cards from a few neighbouring ranks, or from all, so that planes and fours are common.
static ddz_counts random_hand(kb_rng *rng) {
    int span = 5 + kb_rng_below(rng, DDZ_RANKS - 4);
    uint8_t faces[KB_MAX_CARDS] = {0};
    int count =
        ddz_faces(DDZ_PACK & 15 * ddz_run(kb_rng_below(rng, DDZ_RANKS - span + 1), span), faces);
    kb_shuffle(rng, faces, count);
    ddz_counts hand = 0;
    for (int i = kb_rng_below(rng, kb_min(count, DDZ_MAX_HAND)); i >= 0; i--)
        hand += ddz_one(faces[i]);
    return hand;
}

static int find(const kb_move *moves, int count, kb_move move) {
    while (--count >= 0 && moves[count] != move)
        continue;
    return count;
}

static void bit_tricks_agree_with_loops(void **unused) {
    (void)unused;
    kb_rng rng = kb_rng_from(1);
    for (int trial = 0; trial < 2000; trial++) {
        ddz_counts a = trial ? random_hand(&rng) : DDZ_PACK, b = random_hand(&rng);
        int size = 0, held = 0;
        for (int rank = 0; rank < DDZ_RANKS; rank++) {
            int count = ddz_count(a, rank);
            size += count;
            assert_int_equal(ddz_count(ddz_without(a, b), rank),
                             kb_max(count - ddz_count(b, rank), 0));
            for (int times = 1; times <= 4; times++)
                assert_int_equal(ddz_count(ddz_at_least(a, times), rank), count >= times);
            if (count)
                assert_int_equal(ddz_nth(ddz_at_least(a, 1), held++), rank);
        }
        assert_int_equal(ddz_size(a), size);
    }
}

static void each_kind_has_its_number_of_moves(void **unused) {
    (void)unused;
    static const int expected[DDZ_ROCKET + 1][2] = {
        [DDZ_SOLO] = {15, 36},         [DDZ_PAIR] = {13, 52},
        [DDZ_TRIO] = {13, 45},         [DDZ_TRIO_SOLO] = {182, 21822},
        [DDZ_TRIO_PAIR] = {156, 2939}, [DDZ_FOUR_SOLOS] = {1326},
        [DDZ_FOUR_PAIRS] = {858},      [DDZ_BOMB] = {13},
        [DDZ_ROCKET] = {0, 1},
    };
    int found[DDZ_ROCKET + 1][2] = {0};
    for (int i = 0; i < STANDARD_PLAYS; i++)
        found[ddz_kind_of(every_move[i])][ddz_length_of(every_move[i]) > 1]++;
    assert_memory_equal(found, expected, sizeof found);
    kb_move bodies[DDZ_MAX_RARE_BODIES];
    assert_int_equal(kb_ddz_rare_bodies(DDZ_PACK, 0, bodies), DDZ_MAX_RARE_BODIES);
}

static void every_set_of_cards_has_one_reading(void **unused) {
    (void)unused;
    for (int i = 0; i < STANDARD_PLAYS; i++) {
        ddz_counts set = ddz_cards_of(every_move[i]);
        assert_in_range(ddz_size(set), 1, DDZ_MAX_HAND);
        assert_int_equal(kb_ddz_move_of(set), every_move[i]);
        assert_int_equal(kb_ddz_any_kicker_move_of(set, DDZ_PASS, 0), every_move[i]);
    }
    kb_rng rng = kb_rng_from(2);
    for (int trial = 0; trial < 3000; trial++) {
        kb_move move = kb_ddz_move_of(random_hand(&rng));
        assert_true(!move || find(every_move, STANDARD_PLAYS, move) >= 0);
    }
}

static void the_limits_on_chains_and_kickers_hold(void **unused) {
    (void)unused;
    static const char *const legal[] = {
        "3456789tjqka",
        "qqkkaa",
        "kkkaaa",
        "33344455",
        "333344",
        "333r",
        "333444555777",
        "qqqkkkaaa222",
        "33344422aa",
        "33334455",
        "333444555666777888",
    };
    static const char *const illegal[] = {
        "3456",
        "jqka2",
        "kkaa22",
        "3344",
        "aaa222",
        "333br",
        "3333br",
        "333444br",
        "33334444",
        "3334445555",
        "33334",
        "333445",
        "3334445566777",
        "333444555666777888999",
        "3334445556667777",
        "3334445556669999",
        "33344455566677789",
        "333444555666777889tj2",
    };
    for (int i = 0; i < KB_COUNT(legal); i++)
        assert_int_equal(ddz_cards_of(kb_ddz_move_of(ddz_cards(legal[i]))), ddz_cards(legal[i]));
    for (int i = 0; i < KB_COUNT(illegal); i++)
        assert_int_equal(kb_ddz_move_of(ddz_cards(illegal[i])), DDZ_PASS);
}

static void any_kickers_are_read_by_the_table_or_as_the_longest_plane(void **unused) {
    (void)unused;
    static const struct {
        const char *cards, *table;
        unsigned bans;
        ddz_kind kind;
        int rank, length;
    } cases[] = {
        {"7777br", "", 0, DDZ_FOUR_SOLOS, 4, 1},
        {"666777br", "", 0, DDZ_TRIO_SOLO, 3, 2},
        {"33334444", "", 0, DDZ_TRIO_SOLO, 0, 2},
        {"33334444", "", 1, DDZ_FOUR_PAIRS, 1, 1},
        {"33335555", "", 0, DDZ_FOUR_PAIRS, 2, 1},
        {"55556666", "33334477", 0, DDZ_FOUR_PAIRS, 3, 1},
        {"3334445555", "", 0, DDZ_TRIO_PAIR, 0, 2},
        {"3334445556667779", "", 0, DDZ_TRIO_SOLO, 1, 4},
        {"33334444555566667777", "", 0, DDZ_TRIO_SOLO, 0, 5},
        {"666777888999", "333444555jqk", 0, DDZ_TRIO_SOLO, 4, 3},
        {"666777888999", "", 0, DDZ_TRIO, 3, 4},
        {"7777", "3334", 0, DDZ_BOMB, 4, 1},
        {"333br", "", 0, DDZ_PASS, 0, 0},
    };
    for (int i = 0; i < KB_COUNT(cases); i++) {
        ddz_counts set = ddz_cards(cases[i].cards);
        kb_move move = kb_ddz_any_kicker_move_of(set, kb_ddz_move_of(ddz_cards(cases[i].table)),
                                                 cases[i].bans);
        assert_int_equal(move & DDZ_MOVE(15, 15, 15),
                         DDZ_MOVE(cases[i].kind, cases[i].rank, cases[i].length));
        assert_int_equal(ddz_cards_of(move), move ? set : 0);
    }
}

// The rule in words, with no trick.
static bool plainly_beats(kb_move move, kb_move table) {
    ddz_kind kind = ddz_kind_of(move), other = ddz_kind_of(table);
    if (kind == DDZ_ROCKET || other == DDZ_ROCKET)
        return other != DDZ_ROCKET;
    if (kind == DDZ_BOMB && other != DDZ_BOMB)
        return true;
    return kind == other && ddz_length_of(move) == ddz_length_of(table) &&
           ddz_rank_of(move) > ddz_rank_of(table);
}

// A lead of some other hand, or now and then nothing.
static kb_move random_table(kb_rng *rng, unsigned bans) {
    kb_move moves[KB_MAX_MOVES];
    int count = kb_ddz_moves(random_hand(rng), DDZ_PASS, bans, moves);
    return kb_rng_below(rng, 3) ? moves[kb_rng_below(rng, count)] : DDZ_PASS;
}

static void a_hand_lists_just_the_moves_that_it_holds_and_that_beat(void **unused) {
    (void)unused;
    kb_rng rng = kb_rng_from(3);
    for (int trial = 0; trial < 1000; trial++) {
        unsigned bans = trial % 2 ? (unsigned)kb_rng_below(&rng, 16) : 0;
        ddz_counts hand = random_hand(&rng);
        kb_move table = random_table(&rng, bans), moves[KB_MAX_MOVES];
        int count = kb_ddz_moves(hand, table, bans, moves), expected = table != DDZ_PASS;
        for (int i = 0; i < STANDARD_PLAYS; i++) {
            kb_move move = every_move[i];
            if ((table && !plainly_beats(move, table)) || !ddz_holds(hand, ddz_cards_of(move)) ||
                ddz_banned(bans, ddz_kind_of(move)))
                continue;
            assert_true(find(moves, count, move) >= 0);
            assert_true(!table || ddz_beats(move, table));
            expected++;
        }
        assert_int_equal(count, expected);
        assert_int_equal(find(moves, count, DDZ_PASS) >= 0, table != DDZ_PASS);
        assert_true(!table || ddz_can_beat(hand, table) == (count > 1));
    }
}

// Draws single random moves from the state, and compares them with its list by chi-squared.
static void assert_uniform(const kb_state *state, kb_rng *rng) {
    enum { DRAWS_FOR_A_MOVE = 60 };
    const ddz_state *s = ddz_of(state);
    kb_move moves[KB_MAX_MOVES];
    int count = kb_doudizhu_rules.moves(state, moves), drawn[KB_MAX_MOVES] = {0};
    for (int i = 0; i < DRAWS_FOR_A_MOVE * count; i++) {
        kb_state after = *state, expected = *state;
        kb_doudizhu_rules.playout(&after, rng, 1);
        bool passed = ddz_of(&after)->hand[s->turn] == s->hand[s->turn];
        int index = find(moves, count, passed ? DDZ_PASS : ddz_of(&after)->table);
        assert_true(index >= 0);
        kb_doudizhu_rules.apply(&expected, moves[index]);
        assert_int_equal(memcmp(&after, &expected, sizeof *s), 0);
        drawn[index]++;
    }
    double chi = 0;
    for (int i = 0; i < count; i++) {
        assert_true(drawn[i] > 0);
        chi += pow(drawn[i] - DRAWS_FOR_A_MOVE, 2) / DRAWS_FOR_A_MOVE;
    }
    assert_true(chi < count + 6 * sqrt(2 * count) + 6);
}

static void a_random_move_is_uniform_over_the_list(void **unused) {
    (void)unused;
    kb_rng rng = kb_rng_from(4);
    for (int trial = 0; trial < 1500; trial++) {
        kb_state state = {0};
        ddz_state *s = (ddz_state *)&state;
        s->seats = (uint8_t)(2 + trial % 2);
        s->bans = (uint8_t)(trial % 3 ? 0 : kb_rng_below(&rng, 16));
        s->hand[0] = random_hand(&rng);
        s->known[0] = s->hand[0] & random_hand(&rng);
        s->table = random_table(&rng, s->bans);
        s->owner = (int8_t)(s->table ? 1 + kb_rng_below(&rng, s->seats - 1) : KB_NOBODY);
        assert_uniform(&state, &rng);
    }
}

// A whole playout stays in one loop for many moves, which single moves do not try.
static void whole_playouts_go_as_listed_moves_do(void **unused) {
    (void)unused;
    enum { GAMES = 20000 };
    kb_record record = deal_record("doudizhu", 5);
    kb_rng rng = kb_rng_from(5);
    double sums[2][4] = {0};
    for (int game = 0; game < 2 * GAMES; game++) {
        kb_state state = record.state;
        const ddz_state *s = ddz_of(&state);
        kb_doudizhu_hidden.redeal(&state, KB_NOBODY, &rng);
        kb_move moves[KB_MAX_MOVES];
        if (game % 2)
            kb_doudizhu_rules.playout(&state, &rng, 1000);
        while (s->turn != KB_NOBODY)
            ddz_apply(&state, moves[kb_rng_below(&rng, kb_doudizhu_rules.moves(&state, moves))]);
        if (ddz_in_bidding(s))
            continue;
        assert_int_equal(ddz_outstanding(s, 0), s->hand[1] + s->hand[2]);
        assert_int_equal(s->known[s->landlord], ddz_without(s->kitty, s->played[s->landlord]));
        sums[game % 2][0] += ddz_landlord_won(s);
        sums[game % 2][1] += s->bombs;
        sums[game % 2][2] += s->plays[s->landlord] / 4.0;
        sums[game % 2][3] += ddz_size(s->hand[0] + s->hand[1] + s->hand[2]) / 8.0;
    }
    // Each of these varies by about a half, so the means differ by about 0.005.
    for (int i = 0; i < 4; i++)
        assert_true(fabs(sums[0][i] - sums[1][i]) / GAMES < 0.025);
    kb_record_free(&record);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bit_tricks_agree_with_loops),
        cmocka_unit_test(each_kind_has_its_number_of_moves),
        cmocka_unit_test(every_set_of_cards_has_one_reading),
        cmocka_unit_test(the_limits_on_chains_and_kickers_hold),
        cmocka_unit_test(any_kickers_are_read_by_the_table_or_as_the_longest_plane),
        cmocka_unit_test(a_hand_lists_just_the_moves_that_it_holds_and_that_beat),
        cmocka_unit_test(a_random_move_is_uniform_over_the_list),
        cmocka_unit_test(whole_playouts_go_as_listed_moves_do),
    };
    return cmocka_run_group_tests(tests, list_every_move, NULL);
}
