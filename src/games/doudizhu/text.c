// Cards as people type and read them.
#include "games/doudizhu/text.h"

#include "game/cardtext.h"
#include <stdio.h>

static const char letters[] = "3456789TJQKA2BR", folded_letters[] = "3456789tjqka2br";

// Other ways to type cards. Those that stand for none are skipped.
static const struct {
    const char *word;
    ddz_counts cards;
} spellings[] = {
#define ONE(rank) ((ddz_counts)1 << 4 * (rank))
    {"10", ONE(DDZ_TEN)},
    {"0", ONE(DDZ_TEN)},
    {"x", ONE(DDZ_BLACK_JOKER)},
    {"d", ONE(DDZ_RED_JOKER)},
    {"小王", ONE(DDZ_BLACK_JOKER)},
    {"大王", ONE(DDZ_RED_JOKER)},
    {"王炸", DDZ_JOKERS},
    {"火箭", DDZ_JOKERS},
    {"в", ONE(DDZ_JACK)},
    {"д", ONE(DDZ_QUEEN)},
    {"к", ONE(DDZ_KING)},
    {"т", ONE(DDZ_ACE)},
    {"а", ONE(DDZ_ACE)},
    {" ", 0},
    {"\t", 0},
    {",", 0},
    {"、", 0},
    {"+", 0},
    {"带", 0},
    {"♠", 0},
    {"♥", 0},
    {"♦", 0},
    {"♣", 0},
    {"♤", 0},
    {"♡", 0},
    {"♢", 0},
    {"♧", 0},
#undef ONE
};

static const char *screen_name(int rank, kb_lang lang) {
    if (rank == DDZ_TEN)
        return "10";
    if (rank < DDZ_BLACK_JOKER || lang != KB_CHINESE)
        return NULL;
    return rank == DDZ_BLACK_JOKER ? "小王" : "大王";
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
        size_t length = strlen(name.text);
        snprintf(name.text + length, sizeof name.text - length, "%s%s%s%s",
                 style->screen && i ? " " : "", colour ? colour : "", word ? word : letter,
                 colour ? "\033[0m" : "");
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

// Reads one card, or something that stands for none or for two.
static bool read_card(const char **cursor, ddz_counts *cards, kb_error *error) {
    const char *letter = strchr(folded_letters, **cursor);
    if (letter) {
        ++*cursor;
        *cards += ddz_one((int)(letter - folded_letters));
        return true;
    }
    for (int i = 0; i < KB_COUNT(spellings); i++)
        if (kb_skip(cursor, spellings[i].word)) {
            *cards += spellings[i].cards;
            return true;
        }
    return kb_refuse(error, "no card starts at \"%.20s\"; the cards are 3-9 10 J Q K A 2 B R",
                     *cursor);
}

bool kb_ddz_read_pile(const char *typed, ddz_pile *pile, kb_error *error) {
    uint8_t unseen[KB_MAX_CARDS];
    *pile = (ddz_pile){0};
    while (*typed) {
        bool ok = *typed == '?' ? kb_read_unseen(&typed, unseen, &pile->unseen, error)
                                : read_card(&typed, &pile->named, error);
        if (!ok || !kb_ddz_check_pack(pile->named, error))
            return false;
    }
    return ddz_size(pile->named) + pile->unseen <= KB_MAX_CARDS ||
           kb_refuse(error, "more cards than the pack holds");
}

int kb_ddz_read_cards(const kb_options *options, const char *typed, uint8_t *faces,
                      kb_error *error) {
    (void)options;
    ddz_pile pile;
    if (!kb_ddz_read_pile(typed, &pile, error))
        return -1;
    int count = ddz_faces(pile.named, faces);
    memset(faces + count, KB_UNSEEN, (size_t)pile.unseen);
    return count + pile.unseen;
}
