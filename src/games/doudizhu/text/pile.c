// Typed words to cards. People and programs spell cards in ways that clash, so a word's meaning can
// depend on its neighbours, and some texts have two readings.
#include "games/doudizhu/text/words.h"
#include "interface/cardtext.h"

// How an error message describes each of two readings.
typedef const char *const ambiguity[2];

static ambiguity jack_or_joker = {KB_TR("with J as a jack"), KB_TR("with J for joker")},
                 ten_or_joker = {KB_TR("with 0 as a 10"),
                                 KB_TR("with jokers as DouZero numbers them")},
                 card_or_count = {KB_TR("one unseen card beside known ones"),
                                  KB_TR("a count of unseen cards")},
                 ends_or_chain = {KB_TR("just these cards"), KB_TR("a chain")},
                 small_or_big = {KB_TR("the small joker"), KB_TR("the big joker")};

typedef struct {
    ddz_words words;                // their piles are the first reading
    ddz_pile second[DDZ_MAX_WORDS]; // by word, where `ambiguities` has one
    const ambiguity *ambiguities[DDZ_MAX_WORDS];
    bool listed; // in square brackets, as a program prints a list
    kb_error *error;
} reader;

static const ddz_word *words_end(const reader *r) {
    return r->words.items + r->words.count;
}

static void add_ambiguity(reader *r, const ddz_word *word, ddz_pile second, const ambiguity *why) {
    r->second[word - r->words.items] = second;
    r->ambiguities[word - r->words.items] = why;
}

static bool is_spelled(const ddz_word *word, const char *text) {
    return (size_t)word->length == strlen(text) && !strncmp(word->text, text, strlen(text));
}

static int suited_cards(const ddz_word *word) {
    return ddz_size(ddz_without(word->pile.named, DDZ_JOKERS));
}

static bool spells_nothing(const ddz_word *word) {
    return word->number != DDZ_NO_NUMBER && !word->pile.named;
}

// `? 17` is a count of unseen cards, and `? 5` may be one. In `? ? 5` the 5 is a card.
static void resolve_counts(reader *r) {
    for (int i = 1; i < r->words.count; i++) {
        ddz_word *word = &r->words.items[i];
        if (!is_spelled(word - 1, "?") || !word->after_space || word->number < 1 ||
            word->number > DDZ_MAX_HAND || (i > 1 && is_spelled(word - 2, "?")))
            continue;
        ddz_pile more = {.unseen = word->number - 1};
        if (spells_nothing(word))
            word->pile = more;
        else
            add_ambiguity(r, word, more, &card_or_count);
        word->number = DDZ_NO_NUMBER;
        word->is_count = true;
    }
}

// The card that DouZero gives this number, or none.
static ddz_counts numbered_card(int number) {
    if (number >= 3 && number <= 14)
        return ddz_one(number - 3);
    if (number == 20 || number == 30)
        return ddz_one(number == 20 ? DDZ_BLACK_JOKER : DDZ_RED_JOKER);
    return number == 17 ? ddz_one(DDZ_TWO) : 0;
}

static bool refuse_number(const ddz_word *word, kb_error *error) {
    if (word->number == 1)
        return kb_refuse(error, "1 may be the ace or the ten: write A or 10");
    return kb_refuse(error,
                     "%d is not a card here; numbers are read only if all are DouZero's: 3 to 14, "
                     "17, 20 and 30",
                     word->number);
}

static bool resolve_numbers(reader *r) {
    bool all = true;
    const ddz_word *sure = NULL;
    for (ddz_word *word = r->words.items; word < words_end(r); word++) {
        all &= numbered_card(word->number) || word->is_count ||
               (word->pile.unseen && !word->pile.named);
        if (spells_nothing(word) && (!sure || numbered_card(sure->number)))
            sure = word;
    }
    if (!all)
        return !sure || refuse_number(sure, r->error);
    for (ddz_word *word = r->words.items; word < words_end(r); word++) {
        ddz_counts card = numbered_card(word->number);
        if (card && (sure || r->listed))
            word->pile.named = card;
        else if (card & DDZ_JOKERS)
            add_ambiguity(r, word, (ddz_pile){.named = card}, &ten_or_joker);
    }
    return true;
}

// The joker that BJ, RJ or CJ (black, red, coloured) would be, or none.
static ddz_counts initials_of(const ddz_word *word) {
    if (is_spelled(word, "bj"))
        return ddz_one(DDZ_BLACK_JOKER);
    return is_spelled(word, "rj") || is_spelled(word, "cj") ? ddz_one(DDZ_RED_JOKER) : 0;
}

// CJ is the jack of clubs among cards that start with their suit, and else the red joker.
static void resolve_cj(reader *r, ddz_word *cj) {
    bool others = cj->text[cj->length] == ')', suit_first = false;
    for (ddz_word *word = r->words.items; word < words_end(r); word++) {
        bool other = !initials_of(word) && suited_cards(word);
        others |= other;
        suit_first |= other && strchr("shdc", *word->text) && word->suit_letters + word->letters_d;
    }
    ddz_pile joker = {.named = initials_of(cj)};
    if (!others)
        add_ambiguity(r, cj, joker, &jack_or_joker);
    else if (!suit_first)
        *cj = (ddz_word){cj->text, cj->length, .number = DDZ_NO_NUMBER, .pile = joker};
}

// Letters are suits if some are S, H or C. Then every card but the jokers needs one, and each D
// that no card needs is the red joker.
static bool resolve_suits(reader *r, bool *lettered) {
    *lettered = false;
    for (ddz_word *word = r->words.items; word < words_end(r); word++) {
        if (is_spelled(word, "cj"))
            resolve_cj(r, word);
        *lettered |= word->suit_letters > 0;
    }
    for (ddz_word *word = r->words.items; word < words_end(r); word++) {
        int bare = suited_cards(word) - word->suit_letters - word->suit_names;
        bool needs_suits = *lettered && !initials_of(word) && (bare > 0 || word->suit_letters);
        int diamonds = needs_suits ? bare : 0;
        if (diamonds < 0 || diamonds > word->letters_d)
            return kb_refuse(r->error,
                             "\"%.*s\" is not a card with its suit; give every card a suit letter, "
                             "or none",
                             kb_min(word->length, 40), word->text);
        word->pile.named +=
            ddz_one(DDZ_RED_JOKER) * (unsigned)kb_min(word->letters_d - diamonds, 2);
    }
    return true;
}

// BJ and RJ are jokers among single cards; beside groups such as `33` they may be two cards each.
static void resolve_initials(reader *r, bool lettered) {
    int singles = 0, groups = 0;
    for (ddz_word *word = r->words.items; word < words_end(r); word++) {
        int size = initials_of(word) ? 1 : ddz_size(word->pile.named) + word->plain_jokers;
        singles += size == 1;
        groups += size > 1;
    }
    for (ddz_word *word = r->words.items; word < words_end(r); word++) {
        ddz_pile joker = {.named = initials_of(word)};
        if (!joker.named || is_spelled(word, "cj"))
            continue;
        if (r->listed || lettered || word->text[word->length] == ')' || (singles > 1 && !groups))
            word->pile = joker;
        else
            add_ambiguity(r, word, joker, &jack_or_joker);
    }
}

// A joker with no colour is the one that the other is not.
static void resolve_plain_jokers(reader *r) {
    ddz_counts next = ddz_one(DDZ_BLACK_JOKER);
    for (ddz_word *word = r->words.items; word < words_end(r); word++) {
        if (!word->plain_jokers)
            continue;
        ddz_pile second = word->pile;
        for (int i = 0; i < kb_min(word->plain_jokers, 3); i++, next ^= DDZ_JOKERS) {
            word->pile.named += next;
            second.named += next ^ DDZ_JOKERS;
        }
        add_ambiguity(r, word, second, &small_or_big);
    }
}

// The cards that `3-7` or `33-55` leaves out if it is a chain.
static ddz_counts cards_between(ddz_counts from, ddz_counts to) {
    int copies = ddz_size(from);
    if (!from || !to || copies > 3 || !ddz_holds(3 * DDZ_CHAIN_RANKS, from | to) ||
        from != ddz_one(ddz_lowest(from)) * (unsigned)copies ||
        to != ddz_one(ddz_lowest(to)) * (unsigned)copies)
        return 0;
    ddz_counts between = 0;
    for (int rank = ddz_lowest(from | to) + 1; rank < kb_max(ddz_lowest(from), ddz_lowest(to));
         rank++)
        between += ddz_one(rank) * (unsigned)copies;
    return between;
}

// `3-7` may be a chain. Several dashes in a row, as in `3-7-9`, only separate the cards.
static void resolve_dashes(reader *r) {
    for (int i = 1; i < r->words.count; i++) {
        const ddz_word *word = &r->words.items[i];
        if (!word->after_dash || word[-1].after_dash ||
            (i + 1 < r->words.count && word[1].after_dash))
            continue;
        ddz_pile chain = word->pile;
        chain.named += cards_between(word[-1].pile.named, word->pile.named);
        if (chain.named != word->pile.named)
            add_ambiguity(r, word, chain, &ends_or_chain);
    }
}

// Such a list may be one of moves, or of cards numbered in some other way.
static bool check_items(reader *r) {
    for (ddz_word *word = r->words.items; word < words_end(r); word++) {
        if (ddz_size(word->pile.named) > 1)
            return kb_refuse(r->error,
                             "\"%.*s\" may be one card's number or several cards; in a list, type "
                             "one card to an item",
                             kb_min(word->length, 40), word->text);
    }
    return true;
}

static bool resolve(reader *r, const char *typed) {
    bool lettered;
    resolve_counts(r);
    if (!resolve_numbers(r) || !resolve_suits(r, &lettered))
        return false;
    resolve_initials(r, lettered);
    resolve_plain_jokers(r);
    resolve_dashes(r);
    return !r->listed || !strchr(typed, ',') || check_items(r);
}

static bool add_up(const reader *r, bool second, ddz_pile *pile, kb_error *error) {
    *pile = (ddz_pile){0};
    for (int i = 0; i < r->words.count; i++) {
        ddz_pile more = second && r->ambiguities[i] ? r->second[i] : r->words.items[i].pile;
        pile->named += more.named;
        pile->unseen += more.unseen;
        pile->stars += more.stars;
        if (!kb_ddz_check_pack(pile->named, error))
            return false;
    }
    return ddz_size(pile->named) + pile->unseen <= KB_MAX_CARDS ||
           kb_refuse(error, "more cards than the pack holds");
}

static bool refuse_both(const char *typed, const ddz_pile *piles, const ambiguity *why,
                        kb_error *error) {
    kb_text both = {0};
    for (int i = 0; i < 2; i++) {
        kb_text_add(&both, "%s%s%s", i ? kb_tr(error->lang, " or ") : "",
                    kb_ddz_name(piles[i].named, &(kb_style){0}).text,
                    piles[i].named && piles[i].unseen ? " " : "");
        if (piles[i].unseen)
            kb_write_unseen(piles[i].unseen, &both);
        kb_text_add(&both, " (%s)", kb_tr(error->lang, (*why)[i]));
    }
    kb_refuse(error, "\"%.40s\" may mean %s; type the one that you mean", typed,
              kb_text_string(&both));
    kb_text_free(&both);
    return false;
}

static bool choose(const reader *r, const char *typed, const ddz_pile_filter *filter,
                   ddz_pile *pile) {
    ddz_pile piles[2];
    bool second = add_up(r, true, &piles[1], &(kb_error){0});
    bool first = add_up(r, false, &piles[0], second ? &(kb_error){0} : r->error);
    *pile = piles[!first];
    if (!first || !second ||
        (piles[0].named == piles[1].named && piles[0].unseen == piles[1].unseen))
        return first || second;
    if (filter && filter->fits(piles[0], filter->state) != filter->fits(piles[1], filter->state)) {
        *pile = piles[filter->fits(piles[1], filter->state)];
        return true;
    }
    if (r->words.count == 1 && ddz_size(piles[0].named) == 2 && !r->words.items->plain_jokers)
        return true; // a whole hand with no spaces, such as BJ or 20
    const ambiguity *const *why = r->ambiguities;
    while (!*why)
        why++;
    return refuse_both(typed, piles, *why, r->error);
}

bool kb_ddz_read_pile(const char *typed, const ddz_pile_filter *filter, ddz_pile *pile,
                      kb_error *error) {
    reader r = {.listed = strchr(typed, '['), .error = error};
    if (strchr(typed, '*') && !(filter && filter->is_move))
        return kb_refuse(error, "a * belongs only in a move: elsewhere a wild has its own rank");
    return kb_check_brackets(typed, error) && kb_ddz_read_words(typed, &r.words, error) &&
           resolve(&r, typed) && choose(&r, typed, filter, pile);
}

int kb_ddz_read_cards(const kb_options *options, const char *typed, uint8_t *faces,
                      kb_error *error) {
    ddz_pile pile;
    if (!kb_ddz_read_pile(typed, NULL, &pile, error) ||
        !kb_ddz_check_ranks(pile.named, ddz_pack_of(options), error))
        return -1;
    int count = ddz_faces(pile.named, faces);
    memset(faces + count, KB_UNSEEN, (size_t)pile.unseen);
    return count + pile.unseen;
}
