// UCT in one world. A node gets all its children at once, on its second visit.
//
// A node's choice changes only when it is visited, so it is made on the way back up and kept for
// the next visit. The processor can then work on all levels at once, where on the way down each
// would wait for the one above.
#include "search/mcts/uct.h"
#include "search/mcts/select.h"

// Follows each node's stored choice as far as possible, and returns the node where they end.
KB_INLINE uint32_t follow_picks(kb_mcts_worker *worker) {
    int (*apply)(kb_state *, kb_move) = worker->game->rules->apply;
    const kb_node *nodes = worker->tree.nodes, *node = &nodes[KB_ROOT];
    kb_step *step = worker->path;
    int turn = worker->turn;
    uint32_t at = KB_ROOT;
    while (node->picked) {
        at = node->children + node->picked - 1;
        *step++ = (kb_step){at, turn};
        node = &nodes[at];
        turn = apply(&worker->state, kb_tree_move(&worker->tree, node));
    }
    worker->length = (int)(step - worker->path);
    worker->turn = turn;
    return at;
}

static bool expand(kb_mcts_worker *worker, uint32_t leaf) {
    kb_move moves[KB_MAX_MOVES];
    return kb_tree_expand(&worker->tree, leaf, moves, kb_mcts_moves(worker, moves));
}

void kb_uct_descend(kb_mcts_worker *worker) {
    uint32_t at = follow_picks(worker);
    if (!kb_mcts_can_descend(worker, &worker->tree.nodes[at]) ||
        (!worker->tree.nodes[at].count && !expand(worker, at)))
        return;
    // The children are tried in turn, and their moves are shuffled on the way.
    const kb_node *node = &worker->tree.nodes[at];
    uint32_t tried = node->visits - 1;
    kb_node *next = &worker->tree.nodes[node->children + tried];
    kb_node *other = next + kb_rng_below(&worker->rng, (int)(node->count - tried));
    kb_move move = kb_tree_move(&worker->tree, other);
    kb_tree_set_move(&worker->tree, other, kb_tree_move(&worker->tree, next));
    kb_tree_set_move(&worker->tree, next, move);
    worker->path[worker->length++] = (kb_step){node->children + tried, worker->turn};
    worker->turn = worker->game->rules->apply(&worker->state, move);
}

KB_INLINE void pick(const kb_mcts_worker *worker, kb_node *nodes, kb_node *node, int seat,
                    bool solving) {
    uint64_t left = node->count, best = 0;
    if (node->visits <= left)
        return;
    uint64_t weight = kb_uct_weight(worker, node->visits);
    const kb_node *child = &nodes[node->children + left];
    do {
        child--;
        if (!solving || !kb_mcts_is_refuted(worker, child, seat))
            best = kb_rank_max(best, kb_uct_rank(child, weight, left));
    } while (--left);
    node->picked = solving && node->proof ? 0 : kb_rank_tag(best);
}

KB_INLINE void back_up(kb_mcts_worker *worker, bool solving) {
    kb_node *nodes = worker->tree.nodes, *parent = &nodes[KB_ROOT];
    const kb_step *end = worker->path + worker->length;
    for (const kb_step *step = worker->path; step < end; step++) {
        kb_node *node = &nodes[step->node];
        kb_node_visit(node, worker->result.score[step->seat], false);
        pick(worker, nodes, parent, step->seat, solving);
        parent = node;
    }
}

void kb_uct_back_up(kb_mcts_worker *worker) {
    if (worker->two_sides) // a copy of the loop for each, so that the plain one tests no proofs
        back_up(worker, true);
    else
        back_up(worker, false);
}
