// The coach at the terminal table: hints, the card counter, the tutor and the review.
#pragma once

#include "cli/play/session.h"

// The commands `hint`, `cards` and `review`.
bool kb_play_hint(kb_play_session *session, const char *argument, kb_error *error);
bool kb_play_cards(kb_play_session *session, const char *argument, kb_error *error);
bool kb_play_review(kb_play_session *session, const char *argument, kb_error *error);
// Prints the marked moves and the summary of the game that has just ended.
bool kb_play_brief_review(kb_play_session *session, kb_error *error);
// If the person's move, made but not yet printed, is a blunder, offers to take it back and may do
// so.
bool kb_play_tutor(kb_play_session *session, kb_error *error);
