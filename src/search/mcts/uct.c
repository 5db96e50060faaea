// UCT in one world. A node gets all its children at once, on its second visit.
//
// A node's choice changes only when it is visited, so it is made on the way back up and kept for
// the next visit. The processor can then work on all levels at once, where on the way down each
// would wait for the one above.
#include "search/mcts/uct.h"
#include "search/mcts/select.h"

// Follows the picks as far as they go, and returns the node where they end.
KB_INLINE uint32_t follow_picks(kb_walker *walker) {
    int (*apply)(kb_state *, kb_move) = walker->game->rules->apply;
    const kb_node *nodes = walker->tree.nodes, *node = &nodes[KB_ROOT];
    kb_step *step = walker->path;
    int turn = walker->turn;
    uint32_t at = KB_ROOT;
    while (node->picked) {
        at = node->children + node->picked - 1;
        *step++ = (kb_step){at, turn};
        node = &nodes[at];
        turn = apply(&walker->state, node->move);
    }
    walker->length = (int)(step - walker->path);
    walker->turn = turn;
    return at;
}

static bool expand(kb_walker *walker, uint32_t leaf) {
    kb_move moves[KB_MAX_MOVES];
    return kb_tree_expand(&walker->tree, leaf, moves, kb_walk_moves(walker, moves));
}

void kb_uct_descend(kb_walker *walker) {
    uint32_t at = follow_picks(walker);
    if (!kb_walk_goes_on(walker, &walker->tree.nodes[at]) ||
        (!walker->tree.nodes[at].count && !expand(walker, at)))
        return;
    // The children are tried in turn, and their moves are shuffled on the way.
    const kb_node *node = &walker->tree.nodes[at];
    uint32_t tried = node->visits - 1;
    kb_node *next = &walker->tree.nodes[node->children + tried];
    kb_node *other = next + kb_rng_below(&walker->rng, (int)(node->count - tried));
    kb_move move = other->move;
    other->move = next->move;
    next->move = move;
    walker->path[walker->length++] = (kb_step){node->children + tried, walker->turn};
    walker->turn = walker->game->rules->apply(&walker->state, move);
}

KB_INLINE void pick(const kb_walker *walker, kb_node *nodes, kb_node *node, int seat,
                    bool solving) {
    uint64_t left = node->count, best = 0;
    if (node->visits <= left)
        return;
    uint64_t weight = kb_uct_weight(walker, node->visits);
    const kb_node *child = &nodes[node->children + left];
    do {
        child--;
        if (!solving || !kb_walk_refuted(walker, child, seat))
            best = kb_rank_max(best, kb_uct_rank(child, weight, left));
    } while (--left);
    node->picked = solving && node->proof ? 0 : kb_rank_tag(best);
}

KB_INLINE void back_up(kb_walker *walker, bool solving) {
    kb_node *nodes = walker->tree.nodes, *parent = &nodes[KB_ROOT];
    const kb_step *end = walker->path + walker->length;
    for (const kb_step *step = walker->path; step < end; step++) {
        kb_node *node = &nodes[step->node];
        kb_node_visit(node, walker->result.score[step->seat], false);
        pick(walker, nodes, parent, step->seat, solving);
        parent = node;
    }
}

void kb_uct_back_up(kb_walker *walker) {
    if (walker->two_sides) // a copy of the loop for each, so that the plain one tests no proofs
        back_up(walker, true);
    else
        back_up(walker, false);
}
