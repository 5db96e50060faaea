// Advice for the seat to move, from its view alone: a move, its figures and a reason.
#pragma once

#include "bots/bot.h"
#include "coach/counter_text.h"
#include "coach/reason.h"
#include "coach/tradeoff.h"

typedef struct {
    kb_move move;
    float win, points; // NAN if the bot has no such figure
    kb_value proved;   // of the move
    kb_reason reason;
    kb_tradeoff tradeoff;
    kb_counter counter;
} kb_hint;

// Asks the bot. Refuses as kb_bot_advise does.
bool kb_hint_ask(kb_bot *bot, const kb_view *view, const kb_ask *ask, kb_hint *hint,
                 kb_error *error);
// The same, and the bot's whole advice. Unless `counting`, the counter lacks its odds, which for a
// quick bot take longer than the advice.
bool kb_hint_advise(kb_bot *bot, const kb_view *view, const kb_ask *ask, bool counting,
                    kb_advice *advice, kb_hint *hint, kb_error *error);

// The whole counter of a game with cards. It follows the bot's belief if the seat may act, unless
// `bot` is NULL.
bool kb_counter_ask(kb_bot *bot, const kb_view *view, const kb_ask *ask, kb_counter *counter,
                    kb_error *error);

// A line such as "Hint: 7♠ (win chance 62%) — only a trump can beat this", then any for the
// tradeoff and for the chance that the move is beaten.
void kb_hint_write(const kb_hint *hint, const kb_view *view, const kb_style *style, kb_text *out);

// "win chance 62%" or "a forced win"; nothing if neither is known.
void kb_write_chance(float win, kb_value proved, kb_lang lang, kb_text *out);

// A hint, and the card counter, as text for the viewer's seat. The counter also works out of turn,
// and refuses in a game without cards. If `typed` is not empty it is a move, and only its chance
// of being beaten is shown.
bool kb_show_hint(kb_bot *bot, const kb_record *record, const kb_viewer *viewer, const kb_ask *ask,
                  kb_text *out, kb_error *error);
bool kb_show_cards(kb_bot *bot, const kb_record *record, const kb_viewer *viewer, const kb_ask *ask,
                   const char *typed, kb_text *out, kb_error *error);
