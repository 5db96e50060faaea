// The card counter as lines of text. The game must have cards.
#pragma once

#include "coach/counter_odds.h"
#include "table/show.h"

void kb_counter_write(const kb_counter *counter, const kb_view *view, const kb_viewer *viewer,
                      kb_text *out);

// The chance that a legal move is beaten; nothing if nobody is to beat it.
void kb_write_beaten(const kb_counter *counter, const kb_view *view, kb_move move,
                     const kb_style *style, kb_text *out);
