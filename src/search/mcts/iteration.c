#include "search/mcts/iteration.h"
#include "interface/heuristics.h"
#include "search/mcts/select.h"
#include "search/mcts/uct.h"

void kb_walk_descend(kb_walker *walker) {
    walker->turn = walker->question->view->seat;
    walker->length = 0;
    if (walker->many_worlds)
        walker->game->hidden->redeal(&walker->world, walker->turn, &walker->rng);
    kb_state_copy(walker->game->rules, &walker->state, &walker->world);
    if (walker->settings.guide)
        kb_puct_descend(walker);
    else if (walker->many_worlds)
        kb_ismcts_descend(walker);
    else
        kb_uct_descend(walker);
}

KB_INLINE kb_node *leaf_of(const kb_walker *walker) {
    return &walker->tree.nodes[walker->length ? walker->path[walker->length - 1].node : KB_ROOT];
}

int kb_walk_plies(const kb_walker *walker) {
    bool needless = walker->turn == KB_NOBODY || walker->settings.playout == KB_PLAYOUT_NONE ||
                    kb_walk_settled(walker, leaf_of(walker));
    return needless ? 0 : walker->settings.depth;
}

void kb_walk_play_out(kb_walker *walker, int plies) {
    const kb_game *game = walker->game;
    walker->turn = walker->settings.playout == KB_PLAYOUT_RULES
                       ? game->heuristics->playout(&walker->state, &walker->rng, plies)
                       : game->rules->playout(&walker->state, &walker->rng, plies);
}

// A deal that is thrown in scores 0 for everyone, but it costs nobody anything.
static void score_finished(kb_walker *walker) {
    const kb_rules *rules = walker->game->rules;
    rules->result(&walker->state, &walker->result);
    if (rules->has_stakes)
        for (int seat = 0; seat < KB_MAX_SEATS; seat++)
            if (walker->result.points[seat] == 0)
                walker->result.score[seat] = 0.5F;
}

static void score_playout(kb_walker *walker) {
    if (walker->turn == KB_NOBODY)
        score_finished(walker);
    else
        walker->game->heuristics->evaluate(&walker->state, walker->result.score);
}

static void score_guided(kb_walker *walker, const kb_state *leaf) {
    const kb_guide *guide = walker->settings.guide;
    kb_move line[KB_MAX_LEVELS + 1];
    kb_guided at = kb_walk_position(walker, leaf, line);
    float values[KB_MAX_SEATS] = {0}, *scores = walker->result.score;
    guide->value(guide->context, &at, values);
    bool played = walker->settings.playout != KB_PLAYOUT_NONE;
    if (played)
        score_playout(walker);
    for (int seat = 0; seat < KB_MAX_SEATS; seat++)
        scores[seat] = played ? (scores[seat] + values[seat]) / 2 : values[seat];
}

// What a node's children prove, if `seat` chooses among them.
static kb_proof proof_from_children(const kb_walker *walker, const kb_node *node, int seat) {
    bool ours = walker->side >> seat & 1, all_proven = true;
    int best = ours ? KB_PROVEN_LOSS : KB_PROVEN_WIN;
    for (int i = 0; i < node->count; i++) {
        int proof = walker->tree.nodes[node->children + i].proof;
        all_proven &= proof != KB_UNPROVEN;
        if (proof)
            best = ours ? kb_max(best, proof) : kb_min(best, proof);
    }
    return all_proven || best == (ours ? KB_PROVEN_WIN : KB_PROVEN_LOSS) ? best : KB_UNPROVEN;
}

// Passes the result of a leaf that ends the game up the path, as far as it proves anything. With
// more than two sides the others need not play together, so only a win is sure.
static void prove(kb_walker *walker) {
    float score = walker->result.score[walker->question->view->seat];
    kb_proof proof = KB_PROVEN_LOSS + (int)(2 * score);
    if (!walker->two_sides && proof != KB_PROVEN_WIN)
        return;
    leaf_of(walker)->proof = proof;
    for (int i = walker->length - 1; i >= 0 && proof; i--) {
        kb_node *parent = &walker->tree.nodes[i ? walker->path[i - 1].node : KB_ROOT];
        parent->proof = proof = proof_from_children(walker, parent, walker->path[i].seat);
    }
}

void kb_walk_score(kb_walker *walker, const kb_state *leaf) {
    const kb_node *node = leaf_of(walker);
    if (kb_walk_settled(walker, node)) {
        for (int seat = 0; seat < KB_MAX_SEATS; seat++)
            walker->result.score[seat] = kb_walk_proven_score(walker, node->proof, seat);
    } else if (leaf && walker->game->rules->turn(leaf) == KB_NOBODY) {
        score_finished(walker);
        if (walker->settings.solver)
            prove(walker);
    } else if (walker->settings.guide) {
        score_guided(walker, leaf);
    } else {
        score_playout(walker);
    }
}

// While the root gains children in many worlds they shift, so a child's sum starts at its second
// visit, when it has all its siblings. Under a guide they come all at once.
KB_INLINE void add_square(kb_walker *walker, kb_step step) {
    const kb_node *nodes = walker->tree.nodes;
    double *squares = &walker->squares[step.node - nodes[KB_ROOT].children];
    double mean = kb_node_mean(&nodes[step.node]), score = walker->result.score[step.seat];
    *squares = (nodes[step.node].visits == 1 ? mean * mean : *squares) + score * score;
}

void kb_walk_back_up(kb_walker *walker) {
    kb_node *nodes = walker->tree.nodes;
    bool guided = walker->settings.guide;
    int length = walker->length;
    if (length)
        add_square(walker, walker->path[0]);
    nodes[KB_ROOT].visits++;
    walker->iterations++;
    if (!guided && !walker->many_worlds) {
        kb_uct_back_up(walker);
        return;
    }
    for (int i = 0; i < length; i++) {
        kb_step step = walker->path[i];
        kb_node_visit(&nodes[step.node], walker->result.score[step.seat], guided);
    }
}

void kb_walk_run(kb_walker *walker, int count) {
    bool needs_leaf = walker->settings.solver || walker->settings.guide;
    for (; count > 0 && !walker->tree.nodes[KB_ROOT].proof; count--) {
        kb_state leaf;
        kb_walk_descend(walker);
        if (needs_leaf)
            kb_state_copy(walker->game->rules, &leaf, &walker->state);
        int plies = kb_walk_plies(walker);
        if (plies)
            kb_walk_play_out(walker, plies);
        kb_walk_score(walker, needs_leaf ? &leaf : NULL);
        kb_walk_back_up(walker);
    }
}
