#include "search/mcts/iteration.h"
#include "interface/heuristics.h"
#include "search/mcts/select.h"
#include "search/mcts/uct.h"

void kb_mcts_descend(kb_mcts_worker *worker) {
    worker->turn = worker->question->view->seat;
    worker->length = 0;
    if (worker->many_worlds)
        worker->game->hidden->redeal(&worker->world, worker->turn, &worker->rng);
    kb_state_copy(worker->game->rules, &worker->state, &worker->world);
    if (worker->settings.guide)
        kb_puct_descend(worker);
    else if (worker->many_worlds)
        kb_ismcts_descend(worker);
    else
        kb_uct_descend(worker);
}

KB_INLINE kb_node *leaf_of(const kb_mcts_worker *worker) {
    return &worker->tree.nodes[worker->length ? worker->path[worker->length - 1].node : KB_ROOT];
}

int kb_mcts_playout_plies(const kb_mcts_worker *worker) {
    bool needless = worker->turn == KB_NOBODY || worker->settings.playout == KB_PLAYOUT_NONE ||
                    kb_mcts_is_solved(worker, leaf_of(worker));
    return needless ? 0 : worker->settings.depth;
}

void kb_mcts_play_out(kb_mcts_worker *worker, int plies) {
    const kb_game *game = worker->game;
    worker->turn = worker->settings.playout == KB_PLAYOUT_RULES
                       ? game->heuristics->playout(&worker->state, &worker->rng, plies)
                       : game->rules->playout(&worker->state, &worker->rng, plies);
}

// When everyone passes, all score 0 but nobody loses points, so the search counts it a draw.
static void score_finished(kb_mcts_worker *worker) {
    const kb_rules *rules = worker->game->rules;
    rules->result(&worker->state, &worker->result);
    if (rules->has_stakes)
        for (int seat = 0; seat < KB_MAX_SEATS; seat++)
            if (worker->result.points[seat] == 0)
                worker->result.score[seat] = 0.5F;
}

static void score_playout(kb_mcts_worker *worker) {
    if (worker->turn == KB_NOBODY)
        score_finished(worker);
    else
        worker->game->heuristics->evaluate(&worker->state, worker->result.score);
}

static void score_guided(kb_mcts_worker *worker, const kb_state *leaf) {
    const kb_guide *guide = worker->settings.guide;
    kb_move line[KB_MAX_LEVELS + 1];
    kb_guide_query at = kb_mcts_guide_query(worker, leaf, line);
    float values[KB_MAX_SEATS] = {0}, *scores = worker->result.score;
    guide->value(guide->context, &at, values);
    bool played = worker->settings.playout != KB_PLAYOUT_NONE;
    if (played)
        score_playout(worker);
    for (int seat = 0; seat < KB_MAX_SEATS; seat++)
        scores[seat] = played ? (scores[seat] + values[seat]) / 2 : values[seat];
}

// What a node's children prove, if `seat` chooses among them.
static kb_proof proof_from_children(const kb_mcts_worker *worker, const kb_node *node, int seat) {
    bool ours = worker->side >> seat & 1;
    bool all_proven = !kb_list_is_cut(worker->game->rules, node->count);
    int best = ours ? KB_PROVEN_LOSS : KB_PROVEN_WIN;
    for (int i = 0; i < node->count; i++) {
        int proof = worker->tree.nodes[node->children + i].proof;
        all_proven &= proof != KB_UNPROVEN;
        if (proof)
            best = ours ? kb_max(best, proof) : kb_min(best, proof);
    }
    return all_proven || best == (ours ? KB_PROVEN_WIN : KB_PROVEN_LOSS) ? best : KB_UNPROVEN;
}

// Passes the result of a leaf that ends the game up the path, as far as it proves anything. With
// more than two sides the others need not play together, so only a win is sure.
static void prove(kb_mcts_worker *worker) {
    float score = worker->result.score[worker->question->view->seat];
    kb_proof proof = KB_PROVEN_LOSS + (int)(2 * score);
    if (!worker->two_sides && proof != KB_PROVEN_WIN)
        return;
    leaf_of(worker)->proof = proof;
    for (int i = worker->length - 1; i >= 0 && proof; i--) {
        kb_node *parent = &worker->tree.nodes[i ? worker->path[i - 1].node : KB_ROOT];
        parent->proof = proof = proof_from_children(worker, parent, worker->path[i].seat);
    }
}

void kb_mcts_score(kb_mcts_worker *worker, const kb_state *leaf) {
    const kb_node *node = leaf_of(worker);
    if (kb_mcts_is_solved(worker, node)) {
        for (int seat = 0; seat < KB_MAX_SEATS; seat++)
            worker->result.score[seat] = kb_mcts_proven_score(worker, node->proof, seat);
    } else if (leaf && worker->game->rules->turn(leaf) == KB_NOBODY) {
        score_finished(worker);
        if (worker->settings.solver)
            prove(worker);
    } else if (worker->settings.guide) {
        score_guided(worker, leaf);
    } else {
        score_playout(worker);
    }
}

// Sums the squared scores of a root move, for its variance. In many worlds the root's children
// shift while it gains more, so a sum starts at the second visit, when all are there. Under a guide
// they are added all at once.
KB_INLINE void add_square(kb_mcts_worker *worker, kb_step step) {
    const kb_node *nodes = worker->tree.nodes;
    double *squares = &worker->squares[step.node - nodes[KB_ROOT].children];
    double mean = kb_node_mean(&nodes[step.node]), score = worker->result.score[step.seat];
    *squares = (nodes[step.node].visits == 1 ? mean * mean : *squares) + score * score;
}

void kb_mcts_back_up(kb_mcts_worker *worker) {
    kb_node *nodes = worker->tree.nodes;
    bool guided = worker->settings.guide;
    int length = worker->length;
    if (length)
        add_square(worker, worker->path[0]);
    nodes[KB_ROOT].visits++;
    worker->iterations++;
    if (!guided && !worker->many_worlds) {
        kb_uct_back_up(worker);
        return;
    }
    for (int i = 0; i < length; i++) {
        kb_step step = worker->path[i];
        kb_node_visit(&nodes[step.node], worker->result.score[step.seat], guided);
    }
}

void kb_mcts_iterate(kb_mcts_worker *worker, int count) {
    bool needs_leaf = worker->settings.solver || worker->settings.guide;
    for (; count > 0 && !worker->tree.nodes[KB_ROOT].proof; count--) {
        kb_state leaf;
        kb_mcts_descend(worker);
        if (needs_leaf)
            kb_state_copy(worker->game->rules, &leaf, &worker->state);
        int plies = kb_mcts_playout_plies(worker);
        if (plies)
            kb_mcts_play_out(worker, plies);
        kb_mcts_score(worker, needs_leaf ? &leaf : NULL);
        kb_mcts_back_up(worker);
    }
}
