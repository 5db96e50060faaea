#include "search/mcts/trace.h"
#include "search/mcts/iteration.h"
#include "search/mcts/select.h"

#define TOLD_PLIES 60 // of a playout

static void write_move(const kb_walker *walker, const kb_state *before, kb_move move,
                       kb_text *out) {
    walker->game->notation->write_move(before, move, &(kb_style){0}, out);
}

// Tells of the way down, and keeps each step's move as text. The figures are still those by which
// the moves were chosen.
static void tell_descent(const kb_walker *walker, kb_text *moves, kb_text *out) {
    kb_state state = walker->world;
    uint32_t parent = KB_ROOT;
    const kb_text *added = NULL;
    int selected = 0;
    for (int i = 0; i < walker->length; parent = walker->path[i++].node) {
        kb_step step = walker->path[i];
        const kb_node *node = &walker->tree.nodes[step.node];
        if (node->move == KB_UNSEEN_MOVE)
            continue;
        kb_text_add(&moves[i], "seat %d: ", step.seat + 1);
        write_move(walker, &state, node->move, &moves[i]);
        walker->game->rules->apply(&state, node->move);
        if (node->visits)
            kb_text_add(out, "  %-9s %s (mean %.3f + exploration %.3f)\n",
                        selected++ ? "" : "select", kb_text_string(&moves[i]), kb_node_mean(node),
                        kb_walk_exploration(walker, parent, step.node));
        else
            added = &moves[i];
    }
    if (!selected)
        kb_text_add(out, "  select    the root\n");
    kb_text_add(out, "  expand    %s\n", added ? kb_text_string(added) : "nothing");
}

// A playout does not say what it played, so this finds the move that leads to the same state.
static void tell_ply(const kb_walker *walker, const kb_state *before, kb_text *out) {
    const kb_rules *rules = walker->game->rules;
    kb_move moves[KB_MAX_MOVES];
    int count = rules->moves(before, moves);
    for (int i = 0; i < count; i++) {
        kb_state after = *before;
        rules->apply(&after, moves[i]);
        if (memcmp(&after, &walker->state, rules->state_size) == 0) {
            write_move(walker, before, moves[i], out);
            return;
        }
    }
    kb_text_add(out, "?");
}

// Each ply is found by running the playout again from its start, one ply further.
static void tell_simulation(kb_walker *walker, kb_text *out) {
    const kb_state leaf = walker->state;
    const kb_rng rng = walker->rng;
    int plies = kb_walk_plies(walker), played = 0;
    kb_text_add(out, "  simulate  ");
    for (; played < plies && walker->turn != KB_NOBODY && played <= TOLD_PLIES; played++) {
        kb_state before = walker->state;
        walker->state = leaf;
        walker->rng = rng;
        kb_walk_play_out(walker, played < TOLD_PLIES ? played + 1 : plies);
        kb_text_add(out, "%s", played ? ", " : "");
        if (played < TOLD_PLIES)
            tell_ply(walker, &before, out);
    }
    kb_walk_score(walker, &leaf);
    kb_text_add(out, "%s; %s",
                played > TOLD_PLIES ? "..."
                : played            ? ""
                                    : "no moves",
                walker->turn == KB_NOBODY ? "the game ends with scores" : "the scores are put at");
    for (int seat = 0; seat < walker->question->view->seen.setup.options.seats; seat++)
        kb_text_add(out, " %.3g", walker->result.score[seat]);
    kb_text_add(out, "\n");
}

static void tell_back_up(const kb_walker *walker, const kb_text *moves, kb_text *out) {
    int told = 0;
    for (int i = walker->length - 1; i >= 0; i--) {
        const kb_node *node = &walker->tree.nodes[walker->path[i].node];
        if (node->move != KB_UNSEEN_MOVE)
            kb_text_add(out, "  %-9s %s gets %.3g (visits %u, mean %.3f%s)\n",
                        told++ ? "" : "back up", kb_text_string(&moves[i]),
                        walker->result.score[walker->path[i].seat], node->visits,
                        kb_node_mean(node), node->proof ? ", proven" : "");
    }
}

void kb_tell_iteration(kb_walker *walker, kb_text *out) {
    kb_text moves[KB_MAX_LEVELS + 1] = {0};
    kb_text_add(out, "iteration %lld%s\n", (long long)walker->iterations + 1,
                walker->many_worlds ? ", with what is hidden drawn afresh" : "");
    kb_walk_descend(walker);
    tell_descent(walker, moves, out);
    tell_simulation(walker, out);
    kb_walk_back_up(walker);
    tell_back_up(walker, moves, out);
    for (int i = 0; i < walker->length; i++) {
        out->failed |= moves[i].failed;
        kb_text_free(&moves[i]);
    }
}
