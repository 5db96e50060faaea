#include "search/mcts/worker.h"
#include "search/solver/solve.h"
#include <math.h>

static void fill_weights(kb_mcts_worker *worker) {
    for (int step = 0; step < KB_COUNT(worker->weights); step++) {
        uint32_t bits = KB_FLOAT_ONE_BITS + (uint32_t)step * KB_STEP_BITS;
        float availability;
        memcpy(&availability, &bits, sizeof availability);
        float weight = worker->settings.c * sqrtf(logf(availability));
        worker->weights[step] = (uint64_t)(weight * (KB_MEAN_ONE / KB_EXPLORE_ONE))
                                << KB_COUNT_BITS;
    }
}

static bool has_many_worlds(const kb_view *view) {
    const kb_setup *setup = &view->seen.setup;
    const kb_hidden *hidden = setup->game->hidden;
    return hidden && !setup->options.open && (hidden->secret || !kb_view_is_exact(view));
}

bool kb_mcts_begin(kb_mcts_worker *worker, const kb_mcts_settings *settings,
                   const kb_question *question, size_t memory, uint64_t seed) {
    const kb_view *view = question->view;
    const kb_setup *setup = &view->seen.setup;
    *worker = (kb_mcts_worker){.settings = *settings,
                               .question = question,
                               .game = setup->game,
                               .many_worlds = has_many_worlds(view),
                               .rng = kb_rng_from(seed)};
    kb_world world;
    kb_view_sample(view, &worker->rng, &world);
    worker->world = world.state;
    worker->side = kb_side(worker->game->rules, &worker->world, view->seat);
    // What holds in the worlds that happened to be drawn is no proof.
    worker->settings.solver &= !worker->many_worlds;
    kb_error why_not = {0};
    worker->two_sides = worker->settings.solver && kb_solvable(setup, &worker->world, &why_not);
    fill_weights(worker);
    const kb_rules *rules = worker->game->rules;
    bool long_moves = rules->long_moves && rules->long_moves(&world.state);
    if (!kb_tree_begin(&worker->tree, memory, worker->many_worlds, long_moves))
        return false;
    worker->tree.nodes[KB_ROOT].visits = 1; // like any node, it was a leaf once
    return true;
}

kb_guide_query kb_mcts_guide_query(const kb_mcts_worker *worker, const kb_state *state,
                                   kb_move *line) {
    kb_guide_query at = {worker->question->view, &worker->world, line, 0, state, worker->thread};
    for (int i = 0; i < worker->length; i++) {
        kb_move move = kb_tree_move(&worker->tree, &worker->tree.nodes[worker->path[i].node]);
        if (move != KB_UNSEEN_MOVE)
            line[at.length++] = move;
    }
    return at;
}
