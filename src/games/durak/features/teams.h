// What Durak's nets are told of partners, of the order of the seats, and of the house rules that
// came with teams. All is from the mover's side.
#pragma once

#include "games/durak/rules/state.h"

// The mover's partners who are in, as bits.
KB_INLINE unsigned durak_partners(const durak_state *s) {
    return durak_side(s, s->turn) & s->in & ~(1U << s->turn);
}

// The hands and roles of the next seats clockwise. Empty in a game for two.
uint64_t kb_durak_describe_seats(const durak_state *s);

// The cards that the mover knows of, and the bout just after his move.
typedef struct {
    uint64_t own, partners, rival, unseen;
    uint64_t throws; // that fit the table, while there is room
} durak_team_view;

// The house rules in force, and what the partners can add to the move.
uint64_t kb_durak_describe_teamwork(const durak_state *s, kb_move move, const durak_team_view *v);
