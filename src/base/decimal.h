// Figures with a fraction, as a language writes them.
#pragma once

#include "base/lang.h"

typedef struct {
    char chars[32];
} kb_decimal;

// 1.5, or in Russian 1,5. A small loss is 0.0, where printf would show -0.0.
kb_decimal kb_decimal_of(double figure, int places, kb_lang lang);

// The same with its sign: +1.5.
kb_decimal kb_signed_decimal(double figure, int places, kb_lang lang);
