// Prints the bytes that a node of each kind of tree takes, as JSON, for speed.py.
#include "search/mcts/tree.h"
#include <stdio.h>

int main(void) {
    printf("{\"uct\": %zu, \"ismcts\": %zu}\n", kb_node_bytes(false), kb_node_bytes(true));
    return 0;
}
