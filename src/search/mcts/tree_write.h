// A search tree as a web page, which needs no script to fold, and as a graph for Graphviz.
#pragma once

#include "search/mcts/worker.h"

// A node as it is shown. The root comes first, and each node before its children.
typedef struct {
    uint32_t node;
    int parent, first_child, next_sibling; // among those shown; 0 for none. By visits, most first
    int seat;                              // who made its move
    kb_text move;                          // empty for the root
    kb_text board;                         // empty in a tree of many worlds
    bool named;
    int64_t visits;
    float mean, exploration; // NAN for the root and for what follows a secret move
    const char *proof;       // "win", "draw" or "loss" for `seat`, or NULL
    int left_out;            // children that have been visited but are not shown
} kb_shown_node;

void kb_tree_write_html(const kb_mcts_worker *worker, const kb_shown_node *shown, kb_text *out);
void kb_tree_write_dot(const kb_shown_node *shown, kb_text *out);
