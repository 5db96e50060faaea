// The solver against a plain minimax, which has no table and looks at every move, on seeded
// endgames of every game and option.
#include "games/doudizhu/rules/counts.h"
#include "games/durak/rules/state.h"
#include "games/registry.h"
#include "interface/hidden.h"
#include "search/solver/solve.h"
#include "support/records.h"

#define MATE 1000
#define PLAIN_NODES 4000 // a position that takes the plain minimax more is too large
#define BARE_NODES 30000
#define LONGEST_GAME 2000

// A position, and what the plain minimax says of each move for the mover's side.
typedef struct {
    kb_state state;
    kb_move moves[KB_MAX_MOVES];
    int scores[KB_MAX_MOVES];
    int count, best;
} endgame;

typedef struct {
    const kb_rules *rules;
    unsigned side;
    int nodes;
} plain_search;

static plain_search for_mover(const kb_rules *rules, const kb_state *state) {
    return (plain_search){rules, kb_side(rules, state, rules->turn(state)), 0};
}

// The side's score: 0 for a draw, else MATE less the plies to the end, with a sign.
static int minimax(plain_search *search, const kb_state *state, int ply) {
    int turn = search->rules->turn(state);
    if (turn == KB_NOBODY) {
        kb_result result;
        search->rules->result(state, &result);
        return (int)(2 * result.score[kb_lowest(search->side)] - 1) * (MATE - ply);
    }
    kb_move moves[KB_MAX_MOVES];
    int count = search->rules->moves(state, moves);
    int sign = search->side >> turn & 1 ? 1 : -1;
    int best = -MATE;
    for (int i = 0; i < count && search->nodes++ < PLAIN_NODES; i++) {
        kb_state after = *state;
        search->rules->apply(&after, moves[i]);
        best = kb_max(best, sign * minimax(search, &after, ply + 1));
    }
    return sign * best;
}

static kb_value value_of(int score) {
    return (kb_value)((score > 0) - (score < 0));
}

static bool score_moves(const kb_rules *rules, const kb_state *state, endgame *out) {
    plain_search search = for_mover(rules, state);
    out->state = *state;
    out->count = rules->moves(state, out->moves);
    out->best = -MATE;
    for (int i = 0; i < out->count; i++) {
        kb_state after = *state;
        rules->apply(&after, out->moves[i]);
        out->scores[i] = minimax(&search, &after, 1);
        out->best = kb_max(out->best, out->scores[i]);
    }
    return search.nodes < PLAIN_NODES;
}

static void check_values(kb_solver *solver, const endgame *game, bool may_give_up) {
    kb_value values[KB_MAX_MOVES];
    kb_value best = kb_solve_moves(solver, &game->state, game->moves, game->count, false, values);
    if (!may_give_up || best != KB_UNKNOWN)
        assert_int_equal(best, value_of(game->best));
    for (int i = 0; i < game->count; i++)
        if (!may_give_up || values[i] != KB_UNKNOWN)
            assert_int_equal(values[i], value_of(game->scores[i]));
}

// Both the best move and the line must win as soon and lose as late as can be.
static void check_play(kb_solver *solver, const kb_rules *rules, const endgame *game) {
    kb_value values[KB_MAX_MOVES];
    for (int i = 0; i < game->count; i++)
        values[i] = value_of(game->scores[i]);
    int best = kb_solve_best(solver, &game->state, game->moves, game->count, values);
    assert_int_equal(game->scores[best], game->best);

    kb_move line[KB_MAX_LINE];
    int length = kb_solve_line(solver, &game->state, line);
    kb_state state = game->state;
    for (int i = 0; i < length; i++) {
        kb_move moves[KB_MAX_MOVES];
        assert_true(kb_find_move(moves, rules->moves(&state, moves), line[i]) >= 0);
        rules->apply(&state, line[i]);
    }
    assert_int_equal(rules->turn(&state), KB_NOBODY);
    plain_search end = for_mover(rules, &game->state);
    assert_int_equal(minimax(&end, &state, length), game->best);
}

// The solvers that the endgames of one spec are put to. Each seat's keeps its table from game to
// game, so that two positions with one key would show.
typedef struct {
    kb_setup setup;
    kb_solver *seats[KB_MAX_SEATS], *cramped;
    kb_rng rng;
    int checked;
} examiner;

static examiner open_examiner(const char *spec) {
    kb_error error = {0};
    examiner exam = {.rng = kb_rng_from(1)};
    assert_true(kb_setup_from_spec(spec, &exam.setup, &error));
    exam.cramped = kb_solver_open(&exam.setup, 1, &error);
    for (int seat = 0; seat < exam.setup.options.seats; seat++) {
        exam.seats[seat] = kb_solver_open(&exam.setup, 4 << 20, &error);
        kb_solver_begin(exam.seats[seat], &(kb_limits){0});
    }
    return exam;
}

static void close_examiner(examiner *exam) {
    kb_solver_close(exam->cramped);
    for (int seat = 0; seat < KB_MAX_SEATS; seat++)
        kb_solver_close(exam->seats[seat]);
}

// False if the position is too large for the plain minimax.
static bool check(examiner *exam, const kb_state *state) {
    const kb_rules *rules = exam->setup.game->rules;
    endgame game;
    kb_error error = {0};
    if (kb_bidding(rules, state) || !score_moves(rules, state, &game))
        return false;
    kb_solver *solver = exam->seats[rules->turn(state)];
    check_values(solver, &game, false);
    if (kb_solvable(&exam->setup, state, &error))
        check_play(solver, rules, &game);
    kb_solver_begin(exam->cramped, &(kb_limits){.iterations = 1 + kb_rng_below(&exam->rng, 60)});
    check_values(exam->cramped, &game, true);
    kb_solver_begin(exam->cramped, &(kb_limits){0});
    check_values(exam->cramped, &game, false);
    exam->checked++;
    return true;
}

// Under free order, a seat out of turn may be offered the turn, as it is when it is advised.
static void play_any_move(examiner *exam, kb_record *record) {
    const kb_rules *rules = exam->setup.game->rules;
    int seat = any_actor(record, &exam->rng);
    if (seat != kb_record_turn(record) && !durak_of(&record->state)->offered)
        rules->apply(&record->state, kb_with_seat(rules->free_order->offer_turn, seat));
    else
        rules->playout(&record->state, &exam->rng, 1);
}

// Plays a random game from the record, and checks its positions from the last one backwards.
static void check_ending(examiner *exam, kb_record record) {
    static kb_state states[LONGEST_GAME];
    int count = 0;
    for (; kb_record_turn(&record) != KB_NOBODY && count < LONGEST_GAME; count++) {
        states[count] = record.state;
        play_any_move(exam, &record);
    }
    kb_record_free(&record);
    while (count > 0 && check(exam, &states[count - 1]))
        count--;
}

static void check_games(const char *spec, int positions) {
    examiner exam = open_examiner(spec);
    for (uint64_t seed = 1; exam.checked < REPEATS(positions); seed++)
        check_ending(&exam, deal_record(spec, seed));
    close_examiner(&exam);
}

// A record in which each seat holds two to `most` of the cards, and `deck` more are to be drawn.
static kb_record deal_few(examiner *exam, const char *spec, uint8_t *faces, int count, int most,
                          int deck) {
    const kb_notation *notation = exam->setup.game->notation;
    int seats = exam->setup.options.seats, last_size = 0;
    kb_text text = {0};
    kb_shuffle(&exam->rng, faces, count);
    kb_text_add(&text, "game: %s; turn: %d", spec, 1 + kb_rng_below(&exam->rng, seats));
    for (int place = 0; place < seats + (deck > 0); place++) {
        kb_text_add(&text, place < seats ? "; hand%d:" : "; deck:", place + 1);
        last_size = place < seats ? 2 + kb_rng_below(&exam->rng, most - 1) : deck;
        for (int n = last_size; n > 0; n--) {
            kb_text_add(&text, " ");
            notation->write_card(*faces++, &(kb_style){0}, &text);
        }
    }
    if (strstr(spec, "wild=on")) { // the rank of the last card dealt, which is seldom a joker
        kb_text_add(&text, "; wild: ");
        notation->write_card(kb_min(faces[-1], DDZ_TWO), &(kb_style){0}, &text);
    }
    if (strstr(spec, "duel=on"))
        kb_text_add(&text, "; handicap: %d", kb_rng_below(&exam->rng, kb_min(last_size, 5)));
    if (kb_spec_is(spec, "durak") && !deck)
        kb_text_add(&text, "; trump: H");
    kb_record record = read_record(text.chars);
    kb_text_free(&text);
    return record;
}

// Hands from a narrow window of the pack, so that they meet in ranks, chains and bombs.
static kb_record deal_close(examiner *exam, const char *spec, int most, int deck) {
    uint8_t pack[KB_MAX_CARDS];
    int size = exam->setup.game->cards->pack(&exam->setup.options, pack);
    int least = most * exam->setup.options.seats + deck;
    int width = least + kb_rng_below(&exam->rng, kb_min(size - least, 24));
    uint8_t *window = pack + kb_min(kb_rng_below(&exam->rng, size), size - width);
    return deal_few(exam, spec, window, width, most, deck);
}

static void check_hands(const char *spec, int most, int deck, int positions) {
    examiner exam = open_examiner(spec);
    while (exam.checked < REPEATS(positions)) {
        kb_record record = deal_close(&exam, spec, most, deck);
        check(&exam, &record.state);
        check_ending(&exam, record);
    }
    close_examiner(&exam);
}

// Hands too large for the plain minimax, against alpha-beta with no table and no help from the
// game.
static void check_larger_hands(const char *spec, int most, int moves_to_check) {
    examiner exam = open_examiner(spec);
    kb_error error = {0};
    kb_game game = *exam.setup.game;
    game.solving = NULL;
    kb_setup setup = {.game = &game, .options = exam.setup.options};
    kb_solver *bare = kb_solver_open(&setup, 1, &error);
    while (exam.checked < REPEATS(moves_to_check)) {
        kb_record record = deal_close(&exam, spec, most, 0);
        kb_solver *solver = exam.seats[kb_record_turn(&record)];
        kb_move moves[KB_MAX_MOVES];
        kb_value expected[KB_MAX_MOVES], value;
        int count = game.rules->moves(&record.state, moves);
        kb_solver_begin(bare, &(kb_limits){.iterations = BARE_NODES});
        kb_solve_moves(bare, &record.state, moves, count, false, expected);
        for (int i = 0; i < count; i++) {
            if (expected[i] != KB_UNKNOWN) {
                kb_solve_moves(solver, &record.state, &moves[i], 1, false, &value);
                assert_int_equal(value, expected[i]);
                exam.checked++;
            }
        }
        kb_record_free(&record);
    }
    kb_solver_close(bare);
    close_examiner(&exam);
}

static void small_games(void **unused) {
    (void)unused;
    check_games("tictactoe", 500);
    check_games("connect4", 400);
    check_games("nim", 300);
    check_games("nim:heaps=2-2-1-4,misere=on", 300);
    check_games("rps:open=on", 20);
}

// Random games end too early for the bounds that count on a board that fills up.
static void full_connect4_boards(void **unused) {
    (void)unused;
    examiner exam = open_examiner("connect4");
    const kb_rules *rules = exam.setup.game->rules;
    while (exam.checked < REPEATS(1000)) {
        kb_record record = read_record("game: connect4");
        int discs = 0;
        for (int tries = 0; discs < 33 && tries < 100; tries++) {
            kb_state after = record.state;
            if (rules->playout(&after, &exam.rng, 1) != KB_NOBODY) {
                record.state = after;
                discs++;
            }
        }
        check_ending(&exam, record);
    }
    close_examiner(&exam);
}

static void durak(void **unused) {
    (void)unused;
    check_hands("durak", 5, 0, 4000);
    check_hands("durak:simple=on", 5, 0, 1000);
    check_hands("durak:limit=2,cards=52", 5, 0, 1000);
    check_hands("durak:limit=3,first_limit=1", 5, 0, 1000);
    check_hands("durak:transfer=on", 4, 0, 3000);
    check_hands("durak:transfer=on,limit=2", 4, 0, 1000);
    check_hands("durak:transfer=on,simple=on", 4, 0, 500);
    check_hands("durak:players=3", 3, 0, 1000);
    check_hands("durak:players=4,throw=neighbours,transfer=on", 2, 0, 1000);
    check_games("durak:cards=24,transfer=later,first_limit=2", 500);
}

static void durak_with_an_open_deck(void **unused) {
    (void)unused;
    check_hands("durak:open=on", 2, 2, 1500);
    check_hands("durak:open=on,simple=on", 3, 3, 1000);
    check_hands("durak:open=on,transfer=on,first_limit=1", 2, 1, 1000);
}

// Unequal hands from three or four ranks, where the bounds on whole ranks and whole bouts apply.
static void durak_with_few_ranks(void **unused) {
    (void)unused;
    static const char *const specs[] = {
        "durak",
        "durak:limit=2",
        "durak:limit=3,first_limit=1",
        "durak:simple=on",
        "durak:transfer=on",
        "durak:transfer=on,limit=2",
        "durak:transfer=later,limit=1",
    };
    for (int i = 0; i < KB_COUNT(specs); i++) {
        examiner exam = open_examiner(specs[i]);
        while (exam.checked < REPEATS(1500)) {
            uint8_t pack[KB_MAX_CARDS];
            exam.setup.game->cards->pack(&exam.setup.options, pack);
            int cards = 12 + DURAK_SUITS * kb_rng_below(&exam.rng, 2);
            check_ending(&exam, deal_few(&exam, specs[i], pack, cards, 6, 0));
        }
        close_examiner(&exam);
    }
}

// One bout that is being taken, with more or less room left and through one table.
static void durak_with_little_room(void **unused) {
    (void)unused;
    examiner exam = open_examiner("durak");
    const kb_rules *rules = exam.setup.game->rules;
    while (exam.checked < REPEATS(1000)) {
        uint8_t pack[KB_MAX_CARDS];
        exam.setup.game->cards->pack(&exam.setup.options, pack);
        kb_record record = deal_few(&exam, "durak", pack, 12, 5, 0);
        durak_state *s = (durak_state *)&record.state;
        kb_state before = record.state;
        while (s->turn != KB_NOBODY && !s->taking) {
            before = record.state;
            rules->playout(&record.state, &exam.rng, 1);
        }
        for (int room = s->taking ? s->room : 0; room > 0; room--) {
            ((durak_state *)&before)->room = (uint8_t)room;
            check(&exam, &before);
        }
        kb_record_free(&record);
    }
    close_examiner(&exam);
}

// Every trump against all the rest: the defender covers any of billions of bouts, and the bounds
// must not try them all.
static void durak_bounds_give_up_on_long_bouts(void **unused) {
    (void)unused;
    kb_record record = read_record("game: durak:limit=12,first_limit=12; trump: H; turn: 1;"
                                   "hand1: 6S 7S 8S 9S 10S JS QS KS AS 6D 7D 8D 9D 10D JD QD KD AD "
                                   "6C 7C 8C 9C 10C JC QC KC AC;"
                                   "hand2: 6H 7H 8H 9H 10H JH QH KH AH");
    assert_int_equal(record.setup.game->solving->bounds(&record.state).high, KB_WIN);
    kb_record_free(&record);
}

// One position at many counts of idle bouts, in any order and through one table.
static void durak_near_the_cycle_limit(void **unused) {
    (void)unused;
    static const char *const specs[] = {"durak:transfer=on", "durak:players=3"};
    for (int i = 0; i < KB_COUNT(specs); i++) {
        examiner exam = open_examiner(specs[i]);
        while (exam.checked < REPEATS(3000)) {
            uint8_t pack[KB_MAX_CARDS];
            exam.setup.game->cards->pack(&exam.setup.options, pack);
            kb_record record = deal_few(&exam, specs[i], pack, 12, 3 - i, 0);
            for (int tries = 0; tries < 6; tries++) {
                int left = 1 + kb_rng_below(&exam.rng, 6);
                ((durak_state *)&record.state)->idle_bouts = (uint8_t)(DURAK_IDLE_BOUTS - left);
                check(&exam, &record.state);
                kb_state later = record.state; // mostly within a bout
                if (exam.setup.game->rules->playout(&later, &exam.rng, 1 + tries % 3) != KB_NOBODY)
                    check(&exam, &later);
            }
            kb_record_free(&record);
        }
        close_examiner(&exam);
    }
}

static void doudizhu(void **unused) {
    (void)unused;
    check_hands("doudizhu:players=2", 7, 0, 5000);
    check_hands("doudizhu:players=2,ban=trio-solo", 6, 0, 1500);
    check_hands("doudizhu:players=2,ban=trio-pair+four-solos+four-pairs", 7, 0, 1500);
    check_hands("doudizhu", 5, 0, 5000);
    check_games("doudizhu:bidding=rob,kickers=any", 1000);
    check_hands("doudizhu:players=2,kickers=any", 10, 0, 3000);
}

// One table serves all the positions of a spec, whatever their wild rank and handicap.
static void doudizhu_house_rules(void **unused) {
    (void)unused;
    check_hands("doudizhu:players=2,wild=on", 7, 0, 4000);
    check_hands("doudizhu:wild=on", 5, 0, 3000);
    check_hands("doudizhu:players=2,wild=on,kickers=any,ban=trio-pair", 8, 0, 1000);
    check_hands("doudizhu:duel=on,open=on", 8, 0, 4000);
    check_hands("doudizhu:duel=on,open=on,wild=on", 7, 0, 3000);
    check_games("doudizhu:shuffle=clumped,kickers=any,double=super,cap=8", 500);
    check_larger_hands("doudizhu:players=2,wild=on", 10, 1500);
    check_larger_hands("doudizhu:duel=on,open=on", 12, 1500);
}

// The first peasant must answer with the higher kicker, and keep the 3 for his partner to beat.
static void a_peasant_keeps_a_low_card(void **unused) {
    (void)unused;
    examiner exam = open_examiner("doudizhu");
    kb_record record =
        read_record("game: doudizhu; hand1: 5556R; hand2: AAA389; hand3: 4; moves: 5556");
    assert_true(check(&exam, &record.state));
    kb_record_free(&record);
    close_examiner(&exam);
}

static void larger_endgames(void **unused) {
    (void)unused;
    check_larger_hands("doudizhu:players=2", 12, 4000);
    check_larger_hands("doudizhu", 8, 1500);
    check_larger_hands("durak", 6, 1000);
    check_larger_hands("durak:limit=2", 6, 500);
    check_larger_hands("durak:transfer=on", 5, 500);
}

static void durak_house_rules(void **unused) {
    (void)unused;
    static const char *const duels[] = {"durak:draws=off", "durak:transfer=on,show=on",
                                        "durak:transfer=on,show=on,limit=2,draws=off",
                                        "durak:order=free",
                                        "durak:order=free,transfer=on,show=on,draws=off"};
    static const char *const tables[] = {"durak:players=3,throw=leader,draws=off",
                                         "durak:players=3,order=free,transfer=on,show=on",
                                         "durak:players=4,teams=on",
                                         "durak:players=4,teams=on,order=free,draws=off",
                                         "durak:players=4,teams=on,transfer=on,show=on",
                                         "durak:players=6,teams=on,throw=neighbours"};
    for (int i = 0; i < KB_COUNT(duels); i++) {
        check_hands(duels[i], 4, 0, 1000);
        check_hands(duels[i], 3, 2, 100);
        check_larger_hands(duels[i], 6, 200);
    }
    for (int i = 0; i < KB_COUNT(tables); i++)
        check_hands(tables[i], 2, 0, 500);
    check_larger_hands("durak:players=4,teams=on", 3, 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_games),
        cmocka_unit_test(durak_house_rules),
        cmocka_unit_test(full_connect4_boards),
        cmocka_unit_test(durak),
        cmocka_unit_test(durak_with_an_open_deck),
        cmocka_unit_test(durak_with_few_ranks),
        cmocka_unit_test(durak_with_little_room),
        cmocka_unit_test(durak_bounds_give_up_on_long_bouts),
        cmocka_unit_test(durak_near_the_cycle_limit),
        cmocka_unit_test(doudizhu),
        cmocka_unit_test(doudizhu_house_rules),
        cmocka_unit_test(a_peasant_keeps_a_low_card),
        cmocka_unit_test(larger_endgames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
