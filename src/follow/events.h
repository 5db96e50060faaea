// Turns a line about a game under way into moves and the names of drawn cards.
#pragma once

#include "follow/state.h"

#define KB_EARLIER_COMMENT "# earlier: "

kb_follow_context kb_follow_context_of(const kb_follow_state *game, int seat);

// How many cards the seat has drawn and not yet named.
int kb_follow_unnamed_draws(const kb_follow_state *game, int seat);
// Whether a kitty has just been shown and is not named.
bool kb_follow_needs_kitty(const kb_follow_state *game, int seat);

// A new record that starts from the real table, with the pending events on it.
bool kb_follow_real_table(const kb_follow_state *game, int seat, kb_record *position,
                          kb_error *error);

// `line` is folded. Adds to `earlier` any record that it ends. After a failure `game` is good only
// for freeing.
bool kb_follow_apply_line(kb_follow_state *game, int seat, char *line, kb_text *earlier,
                          kb_error *error);

// Takes back the names of the cards drawn last or, if there are none, the last move.
bool kb_follow_take_back(kb_follow_state *game, int seat, kb_error *error);
