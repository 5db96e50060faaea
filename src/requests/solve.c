// `solve`: the exact value of each move, with all cards open.
#include "requests/kind.h"

#include "search/solver/solve.h"

enum { DEFAULT_MEMORY = 1024 }; // MiB; the table grows to it only if the work needs it
#define VALUES_SHARE 0.9        // of the time, so that one hard move leaves some for the line

static bool check_one_deal(const kb_record *record, kb_error *error) {
    // The view of a spectator who sees every card that the record names.
    const kb_view spectator = {KB_NOBODY, *record};
    return kb_view_is_exact(&spectator) ||
           kb_refuse(error, "solve needs every card and move, and this record's ? can be filled "
                            "in more than one way; name them, or use analyse");
}

static json_t *write_moves(kb_request *request, const kb_move *moves, const kb_value *values,
                           int count) {
    static const kb_value best_first[] = {KB_WIN, KB_DRAW, KB_UNKNOWN, KB_LOSS};
    const kb_record *record = &request->record;
    json_t *list = json_array();
    for (int rank = 0; rank < KB_COUNT(best_first); rank++)
        for (int i = 0; i < count; i++)
            if (values[i] == best_first[rank])
                kb_reply_append(
                    request, list,
                    json_pack("{so ss}", "move",
                              kb_json_move(record->setup.game, &record->state, moves[i]), "value",
                              kb_value_name(values[i])));
    return list;
}

static void solve(kb_request *request, kb_solver *solver, const kb_limits *limits) {
    const kb_record *record = &request->record;
    kb_move moves[KB_MAX_MOVES], line[KB_MAX_LINE];
    kb_value values[KB_MAX_MOVES];
    int count = record->setup.game->rules->moves(&record->state, moves);
    kb_limits share = kb_limits_share(*limits, VALUES_SHARE);
    kb_solver_begin(solver, &share);
    kb_value value = kb_solve_moves(solver, &record->state, moves, count, false, values);
    kb_solver_extend(solver, limits);
    int length = value == KB_UNKNOWN ? 0 : kb_solve_line(solver, &record->state, line);

    json_t *reply = request->reply;
    kb_reply_set(request, reply, "value", json_string(kb_value_name(value)));
    kb_reply_set(request, reply, "moves", write_moves(request, moves, values, count));
    kb_reply_set(request, reply, "line",
                 kb_json_variation(request, record->setup.game, &record->state, line, length));
    kb_reply_set(request, reply, "position", kb_json_record(record));
    kb_reply_set(request, reply, "turn", kb_json_seat(kb_record_turn(record)));
    kb_reply_set(request, reply, "nodes", kb_json_count(kb_solver_nodes(solver)));
}

static bool answer(kb_request *request, kb_error *error) {
    const kb_record *record = &request->record;
    int ms = 0, memory = DEFAULT_MEMORY;
    if (!kb_request_int(request, "ms", 1, KB_MAX_SOLVE_MS, &ms, error) ||
        !kb_request_int(request, "memory", 1, KB_MAX_SOLVE_MEMORY, &memory, error) ||
        !kb_solvable(&record->setup, &record->state, error) || !check_one_deal(record, error))
        return false;
    double started = kb_now();
    const kb_limits limits = {.deadline = ms ? started + ms / 1000.0 : 0,
                              .memory = (size_t)memory << 20,
                              .threads = 1,
                              .stop = request->responder->stop};
    kb_solver *solver = kb_solver_open(&record->setup, limits.memory, error);
    if (!solver)
        return false;
    solve(request, solver, &limits);
    kb_reply_set(request, request->reply, "seconds", kb_json_figure(kb_now() - started));
    kb_solver_close(solver);
    return true;
}

const kb_request_kind kb_solve_request = {"solve", {"record", "ms", "memory"}, answer};
