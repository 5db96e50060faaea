#include "games/doudizhu/logs/botzone_cards.h"

#define BIG_JOKER 53

static int rank_of(int card) {
    return card == BIG_JOKER ? DDZ_RED_JOKER : card / 4;
}

bool kb_botzone_read_cards(const json_t *list, const char *name, int size, botzone_cards *cards,
                           kb_error *error) {
    *cards = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        int card = kb_ddz_small_number(json_array_get(list, i), BIG_JOKER);
        *cards |= card < 0 ? 0 : kb_bit(card);
    }
    if (!json_is_array(list) || (size_t)kb_popcount(*cards) != json_array_size(list))
        return kb_refuse(error, "\"%s\" must list different Dou Dizhu cards, from 0 to 53", name);
    return size < 0 || kb_popcount(*cards) == size ||
           kb_refuse(error, "\"%s\" has %d cards, where Dou Dizhu has %d", name,
                     kb_popcount(*cards), size);
}

bool kb_botzone_cards_at(const json_t *object, const char *key, int size, botzone_cards *cards,
                         kb_error *error) {
    const json_t *list = kb_ddz_member(object, key);
    *cards = 0;
    return list ? kb_botzone_read_cards(list, key, size, cards, error)
                : kb_refuse(error, "\"%s\" is missing, which a game of Dou Dizhu has", key);
}

ddz_counts kb_botzone_ranks(botzone_cards cards) {
    ddz_counts ranks = 0;
    for (; cards; cards &= cards - 1)
        ranks += ddz_one(rank_of(kb_lowest(cards)));
    return ranks;
}

json_t *kb_botzone_pick(botzone_cards hand, ddz_counts ranks) {
    json_t *list = json_array();
    for (; hand; hand &= hand - 1) {
        int card = kb_lowest(hand);
        if (!ddz_count(ranks, rank_of(card)))
            continue;
        ranks -= ddz_one(rank_of(card));
        if (json_array_append_new(list, json_integer(card)) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

// If all pass, a judge may give the final bid as 0.
bool kb_botzone_check_contract(const ddz_reading *r, const json_t *request) {
    const ddz_state *s = ddz_logged_state(r);
    int landlord = kb_ddz_small_number(kb_ddz_member(request, "landlord"), DDZ_SEATS - 1);
    int stake = kb_ddz_small_number(kb_ddz_member(request, "finalbid"), DDZ_TOP_BID);
    return (landlord >= 0 && landlord == s->landlord && stake + !stake == s->stake) ||
           kb_refuse(r->error, "\"landlord\" and \"finalbid\" do not follow from the bids");
}

// A judge reads cards by how often each rank comes, so kickers that repeat a rank or share the
// body's make something else or nothing. And the judges differ over shuttles.
static bool is_read_alike(kb_move move) {
    int width = ddz_kicker_width(ddz_kind_of(move));
    return !width ||
           (!ddz_is_shuttle(move) &&
            kb_popcount(ddz_exactly(ddz_played_as(move), width)) == ddz_kicker_count(move));
}

bool kb_botzone_allows(const kb_state *state, kb_move move) {
    return move == DDZ_PASS || ddz_is_bomb(move) ||
           (is_read_alike(move) && is_read_alike(ddz_of(state)->table));
}
