// Why a move is good or bad, from the view of the seat that is to make it. The reasons here suit
// any game; each game's coach has its own. Where no reason is found, the kind is NULL.
#pragma once

#include "coach/move_proof.h"
#include "interface/coach.h"

// These give only what is certain.
kb_reason kb_reason_for(const kb_view *view, const kb_move_proof *proof, kb_move move);
// The same, but not a reason that also applies to `worse`.
kb_reason kb_reason_over(const kb_view *view, const kb_move_proof *proof, kb_move move,
                         kb_move worse);
kb_reason kb_reason_against(const kb_view *view, const kb_move_proof *proof, kb_move move,
                            kb_move better);

// As kb_reason_for, but it may also give a chance that is counted from `hands`, unless that is
// NULL.
kb_reason kb_likely_reason_for(const kb_view *view, const kb_move_proof *proof,
                               const kb_hand_sample *hands, kb_move move);

// A phrase in the style's language, with no capital and no full stop; nothing for no reason.
void kb_reason_write(const kb_reason *reason, const kb_game *game, const kb_style *style,
                     kb_text *out);

// Cards with spaces between them.
void kb_write_faces(const kb_game *game, const uint8_t *faces, int count, const kb_style *style,
                    kb_text *out);
