// The solver as an object: its table and its limits. solve.h has the questions to ask it.
#pragma once

#include "interface/solving.h"
#include "search/search.h"

// Serves one thread at a time.
typedef struct kb_solver kb_solver;

// A solver for the game and options of `setup`. Its table starts small and grows with the work,
// up to `memory` bytes; a full table only slows the search.
kb_solver *kb_solver_open(const kb_setup *setup, size_t memory, kb_error *error);
void kb_solver_close(kb_solver *solver);

// Forgets all earlier work, which takes about a microsecond, and sets the limits that the calls up
// to the next kb_solver_begin share: the deadline, the stop flag, and `iterations` as a number of
// nodes. Calls for the same side also share the table. With no deadline or flag, the calls repeat
// exactly.
void kb_solver_begin(kb_solver *solver, const kb_limits *limits);

// Sets other limits, but keeps the table and the count of nodes.
void kb_solver_extend(kb_solver *solver, const kb_limits *limits);

// The nodes searched since kb_solver_begin.
int64_t kb_solver_nodes(const kb_solver *solver);
