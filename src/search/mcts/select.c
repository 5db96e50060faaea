// The way from the root to a leaf where each choice is made on the way down: in many worlds, and
// under a guide. Each `step` function gives the child to go to, or 0 if the tree ends here.
#include "search/mcts/select.h"

#define RULES_VISITS 2000 // see is_left_to_rules
#define UNKNOWN_MEAN 0.5F // under a guide, before any move of a position has been tried

static uint32_t chances_of(const kb_tree *tree, uint32_t parent, uint32_t child) {
    return tree->available ? tree->available[child] : tree->nodes[parent].visits;
}

float kb_walk_exploration(const kb_walker *walker, uint32_t parent, uint32_t child) {
    const kb_node *node = &walker->tree.nodes[child];
    uint32_t chances = chances_of(&walker->tree, parent, child);
    if (!walker->settings.guide)
        return (float)(kb_uct_weight(walker, chances) * node->pull) / KB_RANK_ONE;
    float prior = (float)node->pull / KB_PULL_ONE;
    return walker->settings.c * prior * sqrtf((float)chances) / ((float)node->visits + 1);
}

// (index + shift) % count, where both are below `count`.
KB_INLINE int rotate(int index, int shift, int count) {
    return index + shift - (index + shift >= count ? count : 0);
}

// Below the root a young node plays far worse than the playout's rules: it tries every move, and
// its figures pool many hands. So the rules play its first visits, and then ever fewer of them.
KB_INLINE bool is_left_to_rules(kb_walker *walker, const kb_node *node) {
    return walker->settings.playout == KB_PLAYOUT_RULES && walker->length > 0 &&
           kb_rng_unit(&walker->rng) * (float)node->visits < RULES_VISITS;
}

// A node has a child for each move that has been tried in any world.
KB_INLINE uint32_t step_many_worlds(kb_walker *walker, uint32_t at) {
    kb_tree *tree = &walker->tree;
    const kb_node *node = &tree->nodes[at];
    if (is_left_to_rules(walker, node))
        return 0;
    kb_move moves[KB_MAX_MOVES];
    uint32_t children[KB_MAX_MOVES];
    int count = kb_walk_moves(walker, moves), untried = 0, tried = 0;
    // Parts the moves into those with a child and those without, with no branch.
    for (int i = 0; i < count; i++) {
        children[tried] = kb_tree_find(tree, node, moves[i]);
        moves[untried] = moves[i];
        bool known = children[tried] != 0;
        tree->available[children[tried]] += known;
        tried += known;
        untried += !known;
    }
    if (untried) {
        uint32_t child = kb_tree_insert(tree, at, moves[kb_rng_below(&walker->rng, untried)]);
        tree->available[child] = 1;
        return child;
    }
    if (count == 1)
        return children[0];
    // Ties go to a child at random: favouring the last would make the choice predictable.
    int shift = kb_rng_below(&walker->rng, count);
    uint64_t best = 0;
    for (int i = 0; i < count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): every move has a child here
        uint32_t child = children[rotate(i, shift, count)];
        uint64_t weight = kb_uct_weight(walker, tree->available[child]);
        best = kb_rank_max(best, kb_uct_rank(&tree->nodes[child], weight, (uint64_t)i));
    }
    return children[rotate((int)kb_rank_tag(best), shift, count)];
}

static void ask_priors(const kb_walker *walker, const kb_move *moves, int count, float *priors) {
    const kb_guide *guide = walker->settings.guide;
    kb_move line[KB_MAX_LEVELS + 1];
    kb_guided at = kb_walk_position(walker, &walker->state, line);
    priors[0] = 1;
    if (count > 1)
        guide->priors(guide->context, &at, moves, count, priors);
}

static void set_prior(kb_node *node, float prior) {
    node->pull = (uint32_t)(fminf(fmaxf(prior, 0), 1) * KB_PULL_ONE);
}

// PUCT among `children`. A move that has not been tried is taken to be as good as the others.
static uint32_t choose_guided(kb_walker *walker, uint32_t at, const uint32_t *children, int count) {
    const kb_node *nodes = walker->tree.nodes;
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
                      kb_walk_exploration(walker, at, children[i]);
        if (score > highest && !kb_walk_refuted(walker, node, walker->turn)) {
            highest = score;
            best = children[i];
        }
    }
    return best;
}

static bool expand_guided(kb_walker *walker, uint32_t leaf) {
    kb_move moves[KB_MAX_MOVES];
    float priors[KB_MAX_MOVES];
    int count = kb_walk_moves(walker, moves);
    if (!kb_tree_expand(&walker->tree, leaf, moves, count))
        return false;
    ask_priors(walker, moves, count, priors);
    for (int i = 0; i < count; i++)
        set_prior(&walker->tree.nodes[walker->tree.nodes[leaf].children + i], priors[i]);
    return true;
}

static uint32_t step_one_world_guided(kb_walker *walker, uint32_t at) {
    if (!walker->tree.nodes[at].count && !expand_guided(walker, at))
        return 0;
    const kb_node *node = &walker->tree.nodes[at];
    uint32_t children[KB_MAX_MOVES];
    int count = node->count;
    for (int i = 0; i < count; i++)
        children[i] = node->children + (uint32_t)i;
    return choose_guided(walker, at, children, count);
}

// A move's prior is the one that it had in the first world where it was legal.
static uint32_t step_many_worlds_guided(kb_walker *walker, uint32_t at) {
    kb_tree *tree = &walker->tree;
    kb_move moves[KB_MAX_MOVES];
    float priors[KB_MAX_MOVES];
    int count = kb_walk_moves(walker, moves);
    bool asked = false;
    for (int i = 0; i < count; i++) {
        if (kb_tree_find(tree, &tree->nodes[at], moves[i]))
            continue;
        uint32_t child = kb_tree_insert(tree, at, moves[i]);
        if (!child)
            return 0;
        if (!asked)
            ask_priors(walker, moves, count, priors);
        asked = true;
        set_prior(&tree->nodes[child], priors[i]);
    }
    uint32_t children[KB_MAX_MOVES];
    for (int i = 0; i < count; i++) {
        children[i] = kb_tree_find(tree, &tree->nodes[at], moves[i]);
        tree->available[children[i]]++;
    }
    return choose_guided(walker, at, children, count);
}

// All the moves of a secret choice go on in one subtree, under a last child that has no move, so
// that nobody learns a reply to a move that he cannot see.
static uint32_t shared_subtree(kb_tree *tree, uint32_t parent) {
    uint32_t shared = kb_tree_find(tree, &tree->nodes[parent], KB_UNSEEN_MOVE);
    return shared ? shared : kb_tree_insert(tree, parent, KB_UNSEEN_MOVE);
}

KB_INLINE void descend(kb_walker *walker, uint32_t (*step)(kb_walker *, uint32_t)) {
    kb_tree *tree = &walker->tree;
    bool (*is_secret)(const kb_state *) = walker->many_worlds ? walker->game->hidden->secret : NULL;
    for (uint32_t at = KB_ROOT;;) {
        bool secret = is_secret && is_secret(&walker->state);
        if (secret && !shared_subtree(tree, at)) // first, as adding it may move its siblings
            return;
        uint32_t child = step(walker, at);
        if (!child)
            return;
        const kb_node *node = &tree->nodes[child];
        walker->path[walker->length++] = (kb_step){child, walker->turn};
        if (secret) {
            child = shared_subtree(tree, at);
            walker->path[walker->length++] = (kb_step){child, walker->turn};
        }
        walker->turn = walker->game->rules->apply(&walker->state, node->move);
        if (!node->visits || !kb_walk_goes_on(walker, node))
            return;
        at = child;
    }
}

void kb_ismcts_descend(kb_walker *walker) {
    descend(walker, step_many_worlds);
}

void kb_puct_descend(kb_walker *walker) {
    descend(walker, walker->many_worlds ? step_many_worlds_guided : step_one_world_guided);
}
