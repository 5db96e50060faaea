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
    if (*part)
        strncat(name->text, part, sizeof name->text - strlen(name->text) - 1);
}

ddz_name kb_ddz_starred_name(ddz_counts cards, ddz_counts stars, const kb_style *style) {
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
        append(&name, ddz_count(cards, rank) <= ddz_count(stars, rank) ? "*" : ""); // they go last
        cards -= ddz_one(rank);
        append(&name, colour ? "\033[0m" : "");
    }
    return name;
}

ddz_name kb_ddz_name(ddz_counts cards, const kb_style *style) {
    return kb_ddz_starred_name(cards, 0, style);
}

ddz_name kb_ddz_move_name(kb_move move, const kb_style *style) {
    return kb_ddz_starred_name(ddz_played_as(move), ddz_stars_of(move), style);
}

const char *kb_ddz_kind_name(kb_move move, kb_lang lang) {
    static const char *const names[][2] = {
        [DDZ_SOLO] = {KB_TR("solo"), KB_TR("solo chain")},
        [DDZ_PAIR] = {KB_TR("pair"), KB_TR("pair chain")},
        [DDZ_TRIO] = {KB_TR("trio"), KB_TR("trio chain")},
        [DDZ_TRIO_SOLO] = {KB_TR("trio with a solo"), KB_TR("plane with solos")},
        [DDZ_TRIO_PAIR] = {KB_TR("trio with a pair"), KB_TR("plane with pairs")},
        [DDZ_FOUR_SOLOS] = {KB_TR("four with two solos"), KB_TR("shuttle with two solos each")},
        [DDZ_FOUR_PAIRS] = {KB_TR("four with two pairs"), KB_TR("shuttle with two pairs each")},
        [DDZ_BOMB] = {KB_TR("bomb")},
        [DDZ_ROCKET] = {NULL, KB_TR("rocket")},
    };
    if (move & DDZ_ONE_EACH)
        return kb_tr(lang, ddz_kind_of(move) == DDZ_FOUR_SOLOS ? KB_TR("shuttle with solos")
                                                               : KB_TR("shuttle with pairs"));
    if (move & (DDZ_SOFT | DDZ_FOUR_WILDS))
        return kb_tr(lang, move & DDZ_SOFT ? KB_TR("soft bomb") : KB_TR("four wilds"));
    return kb_tr(lang, names[ddz_kind_of(move)][ddz_length_of(move) > 1]);
}

bool kb_ddz_check_pack(ddz_counts cards, kb_error *error) {
    // Two piles may add up to eight of a rank, which is more than ddz_without counts.
    ddz_counts extra = ddz_without(cards, DDZ_PACK) | (cards & 8 * DDZ_ALL_RANKS);
    if (!extra)
        return true;
    int rank = ddz_lowest(extra);
    return kb_refuse(error, "too many of the card %c: the pack has %d", letters[rank],
                     ddz_count(DDZ_PACK, rank));
}

bool kb_ddz_check_ranks(ddz_counts cards, ddz_counts pack, kb_error *error) {
    return !(cards & ~(15 * ddz_at_least(pack, 1))) ||
           kb_refuse(error, "the duel is played without 3s and 4s");
}

void kb_ddz_write_card(int face, const kb_style *style, kb_text *out) {
    kb_text_add(out, "%s", kb_ddz_name(ddz_one(face), style).text);
}
