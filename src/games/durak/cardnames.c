// Cards as people type and see them.
#include "game/cardtext.h"
#include "games/durak/text.h"
#include <stdio.h>

#define LATIN_T DURAK_RANKS // a rank that is not yet settled as the ten or the ace
#define SEPARATORS " \t,"

typedef struct {
    const char *text;
    int value;
} spelling;

static const char *const rank_names[DURAK_RANKS] = {"2", "3",  "4", "5", "6", "7", "8",
                                                    "9", "10", "J", "Q", "K", "A"};
static const char *const russian_courts[] = {"В", "Д", "К", "Т"};

// Cyrillic а looks just like the Latin ace.
static const spelling court_letters[] = {{"j", DURAK_JACK},
                                         {"v", DURAK_JACK},
                                         {"в", DURAK_JACK},
                                         {"q", DURAK_QUEEN},
                                         {"d", DURAK_QUEEN},
                                         {"д", DURAK_QUEEN},
                                         {"k", DURAK_KING},
                                         {"к", DURAK_KING},
                                         {"a", DURAK_ACE},
                                         {"а", DURAK_ACE},
                                         {"т", DURAK_ACE},
                                         {"t", LATIN_T},
                                         {0}};

// These may stand before any rank. A longer spelling comes before one that starts it.
static const spelling suit_signs[] = {{"♠", DURAK_SPADES},          {"♤", DURAK_SPADES},
                                      {"黑桃", DURAK_SPADES},       {"spades", DURAK_SPADES},
                                      {"пики", DURAK_SPADES},       {"пик", DURAK_SPADES},
                                      {"♥", DURAK_HEARTS},          {"♡", DURAK_HEARTS},
                                      {"❤", DURAK_HEARTS},          {"红桃", DURAK_HEARTS},
                                      {"红心", DURAK_HEARTS},       {"hearts", DURAK_HEARTS},
                                      {"черви", DURAK_HEARTS},      {"червы", DURAK_HEARTS},
                                      {"♦", DURAK_DIAMONDS},        {"♢", DURAK_DIAMONDS},
                                      {"方块", DURAK_DIAMONDS},     {"方片", DURAK_DIAMONDS},
                                      {"diamonds", DURAK_DIAMONDS}, {"бубны", DURAK_DIAMONDS},
                                      {"буби", DURAK_DIAMONDS},     {"♣", DURAK_CLUBS},
                                      {"♧", DURAK_CLUBS},           {"梅花", DURAK_CLUBS},
                                      {"clubs", DURAK_CLUBS},       {"трефы", DURAK_CLUBS},
                                      {"крести", DURAK_CLUBS},      {0}};

// These stand first only before a number, since several of them are ranks too.
static const spelling suit_letters[] = {{"s", DURAK_SPADES},
                                        {"п", DURAK_SPADES},
                                        {"h", DURAK_HEARTS},
                                        {"ч", DURAK_HEARTS},
                                        {"х", DURAK_HEARTS},
                                        {"d", DURAK_DIAMONDS},
                                        {"б", DURAK_DIAMONDS},
                                        {"c", DURAK_CLUBS},
                                        {"к", DURAK_CLUBS},
                                        {"т", DURAK_CLUBS},
                                        {0}};

static durak_name painted(const char *rank, int suit, const kb_style *style) {
    static const char *const letters[] = {"S", "H", "D", "C"}, *const signs[] = {"♠", "♥", "♦",
                                                                                 "♣"};
    bool red = style->colour && (suit == DURAK_HEARTS || suit == DURAK_DIAMONDS);
    durak_name name;
    snprintf(name.text, sizeof name.text, red ? "\033[31m%s%s\033[39m" : "%s%s", rank,
             style->screen ? signs[suit] : letters[suit]);
    return name;
}

durak_name kb_durak_suit_name(int suit, const kb_style *style) {
    return painted("", suit, style);
}

durak_name kb_durak_name(int face, const kb_style *style) {
    int rank = durak_rank(face);
    bool russian = style->screen && style->lang == KB_RUSSIAN && rank >= DURAK_JACK;
    return painted(russian ? russian_courts[rank - DURAK_JACK] : rank_names[rank], durak_suit(face),
                   style);
}

durak_names kb_durak_names(uint64_t cards, const kb_style *style) {
    durak_names names = {""};
    for (size_t length = 0; cards;)
        length +=
            (size_t)snprintf(names.text + length, sizeof names.text - length, "%s%s",
                             length ? " " : "", kb_durak_name(kb_pop_lowest(&cards), style).text);
    return names;
}

void kb_durak_write_card(int face, const kb_style *style, kb_text *out) {
    kb_text_add(out, "%s", kb_durak_name(face, style).text);
}

// Each skip_ function moves past spaces and what it names, or stays where it is.
static bool skip_spelling(const char **cursor, const spelling *table, int *value) {
    const char *at = *cursor + strspn(*cursor, " \t");
    for (; table->text; table++) {
        if (kb_skip(&at, table->text)) {
            *cursor = at;
            *value = table->value;
            return true;
        }
    }
    return false;
}

static bool skip_number(const char **cursor, int *rank) {
    const char *at = *cursor + strspn(*cursor, " \t");
    for (*rank = 0; *rank <= DURAK_TEN; ++*rank) {
        if (kb_skip(&at, rank_names[*rank])) {
            *cursor = at;
            return true;
        }
    }
    return false;
}

static bool skip_rank(const char **cursor, int *rank) {
    return skip_number(cursor, rank) || skip_spelling(cursor, court_letters, rank);
}

static bool skip_suit(const char **cursor, int *suit) {
    return skip_spelling(cursor, suit_signs, suit) || skip_spelling(cursor, suit_letters, suit);
}

static bool skip_card(const char **cursor, int *rank, int *suit) {
    const char *sign_first = *cursor, *rank_first = *cursor, *letter_first = *cursor;
    if (skip_spelling(&sign_first, suit_signs, suit) && skip_rank(&sign_first, rank))
        *cursor = sign_first;
    else if (skip_rank(&rank_first, rank) && skip_suit(&rank_first, suit))
        *cursor = rank_first;
    else if (skip_spelling(&letter_first, suit_letters, suit) && skip_number(&letter_first, rank))
        *cursor = letter_first;
    else
        return false;
    return true;
}

bool kb_durak_more(durak_reader *reader) {
    do
        reader->at += strspn(reader->at, SEPARATORS);
    while (kb_skip(&reader->at, "、"));
    return *reader->at;
}

bool kb_durak_skip_stroke(durak_reader *reader) {
    return kb_durak_more(reader) && (kb_skip(&reader->at, "/") || kb_skip(&reader->at, "\\"));
}

bool kb_durak_read_card(durak_reader *reader, int *face, kb_error *error) {
    const kb_style plain = {0};
    int rank, suit;
    if (!kb_durak_more(reader))
        return kb_refuse(error, "a card is missing at the end");
    if (!skip_card(&reader->at, &rank, &suit))
        return kb_refuse(error, "\"%.*s\" is not a card; type a rank and a suit, as in 10S or QH",
                         kb_min((int)strcspn(reader->at, SEPARATORS), 40), reader->at);
    if (rank == LATIN_T && !reader->reads_t)
        return kb_refuse(error, "T may be the ten or the ace: write %s or %s",
                         kb_durak_name(durak_face(DURAK_TEN, suit), &plain).text,
                         kb_durak_name(durak_face(DURAK_ACE, suit), &plain).text);
    if (rank == LATIN_T)
        rank = reader->aces >> reader->t_count++ & 1 ? DURAK_ACE : DURAK_TEN;
    *face = durak_face(rank, suit);
    if (!(durak_pack(reader->pack_size) >> *face & 1))
        return kb_refuse(error, "%s is not in the pack of %d cards",
                         kb_durak_name(*face, &plain).text, reader->pack_size);
    return true;
}

bool kb_durak_read_suit(const char *typed, int *suit, kb_error *error) {
    const char *cursor = typed;
    return (skip_suit(&cursor, suit) && !*cursor) ||
           kb_refuse(error, "\"%.40s\" is not a suit; the suits are S, H, D and C", typed);
}

int kb_durak_read_cards(const kb_options *options, const char *typed, uint8_t *faces,
                        kb_error *error) {
    durak_reader reader = {.at = typed, .pack_size = durak_pack_size(options)};
    uint64_t named = 0;
    int count = 0, face;
    while (kb_durak_more(&reader)) {
        if (*reader.at == '?') {
            if (!kb_read_unseen(&reader.at, faces, &count, error))
                return -1;
        } else if (count >= reader.pack_size) {
            kb_refuse(error, "more cards than the pack holds");
            return -1;
        } else if (kb_durak_read_card(&reader, &face, error) &&
                   kb_durak_add_once(&named, face, error)) {
            faces[count++] = (uint8_t)face;
        } else {
            return -1;
        }
    }
    return count;
}

bool kb_durak_add_once(uint64_t *cards, int face, kb_error *error) {
    if (*cards >> face & 1)
        return kb_refuse(error, "%s is named twice", kb_durak_name(face, &(kb_style){0}).text);
    *cards |= kb_bit(face);
    return true;
}
