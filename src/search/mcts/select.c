// Each `step` function gives the child to go to, or 0 if the tree ends here.
#include "search/mcts/select.h"

#define RULES_VISITS 2000 // see is_left_to_rules
#define UNKNOWN_MEAN 0.5F // first-play value, before any move of a position is tried

static uint32_t availability_of(const kb_tree *tree, uint32_t parent, uint32_t child) {
    return tree->available ? tree->available[child] : tree->nodes[parent].visits;
}

float kb_mcts_exploration(const kb_mcts_worker *worker, uint32_t parent, uint32_t child) {
    const kb_node *node = &worker->tree.nodes[child];
    uint32_t availability = availability_of(&worker->tree, parent, child);
    if (!worker->settings.guide)
        return (float)(kb_uct_weight(worker, availability) * node->explore) / KB_RANK_ONE;
    float prior = (float)node->explore / KB_EXPLORE_ONE;
    return worker->settings.c * prior * sqrtf((float)availability) / ((float)node->visits + 1);
}

// (index + shift) % count, where both are below `count`.
KB_INLINE int rotate(int index, int shift, int count) {
    return index + shift - (index + shift >= count ? count : 0);
}

// Below the root, a node with few visits plays far worse than the playout policy: it tries every
// move, and its statistics mix many hands. So the playout policy takes over on its first visits,
// and then on ever fewer of them.
KB_INLINE bool is_left_to_rules(kb_mcts_worker *worker, const kb_node *node) {
    return worker->settings.playout == KB_PLAYOUT_RULES && worker->length > 0 &&
           kb_rng_unit(&worker->rng) * (float)node->visits < RULES_VISITS;
}

// A node has a child for each move that has been tried in any world.
KB_INLINE uint32_t step_many_worlds(kb_mcts_worker *worker, uint32_t at, bool long_moves) {
    kb_tree *tree = &worker->tree;
    const kb_node *node = &tree->nodes[at];
    if (is_left_to_rules(worker, node))
        return 0;
    kb_move moves[KB_MAX_MOVES];
    uint32_t children[KB_MAX_MOVES];
    int count = kb_mcts_moves(worker, moves), untried = 0, tried = 0;
    // Splits the moves into those with a child and those without, with no branch.
    for (int i = 0; i < count; i++) {
        children[tried] = kb_tree_find_as(tree, node, moves[i], long_moves);
        moves[untried] = moves[i];
        bool known = children[tried] != 0;
        tree->available[children[tried]] += known;
        tried += known;
        untried += !known;
    }
    if (untried) {
        uint32_t child = kb_tree_insert(tree, at, moves[kb_rng_below(&worker->rng, untried)]);
        tree->available[child] = 1;
        return child;
    }
    if (count == 1)
        return children[0];
    // Ties go to a child at random: favouring the last would make the choice predictable.
    int shift = kb_rng_below(&worker->rng, count);
    uint64_t best = 0;
    for (int i = 0; i < count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): every move has a child here
        uint32_t child = children[rotate(i, shift, count)];
        uint64_t weight = kb_uct_weight(worker, tree->available[child]);
        best = kb_rank_max(best, kb_uct_rank(&tree->nodes[child], weight, (uint64_t)i));
    }
    return children[rotate((int)kb_rank_tag(best), shift, count)];
}

static void ask_priors(const kb_mcts_worker *worker, const kb_move *moves, int count,
                       float *priors) {
    const kb_guide *guide = worker->settings.guide;
    kb_move line[KB_MAX_LEVELS + 1];
    kb_guide_query at = kb_mcts_guide_query(worker, &worker->state, line);
    priors[0] = 1;
    if (count > 1)
        guide->priors(guide->context, &at, moves, count, priors);
}

static void set_prior(kb_node *node, float prior) {
    node->explore = (uint32_t)(fminf(fmaxf(prior, 0), 1) * KB_EXPLORE_ONE);
}

// PUCT among `children`. A move that has not been tried is taken to be as good as the others.
static uint32_t choose_guided(kb_mcts_worker *worker, uint32_t at, const uint32_t *children,
                              int count) {
    const kb_node *nodes = worker->tree.nodes;
    double total = 0, visits = 0;
    for (int i = 0; i < count; i++) {
        total += (double)kb_node_mean(&nodes[children[i]]) * nodes[children[i]].visits;
        visits += nodes[children[i]].visits;
    }
    float usual = visits > 0 ? (float)(total / visits) : UNKNOWN_MEAN, highest = -1;
    uint32_t best = 0;
    for (int i = 0; i < count; i++) {
        const kb_node *node = &nodes[children[i]];
        float score = (node->visits ? kb_node_mean(node) : usual) +
                      kb_mcts_exploration(worker, at, children[i]);
        if (score > highest && !kb_mcts_is_refuted(worker, node, worker->turn)) {
            highest = score;
            best = children[i];
        }
    }
    return best;
}

static bool expand_guided(kb_mcts_worker *worker, uint32_t leaf) {
    kb_move moves[KB_MAX_MOVES];
    float priors[KB_MAX_MOVES];
    int count = kb_mcts_moves(worker, moves);
    if (!kb_tree_expand(&worker->tree, leaf, moves, count))
        return false;
    ask_priors(worker, moves, count, priors);
    for (int i = 0; i < count; i++)
        set_prior(&worker->tree.nodes[worker->tree.nodes[leaf].children + i], priors[i]);
    return true;
}

static uint32_t step_one_world_guided(kb_mcts_worker *worker, uint32_t at) {
    if (!worker->tree.nodes[at].count && !expand_guided(worker, at))
        return 0;
    const kb_node *node = &worker->tree.nodes[at];
    uint32_t children[KB_MAX_MOVES];
    int count = node->count;
    for (int i = 0; i < count; i++)
        children[i] = node->children + (uint32_t)i;
    return choose_guided(worker, at, children, count);
}

// A move's prior is the one that it had in the first world where it was legal.
static uint32_t step_many_worlds_guided(kb_mcts_worker *worker, uint32_t at) {
    kb_tree *tree = &worker->tree;
    kb_move moves[KB_MAX_MOVES];
    float priors[KB_MAX_MOVES];
    int count = kb_mcts_moves(worker, moves);
    bool asked = false;
    for (int i = 0; i < count; i++) {
        if (kb_tree_find(tree, &tree->nodes[at], moves[i]))
            continue;
        uint32_t child = kb_tree_insert(tree, at, moves[i]);
        if (!child)
            return 0;
        if (!asked)
            ask_priors(worker, moves, count, priors);
        asked = true;
        set_prior(&tree->nodes[child], priors[i]);
    }
    uint32_t children[KB_MAX_MOVES];
    for (int i = 0; i < count; i++) {
        children[i] = kb_tree_find(tree, &tree->nodes[at], moves[i]);
        tree->available[children[i]]++;
    }
    return choose_guided(worker, at, children, count);
}

// All the moves of a secret choice go on in one subtree, under a last child that has no move, so
// that nobody learns a reply to a move that he cannot see.
static uint32_t shared_subtree(kb_tree *tree, uint32_t parent) {
    uint32_t shared = kb_tree_find(tree, &tree->nodes[parent], KB_UNSEEN_MOVE);
    return shared ? shared : kb_tree_insert(tree, parent, KB_UNSEEN_MOVE);
}

KB_INLINE void descend(kb_mcts_worker *worker, uint32_t (*step)(kb_mcts_worker *, uint32_t)) {
    kb_tree *tree = &worker->tree;
    bool (*is_secret)(const kb_state *) = worker->many_worlds ? worker->game->hidden->secret : NULL;
    for (uint32_t at = KB_ROOT;;) {
        bool secret = is_secret && is_secret(&worker->state);
        if (secret && !shared_subtree(tree, at)) // first, as adding it may move its siblings
            return;
        uint32_t child = step(worker, at);
        if (!child)
            return;
        const kb_node *node = &tree->nodes[child];
        worker->path[worker->length++] = (kb_step){child, worker->turn};
        if (secret) {
            child = shared_subtree(tree, at);
            worker->path[worker->length++] = (kb_step){child, worker->turn};
        }
        worker->turn =
            worker->game->rules->apply(&worker->state, kb_tree_move(&worker->tree, node));
        if (!node->visits || !kb_mcts_can_descend(worker, node))
            return;
        at = child;
    }
}

KB_INLINE uint32_t step_by_short_moves(kb_mcts_worker *worker, uint32_t at) {
    return step_many_worlds(worker, at, false);
}

KB_INLINE uint32_t step_by_long_moves(kb_mcts_worker *worker, uint32_t at) {
    return step_many_worlds(worker, at, true);
}

void kb_ismcts_descend(kb_mcts_worker *worker) {
    if (worker->tree.move_high)
        descend(worker, step_by_long_moves);
    else
        descend(worker, step_by_short_moves);
}

void kb_puct_descend(kb_mcts_worker *worker) {
    descend(worker, worker->many_worlds ? step_many_worlds_guided : step_one_world_guided);
}
