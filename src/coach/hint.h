// Advice for the seat to move, from its view alone: a move, its chance and a reason.
#pragma once

#include "bots/bot.h"
#include "coach/counter.h"
#include "coach/reason.h"

typedef struct {
    kb_move move;
    float win;       // NAN if the bot has no such figure
    kb_value proved; // of the move
    kb_reason reason;
    kb_counter counter;
} kb_hint;

// Asks the bot. Refuses as kb_bot_advise does.
bool kb_hint_ask(kb_bot *bot, const kb_view *view, const kb_ask *ask, kb_hint *hint,
                 kb_error *error);
// The same from advice that is at hand.
bool kb_hint_of(const kb_view *view, const kb_advice *advice, kb_hint *hint, kb_error *error);

// One line, such as "Hint: 7♠ (win chance 62%) — only a trump can beat this".
void kb_hint_write(const kb_hint *hint, const kb_view *view, const kb_style *style, kb_text *out);

// "win chance 62%" or "a forced win"; nothing if neither is known.
void kb_write_chance(float win, kb_value proved, kb_lang lang, kb_text *out);

// A hint, and the card counter, as text for the viewer's seat. The counter also works out of turn,
// and asks the bot only if the seat may act; it refuses in a game without cards.
bool kb_show_hint(kb_bot *bot, const kb_record *record, const kb_viewer *viewer, const kb_ask *ask,
                  kb_text *out, kb_error *error);
bool kb_show_cards(kb_bot *bot, const kb_record *record, const kb_viewer *viewer, const kb_ask *ask,
                   kb_text *out, kb_error *error);
