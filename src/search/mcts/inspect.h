// Looking into a tree search. Give one of these to a bot with its question; a bot that grows no
// tree leaves it alone. The search then uses one thread, and makes the same choices as without it.
#pragma once

#include "base/text.h"

#define KB_MAX_TRACE 1000    // iterations
#define KB_SHOWN_NODES 2000  // on a page: those with the most visits
#define KB_GRAPHED_NODES 100 // in a graph

typedef enum { KB_TREE_NONE, KB_TREE_HTML, KB_TREE_DOT } kb_tree_format;

// Start it as {0} but for what is wanted, and free both texts.
typedef struct kb_inspect {
    kb_tree_format format;
    int trace_iterations; // the first ones, up to KB_MAX_TRACE

    bool searched; // whether a tree search has filled in the rest
    kb_text tree;  // one self-contained page, or a graph for Graphviz
    kb_text trace; // the four phases of each traced iteration
} kb_inspect;
