// An RLCard Showdown replay. It has no bids, and does not mark the kitty.
#include "games/doudizhu/logs/readers.h"

#include <stdlib.h>

// A card such as `st`, `s10` or `bj`, or -1. The reader of typed cards would take `d5` for two.
static int rank_of(const char *card) {
    static const char ranks[] = "3456789tjqka2";
    if (strcmp(card, "bj") == 0 || strcmp(card, "rj") == 0)
        return *card == 'b' ? DDZ_BLACK_JOKER : DDZ_RED_JOKER;
    card += *card && strchr("shdc", *card);
    const char *found = strcmp(card, "10") == 0 ? strchr(ranks, 't')
                        : *card && !card[1]     ? strchr(ranks, *card)
                                                : NULL;
    return found ? (int)(found - ranks) : -1;
}

static bool add_card(const char *card, ddz_counts *cards, kb_error *error) {
    int rank = rank_of(card);
    if (rank < 0)
        return kb_refuse(error, "\"%.20s\" is not a Dou Dizhu card", card);
    *cards += ddz_one(rank);
    return kb_ddz_check_pack(*cards, error);
}

static bool add_words(const json_t *words, ddz_counts *cards, kb_error *error) {
    if (!json_is_string(words))
        return kb_refuse(error, "cards must be text, such as \"S3 HT\"");
    char *folded = kb_fold(json_string_value(words), error);
    bool ok = folded;
    for (char *rest = folded; ok && rest;) {
        const char *word = kb_split(&rest, " ,");
        ok = !*word || strcmp(word, "pass") == 0 || add_card(word, cards, error);
    }
    free(folded);
    return ok;
}

// A string of cards, or a list of such strings.
static bool read_cards(const json_t *value, ddz_counts *cards, kb_error *error) {
    *cards = 0;
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!add_words(json_array_get(value, i), cards, error))
            return false;
    return json_is_array(value) || add_words(value, cards, error);
}

static bool check_roles(const ddz_reading *r, int landlord) {
    const json_t *players = kb_ddz_member(r->log, "playerInfo");
    for (size_t i = 0; i < json_array_size(players); i++) {
        const json_t *player = json_array_get(players, i);
        const char *role = json_string_value(kb_ddz_member(player, "role"));
        if (role && kb_spec_is(role, "landlord") &&
            kb_ddz_small_number(kb_ddz_member(player, "index"), DDZ_SEATS - 1) != landlord)
            return kb_refuse(r->error, "this landlord does not have the hand of 20 cards") ||
                   kb_at_entry(r->error, "playerInfo", i);
    }
    return true;
}

static bool read_deal(const ddz_reading *r) {
    const json_t *hands = kb_ddz_member(r->log, "initHands");
    ddz_logged_deal deal = {DDZ_NO_BIDS, .landlord = KB_NOBODY, .stake = 1};
    ddz_counts dealt = 0;
    if (json_array_size(hands) != DDZ_SEATS)
        return kb_refuse(r->error, "this is no game of Dou Dizhu: \"%s\" must have three hands",
                         "initHands");
    for (int seat = 0; seat < DDZ_SEATS; seat++) {
        ddz_counts *hand = &deal.hand[seat];
        if (!read_cards(json_array_get(hands, (size_t)seat), hand, r->error) ||
            !kb_ddz_check_pack(dealt += *hand, r->error))
            return kb_at_entry(r->error, "initHands", (size_t)seat);
        if (deal.landlord == KB_NOBODY && (ddz_size(*hand) > DDZ_DEALT || seat == DDZ_SEATS - 1))
            deal.landlord = seat;
        int size = seat == deal.landlord ? DDZ_MAX_HAND : DDZ_DEALT;
        if (ddz_size(*hand) != size)
            return kb_refuse(r->error, "\"%s\" has %d cards, where Dou Dizhu has %d", "initHands",
                             ddz_size(*hand), size) ||
                   kb_at_entry(r->error, "initHands", (size_t)seat);
    }
    return check_roles(r, deal.landlord) && kb_ddz_log_deal(r, &deal);
}

static bool read_move(const ddz_reading *r, const json_t *entry) {
    int seat = kb_ddz_small_number(kb_ddz_member(entry, "playerIdx"), DDZ_SEATS - 1);
    ddz_counts cards;
    if (seat < 0)
        return kb_refuse(r->error, "\"%s\" must be 0, 1 or 2", "playerIdx");
    return read_cards(kb_ddz_member(entry, "move"), &cards, r->error) &&
           kb_ddz_log_play(r, seat, cards);
}

bool kb_ddz_read_showdown(const ddz_reading *r) {
    const json_t *moves = kb_ddz_member(r->log, "moveHistory");
    if (moves && !json_is_array(moves))
        return kb_refuse(r->error, "\"%s\" must be a list", "moveHistory");
    if (!read_deal(r))
        return false;
    for (size_t i = 0; i < json_array_size(moves); i++)
        if (!read_move(r, json_array_get(moves, i)))
            return kb_at_entry(r->error, "moveHistory", i);
    return true;
}
