#include "search/mcts/tree_show.h"
#include "interface/display.h"
#include "search/mcts/select.h"
#include "search/mcts/tree_write.h"
#include <stdlib.h>

// A move can be written only in a world where the whole line to it is legal. A node that none of
// this many sampled worlds reaches is left out.
#define NAMING_WORLDS 20000

typedef struct {
    const kb_mcts_worker *worker;
    kb_shown_node *shown;
    int count;
    int *unnamed; // for each shown node: how many are in its subtree
} shown_tree;

static uint32_t visits_of(const shown_tree *all, uint32_t node) {
    return all->worker->tree.nodes[node].visits;
}

// The child of a shown node that comes after `last` (0: the first), by visits and then by index.
static uint32_t next_child(const shown_tree *all, int parent, uint32_t last) {
    const kb_node *node = &all->worker->tree.nodes[all->shown[parent].node];
    uint32_t best = 0;
    for (uint32_t child = node->children; child < node->children + node->count; child++) {
        uint32_t visits = visits_of(all, child);
        bool after = !last || visits < visits_of(all, last) ||
                     (visits == visits_of(all, last) && child > last);
        if (after && visits > (best ? visits_of(all, best) : 0))
            best = child;
    }
    return best;
}

// Takes the root's children, and then always the most visited node whose parent is taken.
// `waiting` has room for the next child of each.
static void pick(shown_tree *all, int most, uint32_t *waiting) {
    all->count = 1;
    waiting[0] = next_child(all, 0, 0);
    while (all->count < most) {
        int parent = 0;
        bool root_done = !waiting[0] || all->count > most / 2;
        for (int i = 1; root_done && i < all->count; i++)
            if (waiting[i] &&
                (!waiting[parent] || visits_of(all, waiting[i]) > visits_of(all, waiting[parent])))
                parent = i;
        if (!waiting[parent])
            return;
        int at = all->count++;
        all->shown[at] = (kb_shown_node){.node = waiting[parent], .parent = parent};
        waiting[parent] = next_child(all, parent, waiting[parent]);
        waiting[at] = next_child(all, at, 0);
    }
}

// Links the nodes to their parents: all of them, or those that have been named.
static void link_nodes(shown_tree *all, bool named_only) {
    for (int i = 0; i < all->count; i++)
        all->shown[i].first_child = 0;
    for (int i = all->count - 1; i > 0; i--) {
        kb_shown_node *parent = &all->shown[all->shown[i].parent];
        if (named_only && !all->shown[i].named)
            continue;
        all->shown[i].next_sibling = parent->first_child;
        parent->first_child = i;
    }
}

static void draw_board(const kb_mcts_worker *worker, const kb_state *state, kb_text *out) {
    static const char *const names[KB_MAX_SEATS] = {"seat 1", "seat 2", "seat 3",
                                                    "seat 4", "seat 5", "seat 6"};
    if (!worker->many_worlds || state == &worker->world)
        worker->game->display->draw(state, worker->question->view->seat, names,
                                    &(kb_style){.screen = true}, out);
}

// Names the nodes under `at` that can be reached in this world, and returns how many are new.
static int name_below(shown_tree *all, int at, const kb_state *state) {
    const kb_mcts_worker *worker = all->worker;
    const kb_rules *rules = worker->game->rules;
    if (!all->unnamed[at] || rules->turn(state) == KB_NOBODY)
        return 0;
    kb_move moves[KB_MAX_MOVES];
    int count = rules->moves(state, moves), named = 0;
    for (int i = all->shown[at].first_child; i; i = all->shown[i].next_sibling) {
        kb_shown_node *child = &all->shown[i];
        kb_move move = kb_tree_move(&worker->tree, &worker->tree.nodes[child->node]);
        bool shared = move == KB_UNSEEN_MOVE;
        if (!all->unnamed[i] || (!shared && kb_find_move(moves, count, move) < 0))
            continue;
        kb_state next = *state;
        rules->apply(&next, shared ? moves[0] : move);
        if (!child->named) {
            child->named = true;
            child->seat = rules->turn(state);
            if (shared)
                kb_text_add(&child->move, "?");
            else
                worker->game->notation->write_move(state, move, &(kb_style){0}, &child->move);
            draw_board(worker, &next, &child->board);
            all->unnamed[i]--;
            named++;
        }
        named += name_below(all, i, &next);
    }
    all->unnamed[at] -= named;
    return named;
}

static void name_nodes(shown_tree *all) {
    const kb_mcts_worker *worker = all->worker;
    for (int i = all->count - 1; i > 0; i--)
        all->unnamed[all->shown[i].parent] += ++all->unnamed[i];
    all->shown->named = true;
    draw_board(worker, &worker->world, &all->shown->board);
    kb_state world = worker->world;
    kb_rng rng = worker->rng;
    name_below(all, 0, &world);
    for (int i = 0; worker->many_worlds && all->unnamed[0] && i < NAMING_WORLDS; i++) {
        worker->game->hidden->redeal(&world, worker->question->view->seat, &rng);
        name_below(all, 0, &world);
    }
}

static void add_figures(const shown_tree *all, kb_shown_node *shown) {
    static const char *const outcomes[] = {"loss", "draw", "win"};
    const kb_mcts_worker *worker = all->worker;
    const kb_node *node = &worker->tree.nodes[shown->node];
    bool root = shown->node == KB_ROOT;
    shown->visits = root ? worker->iterations : node->visits;
    shown->seat = root ? worker->question->view->seat : shown->seat;
    shown->mean = shown->exploration = NAN;
    if (!root && kb_tree_move(&worker->tree, node) != KB_UNSEEN_MOVE) {
        shown->mean = kb_node_mean(node);
        shown->exploration =
            kb_mcts_exploration(worker, all->shown[shown->parent].node, shown->node);
    }
    if (node->proof && (worker->two_sides || worker->side >> shown->seat & 1))
        shown->proof = outcomes[(int)(2 * kb_mcts_proven_score(worker, node->proof, shown->seat))];
    for (int i = 0; i < node->count; i++)
        shown->left_out += visits_of(all, node->children + i) > 0;
    for (int i = shown->first_child; i; i = all->shown[i].next_sibling)
        shown->left_out--;
}

static bool write_tree(kb_inspect *inspect, const kb_mcts_worker *worker) {
    int most = inspect->format == KB_TREE_HTML ? KB_SHOWN_NODES : KB_GRAPHED_NODES;
    uint32_t waiting[KB_SHOWN_NODES];
    int unnamed[KB_SHOWN_NODES] = {0};
    shown_tree all = {worker, calloc((size_t)most, sizeof *all.shown), 0, unnamed};
    if (!all.shown)
        return false;
    pick(&all, most, waiting);
    link_nodes(&all, false);
    name_nodes(&all);
    link_nodes(&all, true);
    for (int i = 0; i < all.count; i++)
        add_figures(&all, &all.shown[i]);
    if (inspect->format == KB_TREE_HTML)
        kb_tree_write_html(worker, all.shown, &inspect->tree);
    else
        kb_tree_write_dot(all.shown, &inspect->tree);
    bool ok = !inspect->tree.failed;
    for (int i = 0; i < all.count; i++) {
        ok &= !all.shown[i].move.failed && !all.shown[i].board.failed;
        kb_text_free(&all.shown[i].move);
        kb_text_free(&all.shown[i].board);
    }
    free(all.shown);
    return ok;
}

bool kb_inspect_finish(kb_inspect *inspect, const kb_mcts_worker *worker) {
    inspect->searched = true;
    return !inspect->trace.failed &&
           (inspect->format == KB_TREE_NONE || write_tree(inspect, worker));
}
