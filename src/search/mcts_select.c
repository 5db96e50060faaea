// Selection and expansion: the way from the root to a leaf. Each `step` function gives the child
// to go to, or 0 if the tree ends here.
#include "game/hidden.h"
#include "search/mcts_walk.h"

#define UNKNOWN_MEAN 0.5F // under a guide, before any move of a position has been tried

#define WEIGHT_ONE (KB_MEAN_ONE / KB_PULL_ONE) // so that weight * pull is on the scale of a mean
#define HIGHEST_SCORE 0x1p18F                  // that fits on that scale
#define FLOAT_ONE_BITS 0x3f800000
#define STEP_BITS ((1 << 23) / KB_WEIGHT_STEPS) // a float has 23 bits below its exponent

// A score whose lowest bits have given way to an index, so that one maximum finds both with no
// branch. The lower index wins a tie.
KB_INLINE uint64_t rank_of(uint64_t score, uint32_t index) {
    return (score | (KB_MAX_MOVES - 1)) - index;
}

KB_INLINE uint32_t index_of(uint64_t rank) {
    return ~rank & (KB_MAX_MOVES - 1);
}

_Static_assert((KB_MAX_MOVES & (KB_MAX_MOVES - 1)) == 0, "an index must fill the lowest bits");

KB_INLINE uint64_t higher(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

// (index + shift) % count, where both are below `count`.
KB_INLINE int rotate(int index, int shift, int count) {
    return index + shift - (index + shift >= count ? count : 0);
}

void kb_walk_weigh(kb_walker *walker) {
    for (int step = 0; step < KB_COUNT(walker->weights); step++) {
        uint32_t bits = FLOAT_ONE_BITS + (uint32_t)step * STEP_BITS;
        float chances;
        memcpy(&chances, &bits, sizeof chances);
        walker->weights[step] = (uint32_t)(walker->settings.c * sqrtf(logf(chances)) * WEIGHT_ONE);
    }
}

// c * sqrt(ln chances), where `chances` is how often a move could have been chosen. Each level of
// a descent waits for it, so it is looked up by the number's exponent and leading bits.
KB_INLINE uint64_t uct_weight(const kb_walker *walker, uint32_t chances) {
    float number = (float)chances;
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return walker->weights[(bits - FLOAT_ONE_BITS) / STEP_BITS];
}

KB_INLINE uint64_t uct_score(const kb_node *node, uint64_t weight) {
    return node->mean + weight * node->pull;
}

static float puct_term(const kb_walker *walker, const kb_node *node, uint32_t chances) {
    float prior = (float)node->pull / KB_PULL_ONE;
    return walker->settings.c * prior * sqrtf((float)chances) / ((float)node->visits + 1);
}

static void set_prior(kb_node *node, float prior) {
    node->pull = (uint32_t)(fminf(fmaxf(prior, 0), 1) * KB_PULL_ONE);
}

static uint32_t chances_of(const kb_tree *tree, uint32_t parent, uint32_t child) {
    return tree->available ? tree->available[child] : tree->nodes[parent].visits;
}

float kb_walk_exploration(const kb_walker *walker, uint32_t parent, uint32_t child) {
    const kb_node *node = &walker->tree.nodes[child];
    uint32_t chances = chances_of(&walker->tree, parent, child);
    return walker->settings.guide ? puct_term(walker, node, chances)
                                  : (float)(uct_weight(walker, chances) * node->pull) / KB_MEAN_ONE;
}

// Whether the solver has shown that the mover loses by this move.
KB_INLINE bool refuted(const kb_walker *walker, const kb_node *node) {
    return kb_walk_settled(walker, node) &&
           kb_walk_proven_score(walker, node->proof, walker->turn) == 0;
}

KB_INLINE int list_moves(const kb_walker *walker, uint32_t at, kb_move *moves) {
    if (at != KB_ROOT)
        return walker->game->rules->moves(&walker->state, moves);
    memcpy(moves, walker->question->moves, (size_t)walker->question->count * sizeof *moves);
    return walker->question->count;
}

static void ask_priors(const kb_walker *walker, const kb_move *moves, int count, float *priors) {
    const kb_guide *guide = walker->settings.guide;
    kb_move line[KB_MAX_LEVELS + 1];
    kb_guided at = kb_walk_position(walker, &walker->state, line);
    priors[0] = 1;
    if (count > 1)
        guide->priors(guide->context, &at, moves, count, priors);
}

// PUCT among `children`. A move that has not been tried is taken to be as good as the others.
static uint32_t choose_guided(kb_walker *walker, uint32_t at, const uint32_t *children, int count) {
    const kb_tree *tree = &walker->tree;
    double total = 0, visits = 0;
    for (int i = 0; i < count; i++) {
        const kb_node *node = &tree->nodes[children[i]];
        total += (double)kb_node_mean(node) * node->visits;
        visits += node->visits;
    }
    float usual = visits > 0 ? (float)(total / visits) : UNKNOWN_MEAN;
    uint64_t best = 0;
    for (int i = 0; i < count; i++) {
        const kb_node *node = &tree->nodes[children[i]];
        float mean = node->visits ? kb_node_mean(node) : usual;
        float score = mean + puct_term(walker, node, chances_of(tree, at, children[i]));
        if (!refuted(walker, node))
            best = higher(
                best, rank_of((uint64_t)(fminf(score, HIGHEST_SCORE) * KB_MEAN_ONE), (uint32_t)i));
    }
    return children[index_of(best)];
}

// One world: a node gets all its children at once, on its second visit.

static bool expand(kb_walker *walker, uint32_t at) {
    kb_move moves[KB_MAX_MOVES];
    int count = list_moves(walker, at, moves);
    if (!kb_tree_expand(&walker->tree, at, moves, count))
        return false;
    if (walker->settings.guide) {
        float priors[KB_MAX_MOVES];
        ask_priors(walker, moves, count, priors);
        kb_node *children = &walker->tree.nodes[walker->tree.nodes[at].children];
        for (int i = 0; i < count; i++)
            set_prior(&children[i], priors[i]);
    }
    return true;
}

// The children are tried in turn, and their moves are shuffled on the way.
static uint32_t try_next(kb_walker *walker, uint32_t at) {
    if (!walker->tree.nodes[at].count && !expand(walker, at))
        return 0;
    const kb_node *node = &walker->tree.nodes[at];
    uint32_t tried = node->visits - 1;
    kb_node *next = &walker->tree.nodes[node->children + tried];
    kb_node *other = next + kb_rng_below(&walker->rng, (int)(node->count - tried));
    kb_move move = other->move;
    other->move = next->move;
    next->move = move;
    return node->children + tried;
}

KB_INLINE uint32_t step_one_world(kb_walker *walker, uint32_t at) {
    const kb_node *node = &walker->tree.nodes[at];
    uint32_t count = node->count;
    if (!count || node->visits <= count)
        return try_next(walker, at);
    const kb_node *children = &walker->tree.nodes[node->children];
    uint64_t weight = uct_weight(walker, node->visits), best = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!refuted(walker, &children[i]))
            best = higher(best, rank_of(uct_score(&children[i], weight), i));
    return node->children + index_of(best);
}

static uint32_t step_one_world_guided(kb_walker *walker, uint32_t at) {
    if (!walker->tree.nodes[at].count && !expand(walker, at))
        return 0;
    const kb_node *node = &walker->tree.nodes[at];
    uint32_t children[KB_MAX_MOVES];
    for (int i = 0; i < node->count; i++)
        children[i] = node->children + (uint32_t)i;
    return choose_guided(walker, at, children, node->count);
}

// Many worlds: a node has a child for each move that has been tried in any of them.

KB_INLINE uint32_t step_many_worlds(kb_walker *walker, uint32_t at) {
    kb_tree *tree = &walker->tree;
    const kb_node *node = &tree->nodes[at];
    kb_move moves[KB_MAX_MOVES];
    uint32_t children[KB_MAX_MOVES];
    int count = list_moves(walker, at, moves), untried = 0, tried = 0;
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
    // Ties go to a child at random: favouring the first would make the choice predictable.
    int shift = kb_rng_below(&walker->rng, count);
    uint64_t best = 0;
    for (int i = 0; i < count; i++) {
        uint32_t child = children[rotate(i, shift, count)];
        uint64_t weight = uct_weight(walker, tree->available[child]);
        best = higher(best, rank_of(uct_score(&tree->nodes[child], weight), (uint32_t)i));
    }
    return children[rotate((int)index_of(best), shift, count)];
}

// A move's prior is the one that it had in the first world where it was legal.
static uint32_t step_many_worlds_guided(kb_walker *walker, uint32_t at) {
    kb_tree *tree = &walker->tree;
    kb_move moves[KB_MAX_MOVES];
    float priors[KB_MAX_MOVES];
    int count = list_moves(walker, at, moves);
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

KB_INLINE void descend(kb_walker *walker, uint32_t (*step)(kb_walker *, uint32_t), bool many) {
    kb_tree *tree = &walker->tree;
    int (*apply)(kb_state *, kb_move) = walker->game->rules->apply;
    for (uint32_t at = KB_ROOT;;) {
        bool secret = many && kb_walk_secret(walker, &walker->state);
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
        walker->turn = apply(&walker->state, node->move);
        if (!node->visits || walker->turn == KB_NOBODY || kb_walk_settled(walker, node) ||
            walker->length >= KB_MAX_LEVELS)
            return;
        at = child;
    }
}

void kb_walk_descend(kb_walker *walker) {
    const kb_view *view = walker->question->view;
    if (walker->many_worlds)
        walker->game->hidden->redeal(&walker->world, view->seat, &walker->rng);
    kb_state_copy(walker->game->rules, &walker->state, &walker->world);
    walker->turn = view->seat;
    walker->length = 0;
    if (walker->settings.guide)
        descend(walker, walker->many_worlds ? step_many_worlds_guided : step_one_world_guided,
                walker->many_worlds);
    else if (walker->many_worlds)
        descend(walker, step_many_worlds, true);
    else
        descend(walker, step_one_world, false);
}
