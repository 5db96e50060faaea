#include "interface/cardwords.h"

#include <string.h>

static const kb_spelling suits[] = {
    {"♠", KB_SPADES},      {"♤", KB_SPADES},         {"spade", KB_SPADES},
    {"spades", KB_SPADES}, {"黑桃", KB_SPADES},      {"♥", KB_HEARTS},
    {"♡", KB_HEARTS},      {"❤", KB_HEARTS},         {"heart", KB_HEARTS},
    {"hearts", KB_HEARTS}, {"红桃", KB_HEARTS},      {"紅桃", KB_HEARTS},
    {"红心", KB_HEARTS},   {"紅心", KB_HEARTS},      {"♦", KB_DIAMONDS},
    {"♢", KB_DIAMONDS},    {"diamond", KB_DIAMONDS}, {"diamonds", KB_DIAMONDS},
    {"方块", KB_DIAMONDS}, {"方塊", KB_DIAMONDS},    {"方片", KB_DIAMONDS},
    {"方砖", KB_DIAMONDS}, {"方磚", KB_DIAMONDS},    {"♣", KB_CLUBS},
    {"♧", KB_CLUBS},       {"club", KB_CLUBS},       {"clubs", KB_CLUBS},
    {"梅花", KB_CLUBS},    {"草花", KB_CLUBS},       {0},
};

static const kb_spelling ranks[] = {
    {"two", 2},   {"deuce", 2},  {"three", 3}, {"four", 4}, {"five", 5},
    {"six", 6},   {"seven", 7},  {"eight", 8}, {"nine", 9}, {"ten", 10},
    {"jack", 11}, {"queen", 12}, {"king", 13}, {"ace", 14}, {"勾", 11},
    {"钩", 11},   {"圈", 12},    {"尖", 14},   {0},
};

// Russian words change their endings: пики, пик, пиковая; дама, даму, дамой.
static const kb_spelling suit_stems[] = {
    {"пик", KB_SPADES},     {"черв", KB_HEARTS}, {"буб", KB_DIAMONDS}, {"бубн", KB_DIAMONDS},
    {"бубен", KB_DIAMONDS}, {"треф", KB_CLUBS},  {"крест", KB_CLUBS},  {0},
};

static const kb_spelling rank_stems[] = {
    {"двойк", 2},    {"тройк", 3},    {"четверк", 4}, {"четвёрк", 4}, {"пятерк", 5},
    {"пятёрк", 5},   {"шестерк", 6},  {"шестёрк", 6}, {"семерк", 7},  {"семёрк", 7},
    {"восьмерк", 8}, {"восьмёрк", 8}, {"девятк", 9},  {"десятк", 10}, {"валет", 11},
    {"вальт", 11},   {"дам", 12},     {"корол", 13},  {"туз", 14},    {0},
};

static const kb_spelling endings[] = {
    {"а", 0},    {"я", 0},    {"и", 0},     {"ы", 0},     {"у", 0},     {"ь", 0},    {"ей", 0},
    {"ой", 0},   {"ом", 0},   {"ем", 0},    {"ём", 0},    {"овый", 0},  {"овая", 0}, {"овую", 0},
    {"овой", 0}, {"овым", 0}, {"ового", 0}, {"онный", 0}, {"онная", 0}, {0},
};

static const kb_spelling punctuation[] = {
    {"[", 0},  {"]", 0},  {"(", 0},  {")", 0},  {"{", 0}, {"}", 0}, {"【", 0}, {"】", 0},
    {"\"", 0}, {"'", 0},  {"`", 0},  {"“", 0},  {"”", 0}, {"‘", 0}, {"’", 0},  {"«", 0},
    {"»", 0},  {"「", 0}, {"」", 0}, {"。", 0}, {"!", 0}, {0},
};

// Where `spelling` ends in `typed`, or `typed` if it is not there.
static const char *match(const char *typed, const char *spelling) {
    const char *at = typed;
    for (; *spelling; spelling++) {
        if (*spelling == ' ')
            at += strspn(at, " _-");
        else if (*at++ != *spelling)
            return typed;
    }
    return at;
}

bool kb_skip_spelling(const char **cursor, const kb_spelling *table, int *value) {
    const char *start = *cursor;
    for (; table->text; table++) {
        const char *end = match(start, table->text);
        if (end > *cursor) {
            *cursor = end;
            *value = table->value;
        }
    }
    return *cursor > start;
}

static bool skip_inflected(const char **cursor, const kb_spelling *stems, int *value) {
    if (!kb_skip_spelling(cursor, stems, value))
        return false;
    kb_skip_spelling(cursor, endings, &(int){0});
    return true;
}

bool kb_skip_suit_name(const char **cursor, int *suit) {
    const char *at = match(*cursor, "of ");
    if (!kb_skip_spelling(&at, suits, suit) && !skip_inflected(&at, suit_stems, suit))
        return false;
    *cursor = at;
    return true;
}

bool kb_skip_rank_name(const char **cursor, int *number) {
    return kb_skip_spelling(cursor, ranks, number) || skip_inflected(cursor, rank_stems, number);
}

bool kb_skip_punctuation(const char **cursor) {
    bool ends_text = **cursor == '.' && !(*cursor)[1];
    *cursor += ends_text;
    return ends_text || kb_skip_spelling(cursor, punctuation, &(int){0});
}

bool kb_skip_gap(const char **cursor) {
    const char *start = *cursor;
    do
        *cursor += strspn(*cursor, " \t,+");
    while (kb_skip(cursor, "、") || kb_skip_punctuation(cursor));
    return *cursor > start;
}
