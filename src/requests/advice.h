// The parts of a reply that `hint` and `analyse` share.
#pragma once

#include "coach/hint.h"
#include "requests/kind.h"

// Sets `reason` and `tradeoff`.
void kb_reply_explanation(kb_request *request, const kb_view *view, const kb_hint *hint,
                          kb_lang lang);

// Sets `counter`, which is null in a game without cards.
void kb_reply_counter(kb_request *request, const kb_view *view, const kb_counter *counter);
