// The solver on known endgames, and within its limits.
#include "search/solver/solve.h"
#include "support/records.h"
#include <stdio.h>

#define HARD_PUZZLE "game: doudizhu:players=2; hand1: RAQQJJT999844; hand2: B22AAT886633"

typedef struct {
    kb_move moves[KB_MAX_MOVES];
    kb_value values[KB_MAX_MOVES], best;
    int count;
    int64_t nodes;
} solution;

static kb_solver *open_solver(const kb_record *record, size_t memory) {
    kb_error error = {0};
    kb_solver *solver = kb_solver_open(&record->setup, memory, &error);
    assert_non_null(solver);
    return solver;
}

static solution solve_with(kb_solver *solver, const kb_record *record, kb_limits limits,
                           bool first_win) {
    solution found;
    found.count = record->setup.game->rules->moves(&record->state, found.moves);
    kb_solver_begin(solver, &limits);
    found.best =
        kb_solve_moves(solver, &record->state, found.moves, found.count, first_win, found.values);
    found.nodes = kb_solver_nodes(solver);
    return found;
}

static solution solve(const char *text, kb_limits limits, bool first_win) {
    kb_record record = read_record(text);
    kb_solver *solver = open_solver(&record, limits.memory ? limits.memory : 64 << 20);
    solution found = solve_with(solver, &record, limits, first_win);
    kb_solver_close(solver);
    kb_record_free(&record);
    return found;
}

// A verdict reads like "AD and 10S draw; 6H loses". A move that it does not name loses.
static kb_value expected_value(const char *verdict, const char *move) {
    char word[40];
    snprintf(word, sizeof word, " %s ", move);
    const char *named = strstr(verdict, word);
    if (!named)
        return KB_LOSS;
    const char *verb = strpbrk(named, "wl"); // of win, draw or lose
    return *verb == 'l' ? KB_LOSS : verb[-1] == 'a' ? KB_DRAW : KB_WIN;
}

static void check_case(const char *text, const char *verdict) {
    kb_record record = read_record(text);
    solution found = solve(text, (kb_limits){0}, false);
    for (int i = 0; i < found.count; i++) {
        kb_text move = {0};
        record.setup.game->notation->write_move(&record.state, found.moves[i], &(kb_style){0},
                                                &move);
        if (found.values[i] != expected_value(verdict, move.chars))
            fail_msg("%s: %s is a %s", text, move.chars, kb_value_name(found.values[i]));
        kb_text_free(&move);
    }
    kb_record_free(&record);
}

static void known_endgames(void **unused) {
    (void)unused;
    FILE *file = fopen(TESTS_DIR "/cases/endgames.txt", "r");
    assert_non_null(file);
    int cases = 0;
    char line[400];
    while (fgets(line, sizeof line, file)) {
        char *arrow = strstr(line, "=>");
        if (arrow && line[0] != '#') {
            *arrow = '\0';
            check_case(line, arrow + 2);
            cases++;
        }
    }
    fclose(file);
    assert_in_range(cases, 11, 1000);
}

static void small_games_have_their_known_values(void **unused) {
    (void)unused;
    assert_int_equal(solve("game: tictactoe", (kb_limits){0}, true).best, KB_DRAW);
    assert_int_equal(solve("game: nim", (kb_limits){0}, true).best, KB_LOSS);
    assert_int_equal(solve("game: nim:heaps=100-99-98", (kb_limits){0}, true).best, KB_WIN);
    assert_int_equal(solve("game: rps:open=on", (kb_limits){0}, true).best, KB_LOSS);
}

static void limits_end_in_unknown(void **unused) {
    (void)unused;
    atomic_bool stop = true;
    assert_int_equal(solve(HARD_PUZZLE, (kb_limits){.stop = &stop}, false).best, KB_UNKNOWN);
    assert_int_equal(solve(HARD_PUZZLE, (kb_limits){.deadline = kb_now()}, false).best, KB_UNKNOWN);
    solution found = solve("game: connect4", (kb_limits){.iterations = 5000}, false);
    assert_int_equal(found.best, KB_UNKNOWN);
    assert_int_equal(found.nodes, 5000);
}

static void a_small_table_or_budget_gives_no_wrong_value(void **unused) {
    (void)unused;
    solution whole = solve(HARD_PUZZLE, (kb_limits){0}, false);
    int known = 0;
    for (size_t memory = 1; memory <= 1 << 20; memory <<= 5) {
        solution part =
            solve(HARD_PUZZLE, (kb_limits){.iterations = 40000, .memory = memory}, false);
        for (int i = 0; i < whole.count; i++) {
            known += part.values[i] != KB_UNKNOWN;
            assert_true(part.values[i] == KB_UNKNOWN || part.values[i] == whole.values[i]);
        }
    }
    assert_in_range(known, 1, 5 * whole.count - 1);
}

static void a_run_repeats_whatever_came_before(void **unused) {
    (void)unused;
    kb_record record = read_record(HARD_PUZZLE);
    kb_solver *solver = open_solver(&record, 1 << 20);
    solution first = solve_with(solver, &record, (kb_limits){0}, true);
    solve_with(solver, &record, (kb_limits){.iterations = 9000}, false);
    solution again = solve_with(solver, &record, (kb_limits){0}, true);
    assert_int_equal(again.nodes, first.nodes);
    assert_memory_equal(again.values, first.values, (size_t)first.count * sizeof(kb_value));
    kb_solver_close(solver);
    kb_record_free(&record);
}

static void values_belong_to_sides(void **unused) {
    (void)unused;
    // The second peasant never gets to play, and wins with the first.
    kb_record record = read_record("game: doudizhu; hand1: 34; hand2: 5; hand3: 3");
    kb_solver *solver = open_solver(&record, 1 << 20);
    kb_solver_begin(solver, &(kb_limits){0});
    for (int seat = 0; seat < 3; seat++)
        assert_int_equal(kb_solve(solver, &record.state, seat), seat == 0 ? KB_LOSS : KB_WIN);
    kb_solver_close(solver);
    kb_record_free(&record);
}

static void assert_solvable(const char *text, const char *refusal) {
    kb_record record = read_record(text);
    kb_error error = {0};
    assert_int_equal(kb_solvable(&record.setup, &record.state, &error), !refusal);
    assert_non_null(strstr(error.message, refusal ? refusal : ""));
    kb_record_free(&record);
}

static void only_two_sides_are_solvable(void **unused) {
    (void)unused;
    assert_solvable("game: doudizhu:bidding=off; seed: 1", NULL);
    assert_solvable("game: doudizhu; seed: 1", "bidding");
    assert_solvable("game: nim:heaps=1; moves: 1-1", "over");
    assert_solvable("game: durak:players=3; seed: 1", "has 3");
    assert_solvable("game: durak:players=3; trump: H; hand1: 6S; hand2:; hand3: 7S 8S", NULL);
    assert_int_equal(solve("game: doudizhu; seed: 1", (kb_limits){0}, false).best, KB_UNKNOWN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_endgames),
        cmocka_unit_test(small_games_have_their_known_values),
        cmocka_unit_test(limits_end_in_unknown),
        cmocka_unit_test(a_small_table_or_budget_gives_no_wrong_value),
        cmocka_unit_test(a_run_repeats_whatever_came_before),
        cmocka_unit_test(values_belong_to_sides),
        cmocka_unit_test(only_two_sides_are_solvable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
