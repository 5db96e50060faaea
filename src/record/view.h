// What one seat has seen of a game. This is all that a bot is given: a view is rebuilt from the
// seen cards and moves alone, so two games that look alike to the seat give equal views.
#pragma once

#include "record/record.h"

typedef struct {
    int seat;       // or KB_NOBODY for a spectator
    kb_record seen; // with `?` for the rest; its state is a world that fits, not the true one
} kb_view;

// A world, or determinization: one assignment of the hidden cards that fits the view.
typedef struct {
    kb_setup setup; // a start, with no `?`, from which the view's moves replay
    uint64_t loose; // slots whose cards may be swapped, as far as deal.narrow_faces allows
    kb_state state; // where the moves lead
} kb_world;

bool kb_view_of(kb_view *view, const kb_record *record, int seat, kb_error *error);
// The view in which a seat chooses what to do now. If it may act out of turn it is made the mover
// there, and one of its moves stands for waiting. If it may not act, this is its plain view.
bool kb_view_to_act(kb_view *view, const kb_record *record, int seat, kb_error *error);
// The view in which `move` was chosen as the record's next. There it has no seat in it.
bool kb_view_of_choice(kb_view *view, const kb_record *record, kb_move move, kb_error *error);
// A move of the view's seat as a move of the game, or KB_WAIT.
kb_move kb_view_move(const kb_view *view, kb_move move);
void kb_view_free(kb_view *view);

// Draws a world uniformly from those that fit the view. kb_hidden.redeal is the quick way to get
// more states when their past does not matter.
void kb_view_sample(const kb_view *view, kb_rng *rng, kb_world *world);

// Where an unplayed slot is now: a seat, or some higher number. Swapping the cards of two slots in
// the same pile leaves the state as it is.
int kb_view_pile(const kb_view *view, int slot);

// Whether every world that fits the view is now in the same state.
bool kb_view_is_exact(const kb_view *view);

// Whether the record names cards or moves that the seat cannot see or work out.
bool kb_view_hides(const kb_view *view, const kb_record *record);
