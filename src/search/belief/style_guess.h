// Tells the other seats' styles from their moves. A seat stays sound unless the evidence against
// that is strong, since playing for a weak opponent costs something against a sound one.
#pragma once

#include "search/belief/belief.h"

// Unless the time runs out, the belief still depends on the view alone.
void kb_guess_styles(kb_belief *belief, const kb_limits *limits);
