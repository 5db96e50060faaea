// Lists every world that fits a view, where there are few.
#pragma once

#include "record/view.h"

#define KB_MAX_WORLDS 64

typedef struct {
    int count;
    kb_deal deals[KB_MAX_WORLDS];   // each is the given world's, with its loose cards moved
    kb_state states[KB_MAX_WORLDS]; // where the view's moves lead
    double chances[KB_MAX_WORLDS];  // under a fair shuffle, up to a factor
} kb_worlds;

// `world` is one that fits. False, with a count of 0, if there are more than KB_MAX_WORLDS.
bool kb_worlds_list(kb_worlds *worlds, const kb_view *view, const kb_world *world);
