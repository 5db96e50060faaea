// As kb_practice.solving.
#pragma once

#include "interface/solving.h"

extern const kb_solving kb_durak_puzzle_solving;
