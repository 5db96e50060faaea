// Solves each record on standard input, one to a line, as far as its value and one move that has
// it. Prints the value, the nodes and the processor seconds of each. See solvers.py.
//
//     solvers full|table MILLISECONDS    (`table` leaves the game nothing but its keys)
#include "search/solver/solve.h"
#include <stdio.h>
#include <stdlib.h>

#define MEMORY ((size_t)256 << 20)

static double processor_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static bool measure(const kb_record *record, bool table_only, double limit, kb_error *error) {
    kb_setup setup = record->setup;
    kb_game game = *setup.game;
    kb_solving keys = {
        .key = game.solving->key, .safe = game.solving->safe, .patience = game.solving->patience};
    game.solving = table_only ? &keys : game.solving;
    setup.game = &game;
    if (!kb_solvable(&setup, &record->state, error))
        return false;

    double start = processor_seconds();
    kb_solver *solver = kb_solver_open(&setup, MEMORY, error);
    if (!solver)
        return false;
    kb_move moves[KB_MAX_MOVES];
    kb_value values[KB_MAX_MOVES];
    int count = game.rules->moves(&record->state, moves);
    kb_solver_begin(solver, &(kb_limits){.deadline = kb_now() + limit});
    kb_value value = kb_solve_moves(solver, &record->state, moves, count, true, values);
    printf("%s %lld %.6f\n", kb_value_name(value), (long long)kb_solver_nodes(solver),
           processor_seconds() - start);
    kb_solver_close(solver);
    return true;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: solvers full|table MILLISECONDS < RECORDS\n", stderr);
        return 2;
    }
    bool table_only = strcmp(argv[1], "table") == 0;
    double limit = strtod(argv[2], NULL) / 1000;
    char line[4096];
    while (fgets(line, sizeof line, stdin)) {
        kb_record record;
        kb_error error = {0};
        bool ok =
            kb_record_read(&record, line, &error) && measure(&record, table_only, limit, &error);
        kb_record_free(&record);
        if (!ok) {
            fprintf(stderr, "solvers: %s\n", error.message);
            return 2;
        }
    }
    return 0;
}
