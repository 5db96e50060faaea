#include "search/mcts/trace.h"
#include "search/mcts/iteration.h"
#include "search/mcts/select.h"

#define TRACED_PLIES 60 // of a playout

static void write_move(const kb_mcts_worker *worker, const kb_state *before, kb_move move,
                       kb_text *out) {
    worker->game->notation->write_move(before, move, &(kb_style){0}, out);
}

// Describes selection and expansion, and keeps each step's move as text. It runs before the backup,
// so the statistics are those by which the moves were chosen.
static void trace_descent(const kb_mcts_worker *worker, kb_text *moves, kb_text *out) {
    kb_state state = worker->world;
    uint32_t parent = KB_ROOT;
    const kb_text *added = NULL;
    int selected = 0;
    for (int i = 0; i < worker->length; parent = worker->path[i++].node) {
        kb_step step = worker->path[i];
        const kb_node *node = &worker->tree.nodes[step.node];
        if (kb_tree_move(&worker->tree, node) == KB_UNSEEN_MOVE)
            continue;
        kb_text_add(&moves[i], "seat %d: ", step.seat + 1);
        write_move(worker, &state, kb_tree_move(&worker->tree, node), &moves[i]);
        worker->game->rules->apply(&state, kb_tree_move(&worker->tree, node));
        if (node->visits)
            kb_text_add(out, "  %-9s %s (mean %.3f + exploration %.3f)\n",
                        selected++ ? "" : "select", kb_text_string(&moves[i]), kb_node_mean(node),
                        kb_mcts_exploration(worker, parent, step.node));
        else
            added = &moves[i];
    }
    if (!selected)
        kb_text_add(out, "  select    the root\n");
    kb_text_add(out, "  expand    %s\n", added ? kb_text_string(added) : "nothing");
}

// A playout does not say what it played, so this finds the move that leads to the same state.
static void trace_ply(const kb_mcts_worker *worker, const kb_state *before, kb_text *out) {
    const kb_rules *rules = worker->game->rules;
    kb_move moves[KB_MAX_MOVES];
    int count = rules->moves(before, moves);
    for (int i = 0; i < count; i++) {
        kb_state after = *before;
        rules->apply(&after, moves[i]);
        if (memcmp(&after, &worker->state, rules->state_size) == 0) {
            write_move(worker, before, moves[i], out);
            return;
        }
    }
    kb_text_add(out, "?");
}

// Each ply is found by running the playout again from its start, one ply further.
static void trace_playout(kb_mcts_worker *worker, kb_text *out) {
    const kb_state leaf = worker->state;
    const kb_rng rng = worker->rng;
    int plies = kb_mcts_playout_plies(worker), played = 0;
    kb_text_add(out, "  simulate  ");
    for (; played < plies && worker->turn != KB_NOBODY && played <= TRACED_PLIES; played++) {
        kb_state before = worker->state;
        worker->state = leaf;
        worker->rng = rng;
        kb_mcts_play_out(worker, played < TRACED_PLIES ? played + 1 : plies);
        kb_text_add(out, "%s", played ? ", " : "");
        if (played < TRACED_PLIES)
            trace_ply(worker, &before, out);
    }
    kb_mcts_score(worker, &leaf);
    kb_text_add(out, "%s; %s",
                played > TRACED_PLIES ? "..."
                : played              ? ""
                                      : "no moves",
                worker->turn == KB_NOBODY ? "the game ends with scores" : "the scores are put at");
    for (int seat = 0; seat < worker->question->view->seen.setup.options.seats; seat++)
        kb_text_add(out, " %.3g", worker->result.score[seat]);
    kb_text_add(out, "\n");
}

static void trace_back_up(const kb_mcts_worker *worker, const kb_text *moves, kb_text *out) {
    int traced = 0;
    for (int i = worker->length - 1; i >= 0; i--) {
        const kb_node *node = &worker->tree.nodes[worker->path[i].node];
        if (kb_tree_move(&worker->tree, node) != KB_UNSEEN_MOVE)
            kb_text_add(out, "  %-9s %s gets %.3g (visits %u, mean %.3f%s)\n",
                        traced++ ? "" : "back up", kb_text_string(&moves[i]),
                        worker->result.score[worker->path[i].seat], node->visits,
                        kb_node_mean(node), node->proof ? ", proven" : "");
    }
}

void kb_mcts_trace_iteration(kb_mcts_worker *worker, kb_text *out) {
    kb_text moves[KB_MAX_LEVELS + 1] = {0};
    kb_text_add(out, "iteration %lld%s\n", (long long)worker->iterations + 1,
                worker->many_worlds ? ", with what is hidden drawn afresh" : "");
    kb_mcts_descend(worker);
    trace_descent(worker, moves, out);
    trace_playout(worker, out);
    kb_mcts_back_up(worker);
    trace_back_up(worker, moves, out);
    for (int i = 0; i < worker->length; i++) {
        out->failed |= moves[i].failed;
        kb_text_free(&moves[i]);
    }
}
