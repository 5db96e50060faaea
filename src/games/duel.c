#include "games/duel.h"
#include <math.h>

void kb_duel_scores(int seat, float lead, float *scores) {
    scores[seat] = 0.5F + 0.5F * lead / (1 + fabsf(lead));
    scores[1 - seat] = 1 - scores[seat];
}

char kb_duel_mark(int seat) {
    return ".XO"[seat + 1];
}

void kb_duel_write_mark(int seat, const kb_style *style, kb_text *out) {
    if (style->colour && seat != KB_NOBODY)
        kb_text_add(out, "\033[1;%dm%c\033[0m", seat == 0 ? 31 : 36, kb_duel_mark(seat));
    else
        kb_text_add(out, "%c", kb_duel_mark(seat));
}

void kb_duel_write_players(const char *const *names, const kb_style *style, kb_text *out) {
    for (int seat = 0; seat < 2; seat++) {
        kb_duel_write_mark(seat, style, out);
        kb_text_add(out, ": %s%s", names[seat], seat == 0 ? "   " : "\n");
    }
}
