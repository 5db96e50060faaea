#include "base/decimal.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static kb_decimal write_figure(double figure, int places, bool with_sign, kb_lang lang) {
    kb_decimal text;
    if (fabs(figure) < pow(10, -places) / 2)
        figure = 0;
    snprintf(text.chars, sizeof text.chars, with_sign ? "%+.*f" : "%.*f", places, figure);
    char *point = strchr(text.chars, '.');
    if (point && lang == KB_RUSSIAN)
        *point = ',';
    return text;
}

kb_decimal kb_decimal_of(double figure, int places, kb_lang lang) {
    return write_figure(figure, places, false, lang);
}

kb_decimal kb_signed_decimal(double figure, int places, kb_lang lang) {
    return write_figure(figure, places, true, lang);
}
