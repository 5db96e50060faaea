// The strongest search: first what can be proved, then rollouts among the moves that are left.
#pragma once

#include "search/expert/setup.h"

bool kb_expert_search(const kb_expert *expert, const kb_question *question, kb_advice *advice,
                      kb_error *error);
