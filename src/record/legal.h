// Legal moves for people and programs, who must be offered all of them.
#pragma once

#include "record/record.h"

// Do not copy it: `moves` may point into it.
typedef struct {
    kb_move *moves;
    int count;
    kb_move few[KB_MAX_MOVES];
} kb_legal;

// Every legal move of the seat: none unless it may act. If there is no memory it fails, and lists
// none. Free the list either way.
bool kb_legal_list(kb_legal *legal, const kb_rules *rules, const kb_state *state, int seat);
void kb_legal_free(kb_legal *legal);

// As kb_notation.readings, for text as it was typed.
int kb_record_readings(const kb_record *record, const char *typed, kb_move *moves);
