// Cards as people type and see them.
#include "games/durak/text/text.h"
#include "interface/cardtext.h"
#include "interface/cardwords.h"
#include <stdio.h>

#define LATIN_T DURAK_RANKS // a rank that is not yet settled as the ten or the ace
#define SEPARATORS " \t,"

_Static_assert((int)DURAK_SPADES == KB_SPADES && (int)DURAK_HEARTS == KB_HEARTS &&
                   (int)DURAK_DIAMONDS == KB_DIAMONDS && (int)DURAK_CLUBS == KB_CLUBS,
               "a suit's name gives Durak's number for it");

static const char *const rank_names[DURAK_RANKS] = {"2", "3",  "4", "5", "6", "7", "8",
                                                    "9", "10", "J", "Q", "K", "A"};
static const char *const russian_courts[] = {"В", "Д", "К", "Т"};

// Letters that look alike in Latin and Cyrillic are read alike, where that is clear.
static const kb_spelling court_letters[] = {
    {"j", DURAK_JACK},  {"v", DURAK_JACK},
    {"в", DURAK_JACK},  {"b", DURAK_JACK},
    {"q", DURAK_QUEEN}, {"d", DURAK_QUEEN},
    {"д", DURAK_QUEEN}, {"k", DURAK_KING},
    {"к", DURAK_KING},  {"a", DURAK_ACE},
    {"а", DURAK_ACE},   {"т", DURAK_ACE},
    {"t", LATIN_T},     {0},
};

static const kb_spelling numbers[] = {
    {"2", 0},
    {"3", 1},
    {"4", 2},
    {"5", 3},
    {"6", 4},
    {"7", 5},
    {"8", 6},
    {"9", 7},
    {"10", DURAK_TEN},
    {"0", DURAK_TEN},
    {"1o", DURAK_TEN},
    {"1о", DURAK_TEN},
    {"11", DURAK_JACK},
    {"12", DURAK_QUEEN},
    {"13", DURAK_KING},
    {"14", DURAK_ACE},
    {0},
};

static const kb_spelling suit_letters[] = {
    {"s", DURAK_SPADES},
    {"п", DURAK_SPADES},
    {"h", DURAK_HEARTS},
    {"н", DURAK_HEARTS},
    {"ч", DURAK_HEARTS},
    {"х", DURAK_HEARTS},
    {"d", DURAK_DIAMONDS},
    {"б", DURAK_DIAMONDS},
    {"c", DURAK_CLUBS},
    {"с", DURAK_CLUBS},
    {"к", DURAK_CLUBS},
    {"т", DURAK_CLUBS},
    {0},
};

static durak_name styled_name(const char *rank, int suit, const kb_style *style) {
    static const char *const letters[] = {"S", "H", "D", "C"}, *const signs[] = {"♠", "♥", "♦",
                                                                                 "♣"};
    bool red = style->colour && (suit == DURAK_HEARTS || suit == DURAK_DIAMONDS);
    durak_name name;
    char *end = stpcpy(stpcpy(name.text, red ? "\033[31m" : ""), rank);
    stpcpy(stpcpy(end, style->screen ? signs[suit] : letters[suit]), red ? "\033[39m" : "");
    return name;
}

durak_name kb_durak_suit_name(int suit, const kb_style *style) {
    return styled_name("", suit, style);
}

durak_name kb_durak_name(int face, const kb_style *style) {
    int rank = durak_rank(face);
    bool russian = style->screen && style->lang == KB_RUSSIAN && rank >= DURAK_JACK;
    return styled_name(russian ? russian_courts[rank - DURAK_JACK] : rank_names[rank],
                       durak_suit(face), style);
}

durak_names kb_durak_names(uint64_t cards, const kb_style *style) {
    durak_names names = {""};
    for (char *end = names.text; cards;) {
        end = stpcpy(end, kb_durak_name(kb_pop_lowest(&cards), style).text);
        end = stpcpy(end, cards ? " " : "");
    }
    return names;
}

void kb_durak_write_card(int face, const kb_style *style, kb_text *out) {
    kb_text_add(out, "%s", kb_durak_name(face, style).text);
}

static const char *past_spaces(const char *at) {
    return at + strspn(at, " \t");
}

// Each skip_ function moves past what it names, or stays where it is.
static bool skip_rank(const char **cursor, int *rank) {
    if (!kb_skip_rank_name(cursor, rank))
        return kb_skip_spelling(cursor, numbers, rank) ||
               kb_skip_spelling(cursor, court_letters, rank);
    *rank -= 2;
    return true;
}

static bool skip_suit(const char **cursor, int *suit) {
    return kb_skip_suit_name(cursor, suit) || kb_skip_spelling(cursor, suit_letters, suit);
}

static bool skip_rank_first(const char **cursor, int *rank, int *suit) {
    const char *at = *cursor;
    if (!skip_rank(&at, rank))
        return false;
    at = past_spaces(at);
    if (!skip_suit(&at, suit))
        return false;
    *cursor = at;
    return true;
}

// Several suit letters are ranks too, so only a number may stand apart from one: `D K` is no card.
static bool skip_suit_first(const char **cursor, int *rank, int *suit) {
    const char *at = *cursor;
    bool named = kb_skip_suit_name(&at, suit), latin = *at && strchr("shdc", *at);
    if (!named && !kb_skip_spelling(&at, suit_letters, suit))
        return false;
    const char *apart = past_spaces(at);
    if (named ? skip_rank(&apart, rank) : kb_skip_spelling(&apart, numbers, rank))
        *cursor = apart;
    else if (!named && latin && kb_skip_spelling(&at, court_letters, rank))
        *cursor = at;
    else
        return false;
    return true;
}

static bool skip_card(const char **cursor, int *rank, int *suit) {
    if (!skip_rank_first(cursor, rank, suit) && !skip_suit_first(cursor, rank, suit))
        return false;
    while (kb_skip_punctuation(cursor))
        continue;
    return true;
}

bool kb_durak_more(durak_reader *reader) {
    kb_skip_gap(&reader->at);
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
    durak_reader reader = {.at = typed};
    return (kb_durak_more(&reader) && skip_suit(&reader.at, suit) && !kb_durak_more(&reader)) ||
           kb_refuse(error, "\"%.40s\" is not a suit; the suits are S, H, D and C", typed);
}

// A number with no suit is no card, so `? 6` is six unseen ones.
static bool read_unseen(durak_reader *reader, uint8_t *faces, int *count, kb_error *error) {
    const char *number = past_spaces(reader->at + 1), *card = number;
    size_t digits = strspn(number, "0123456789");
    if (number == reader->at + 1 || !digits || digits > 2 || skip_card(&card, &(int){0}, &(int){0}))
        return kb_read_unseen(&reader->at, faces, count, error);
    char joined[sizeof "?17"];
    snprintf(joined, sizeof joined, "?%.*s", (int)digits, number);
    reader->at = number + digits;
    return kb_read_unseen(&(const char *){joined}, faces, count, error);
}

int kb_durak_read_cards(const kb_options *options, const char *typed, uint8_t *faces,
                        kb_error *error) {
    durak_reader reader = {.at = typed, .pack_size = durak_pack_size(options)};
    uint64_t named = 0;
    int count = 0, face;
    while (kb_durak_more(&reader)) {
        if (*reader.at == '?') {
            if (!read_unseen(&reader, faces, &count, error))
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
