#include "record/legal.h"

#include "interface/free_order.h"
#include <stdlib.h>

bool kb_legal_list(kb_legal *legal, const kb_rules *rules, const kb_state *state, int seat) {
    legal->moves = legal->few;
    legal->count = kb_moves_of(rules, state, seat, legal->few);
    if (!kb_list_is_cut(rules, legal->count))
        return true;
    legal->moves = malloc(KB_MAX_LEGAL_MOVES * sizeof *legal->moves);
    legal->count = legal->moves ? rules->all_moves(state, legal->moves) : 0;
    return legal->moves != NULL;
}

void kb_legal_free(kb_legal *legal) {
    if (legal->moves != legal->few)
        free(legal->moves);
}

int kb_record_readings(const kb_record *record, const char *typed, kb_move *moves) {
    const kb_notation *notation = record->setup.game->notation;
    if (!notation->readings || kb_record_turn(record) == KB_NOBODY)
        return 0;
    char *folded = kb_fold(typed, &(kb_error){0});
    int count =
        folded ? notation->readings(&record->state, kb_trim_stop(kb_trim(folded)), moves) : 0;
    free(folded);
    return count;
}
