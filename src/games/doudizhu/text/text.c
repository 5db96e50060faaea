// Cards as they are shown. pile.c reads them.
#include "games/doudizhu/text/text.h"

#include <stdio.h>

static const char letters[] = "3456789TJQKA2BR";

static const char *screen_name(int rank, kb_lang lang) {
    if (rank == DDZ_TEN)
        return "10";
    if (rank < DDZ_BLACK_JOKER || lang != KB_CHINESE)
        return NULL;
    return rank == DDZ_BLACK_JOKER ? "小王" : "大王";
}

static void append(ddz_name *name, const char *part) {
    strncat(name->text, part, sizeof name->text - strlen(name->text) - 1);
}

ddz_name kb_ddz_name(ddz_counts cards, const kb_style *style) {
    ddz_name name = {""};
    uint8_t faces[KB_MAX_CARDS];
    for (int i = 0, count = ddz_faces(cards, faces); i < count; i++) {
        int rank = faces[i];
        const char letter[] = {letters[rank], '\0'};
        const char *word = style->screen ? screen_name(rank, style->lang) : NULL;
        const char *colour = !style->colour || rank < DDZ_TWO ? NULL
                             : rank == DDZ_RED_JOKER          ? "\033[1;31m"
                                                              : "\033[1m";
        append(&name, style->screen && i ? " " : "");
        append(&name, colour ? colour : "");
        append(&name, word ? word : letter);
        append(&name, colour ? "\033[0m" : "");
    }
    return name;
}

const char *kb_ddz_kind_name(kb_move move, kb_lang lang) {
    static const char *const names[][2] = {
        [DDZ_SOLO] = {KB_TR("solo"), KB_TR("solo chain")},
        [DDZ_PAIR] = {KB_TR("pair"), KB_TR("pair chain")},
        [DDZ_TRIO] = {KB_TR("trio"), KB_TR("trio chain")},
        [DDZ_TRIO_SOLO] = {KB_TR("trio with a solo"), KB_TR("plane with solos")},
        [DDZ_TRIO_PAIR] = {KB_TR("trio with a pair"), KB_TR("plane with pairs")},
        [DDZ_FOUR_SOLOS] = {KB_TR("four with two solos")},
        [DDZ_FOUR_PAIRS] = {KB_TR("four with two pairs")},
        [DDZ_BOMB] = {KB_TR("bomb")},
        [DDZ_ROCKET] = {NULL, KB_TR("rocket")},
    };
    return kb_tr(lang, names[ddz_kind_of(move)][ddz_length_of(move) > 1]);
}

bool kb_ddz_check_pack(ddz_counts cards, kb_error *error) {
    ddz_counts extra = ddz_without(cards, DDZ_PACK);
    if (!extra)
        return true;
    int rank = ddz_lowest(extra);
    return kb_refuse(error, "too many of the card %c: the pack has %d", letters[rank],
                     ddz_count(DDZ_PACK, rank));
}

void kb_ddz_write_card(int face, const kb_style *style, kb_text *out) {
    kb_text_add(out, "%s", kb_ddz_name(ddz_one(face), style).text);
}
