#include "search/mcts/worker.h"
#include "search/solver/solve.h"
#include <math.h>

static void fill_weights(kb_walker *walker) {
    for (int step = 0; step < KB_COUNT(walker->weights); step++) {
        uint32_t bits = KB_FLOAT_ONE_BITS + (uint32_t)step * KB_STEP_BITS;
        float chances;
        memcpy(&chances, &bits, sizeof chances);
        float weight = walker->settings.c * sqrtf(logf(chances));
        walker->weights[step] = (uint64_t)(weight * (KB_MEAN_ONE / KB_PULL_ONE)) << KB_COUNT_BITS;
    }
}

static bool has_many_worlds(const kb_view *view) {
    const kb_setup *setup = &view->seen.setup;
    const kb_hidden *hidden = setup->game->hidden;
    return hidden && !setup->options.open && (hidden->secret || !kb_view_is_exact(view));
}

bool kb_walk_begin(kb_walker *walker, const kb_mcts_settings *settings, const kb_question *question,
                   size_t memory, uint64_t seed) {
    const kb_view *view = question->view;
    const kb_setup *setup = &view->seen.setup;
    *walker = (kb_walker){.settings = *settings,
                          .question = question,
                          .game = setup->game,
                          .many_worlds = has_many_worlds(view),
                          .rng = kb_rng_from(seed)};
    kb_world world;
    kb_view_sample(view, &walker->rng, &world);
    walker->world = world.state;
    walker->side = kb_side(walker->game->rules, &walker->world, view->seat);
    // What holds in the worlds that happened to be drawn is no proof.
    walker->settings.solver &= !walker->many_worlds;
    kb_error why_not = {0};
    walker->two_sides = walker->settings.solver && kb_solvable(setup, &walker->world, &why_not);
    fill_weights(walker);
    if (!kb_tree_begin(&walker->tree, memory, walker->many_worlds))
        return false;
    walker->tree.nodes[KB_ROOT].visits = 1; // like any node, it was a leaf once
    return true;
}

kb_guided kb_walk_position(const kb_walker *walker, const kb_state *state, kb_move *line) {
    kb_guided at = {walker->question->view, &walker->world, line, 0, state, walker->thread};
    for (int i = 0; i < walker->length; i++) {
        kb_move move = walker->tree.nodes[walker->path[i].node].move;
        if (move != KB_UNSEEN_MOVE)
            line[at.length++] = move;
    }
    return at;
}
