#include "games/doudizhu/text/words.h"

#include "interface/cardtext.h"
#include "interface/cardwords.h"
#include <stdlib.h>

// What a spelling stands for, if it is not a rank.
enum { BOTH_JOKERS = DDZ_RANKS, PLAIN_JOKER, LETTER_D, SUIT_LETTER };
enum { SMALL = DDZ_BLACK_JOKER, BIG = DDZ_RED_JOKER };

// The letter O, Latin or Cyrillic, is typed for the 0 of 10.
static const kb_spelling spellings[] = {
    {"3", 0},
    {"4", 1},
    {"5", 2},
    {"6", 3},
    {"7", 4},
    {"8", 5},
    {"9", 6},
    {"2", DDZ_TWO},
    {"t", DDZ_TEN},
    {"10", DDZ_TEN},
    {"0", DDZ_TEN},
    {"o", DDZ_TEN},
    {"1o", DDZ_TEN},
    {"о", DDZ_TEN},
    {"1о", DDZ_TEN},
    {"j", DDZ_JACK},
    {"q", DDZ_QUEEN},
    {"k", DDZ_KING},
    {"a", DDZ_ACE},
    {"в", DDZ_JACK},
    {"д", DDZ_QUEEN},
    {"к", DDZ_KING},
    {"т", DDZ_ACE},
    {"а", DDZ_ACE},
    {"b", SMALL},
    {"x", SMALL},
    {"y", SMALL},
    {"bwj", SMALL},
    {"小王", SMALL},
    {"小鬼", SMALL},
    {"black joker", SMALL},
    {"small joker", SMALL},
    {"little joker", SMALL},
    {"чёрный джокер", SMALL},
    {"черный джокер", SMALL},
    {"r", BIG},
    {"z", BIG},
    {"大王", BIG},
    {"大鬼", BIG},
    {"red joker", BIG},
    {"big joker", BIG},
    {"красный джокер", BIG},
    {"王炸", BOTH_JOKERS},
    {"火箭", BOTH_JOKERS},
    {"大小王", BOTH_JOKERS},
    {"大小鬼", BOTH_JOKERS},
    {"双王", BOTH_JOKERS},
    {"雙王", BOTH_JOKERS},
    {"rocket", BOTH_JOKERS},
    {"ракета", BOTH_JOKERS},
    {"joker", PLAIN_JOKER},
    {"джокер", PLAIN_JOKER},
    {"王", PLAIN_JOKER},
    {"鬼", PLAIN_JOKER},
    {"w", PLAIN_JOKER},
    {"🃏", PLAIN_JOKER},
    {"d", LETTER_D},
    {"s", SUIT_LETTER},
    {"h", SUIT_LETTER},
    {"c", SUIT_LETTER},
    {0},
};

// Chinese says how many before the card: 对3, 三个K.
static const kb_spelling counts[] = {
    {"对", 2}, {"對", 2}, {"一对", 2}, {"一對", 2}, {"单", 1}, {"單", 1}, {"单张", 1}, {0},
};
static const kb_spelling numerals[] = {
    {"一", 1}, {"两", 2}, {"兩", 2}, {"二", 2}, {"三", 3}, {"四", 4},
    {"1", 1},  {"2", 2},  {"3", 3},  {"4", 4},  {0},
};
static const kb_spelling measures[] = {
    {"个", 0}, {"個", 0}, {"张", 0}, {"張", 0}, {"条", 0}, {"條", 0}, {0},
};
// These are ranks only after a count, since 三K is three kings.
static const kb_spelling counted_ranks[] = {
    {"二", DDZ_TWO}, {"三", 0}, {"四", 1}, {"五", 2},       {"六", 3},
    {"七", 4},       {"八", 5}, {"九", 6}, {"十", DDZ_TEN}, {0},
};

enum { DASH = 1 };
static const kb_spelling separators[] = {
    {"-", DASH}, {"‐", DASH}, {"–", DASH}, {"—", DASH}, {"/", 0},
    {"|", 0},    {"带", 0},   {"帶", 0},   {0},
};

bool kb_ddz_refuse_card(const char *at, kb_error *error) {
    return kb_refuse(error, "no card starts at \"%.20s\"; the cards are 3-9 10 J Q K A 2 B R", at);
}

static bool ends_word(const char *at) {
    return !*at || kb_skip_gap(&at) || kb_skip_spelling(&at, separators, &(int){0});
}

static bool skip_count(const char **cursor, int *count) {
    const char *at = *cursor;
    if (!kb_skip_spelling(&at, numerals, count) || !kb_skip_spelling(&at, measures, &(int){0}))
        return kb_skip_spelling(cursor, counts, count);
    *cursor = at;
    return true;
}

static bool skip_card(const char **cursor, int *card) {
    int number;
    if (!kb_skip_rank_name(cursor, &number))
        return kb_skip_spelling(cursor, spellings, card);
    *card = number == 2 ? DDZ_TWO : number - 3;
    return true;
}

static void add_card(ddz_word *word, int card, int count) {
    if (card < DDZ_RANKS)
        word->last = ddz_one(card);
    if (card == SUIT_LETTER)
        word->suit_letters++;
    else if (card == LETTER_D)
        word->letters_d++;
    else if (card == PLAIN_JOKER)
        word->plain_jokers += count;
    else
        word->pile.named += card == BOTH_JOKERS ? DDZ_JOKERS : ddz_one(card) * (unsigned)count;
}

// The card after a count, which starts at `start`.
static bool read_counted(const char **cursor, const char *start, int count, ddz_word *word,
                         kb_error *error) {
    int card;
    *cursor += strspn(*cursor, " ");
    if (!(skip_card(cursor, &card) || kb_skip_spelling(cursor, counted_ranks, &card)) ||
        card >= LETTER_D)
        return kb_ddz_refuse_card(start, error);
    add_card(word, card, count);
    const char *next = *cursor;
    return skip_count(&next, &count) || !skip_card(&next, &card) || card >= SMALL ||
           kb_refuse(error,
                     "\"%.*s\" may count its first card or all of them; put a space after each "
                     "counted card",
                     kb_min((int)(next - start), 40), start);
}

static bool add_star(ddz_word *word, kb_error *error) {
    if (word->last & DDZ_JOKERS)
        return kb_refuse(error, "a wild cannot stand for a joker");
    word->pile.stars += word->last;
    return (word->last && ddz_holds(word->pile.named, word->pile.stars)) ||
           kb_refuse(error, "a * goes straight after the rank that the wild stands for, as in 6*");
}

static bool read_piece(const char **cursor, ddz_word *word, kb_error *error) {
    const char *start = *cursor;
    uint8_t unseen[KB_MAX_CARDS];
    int value;
    if (**cursor == '?')
        return kb_read_unseen(cursor, unseen, &word->pile.unseen, error);
    if (kb_skip(cursor, "*"))
        return add_star(word, error);
    if (skip_count(cursor, &value))
        return read_counted(cursor, start, value, word, error);
    if (kb_skip_suit_name(cursor, &value))
        word->suit_names++;
    else if (skip_card(cursor, &value))
        add_card(word, value, 1);
    else
        return kb_ddz_refuse_card(start, error);
    return true;
}

static bool read_word(const char **cursor, ddz_word *word, kb_error *error) {
    size_t digits = strspn(*cursor, "0123456789");
    bool is_number = digits > 0 && digits <= 2 && ends_word(*cursor + digits);
    word->text = *cursor;
    word->number = is_number ? (int)strtol(*cursor, NULL, 10) : DDZ_NO_NUMBER;
    if (is_number && **cursor == '1' && word->number != 10)
        *cursor += digits;
    while (!ends_word(*cursor))
        if (!read_piece(cursor, word, error) || !kb_ddz_check_pack(word->pile.named, error))
            return false;
    word->length = (int)(*cursor - word->text);
    return true;
}

bool kb_ddz_read_words(const char *typed, ddz_words *words, kb_error *error) {
    for (words->count = 0;; words->count++) {
        ddz_word word = {0};
        const char *spaces_end = typed + strspn(typed, " \t");
        for (int kind = 0; kb_skip_gap(&typed) || kb_skip_spelling(&typed, separators, &kind);)
            word.after_dash |= kind == DASH;
        word.after_space = typed == spaces_end;
        if (!*typed)
            return true;
        if (words->count == DDZ_MAX_WORDS)
            return kb_refuse(error, "more cards than the pack holds");
        if (!read_word(&typed, &word, error))
            return false;
        words->items[words->count] = word;
    }
}
