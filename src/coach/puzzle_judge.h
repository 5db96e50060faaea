// Judges an attempt at a puzzle, and says why its solution works and why a slip fails. Whatever is
// said of "best play" is read off a line that the solver has proved.
#pragma once

#include "table/puzzle.h"

typedef struct {
    enum { KB_PLAYING, KB_SOLVED, KB_SLIPPED } status;
    kb_text fault; // why the first move that gave up the win fails
    int length;
    kb_move
        line[KB_MAX_LINE]; // best play from here: the puzzle's own while the attempt keeps to it
} kb_judgement;

// `attempt` is the puzzle's record with more moves. The caller frees judgement->fault.
bool kb_puzzle_judge(kb_judgement *judgement, const kb_puzzle *puzzle, const kb_record *attempt,
                     const kb_style *style, kb_error *error);

// A few sentences.
void kb_puzzle_write_reason(const kb_puzzle *puzzle, const kb_style *style, kb_text *out);
