#pragma once

#include "nn/model.h"

// The shipped net of that name, for kb_model_free.
kb_model shipped_model(const char *game, const char *name);
