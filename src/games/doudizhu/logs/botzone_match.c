// A Botzone match log, in which the judge's entries alternate with the players'.
#include "base/json.h"
#include "games/doudizhu/logs/botzone_cards.h"
#include "games/doudizhu/logs/readers.h"

static const json_t *output_of(const json_t *entry) {
    return kb_ddz_member(entry, "output");
}

// The value of an object's one member, which is named for a seat.
static const json_t *seats_part(const json_t *object) {
    return json_object_iter_value(json_object_iter((json_t *)object));
}

static const json_t *request_of(const json_t *output) {
    return seats_part(kb_ddz_member(output, "content"));
}

// In the game with no bids the landlord's hand may have the kitty already.
static bool read_allocation(const json_t *initdata, bool bids, ddz_logged_deal *deal,
                            kb_error *error) {
    const json_t *hands = kb_ddz_member(initdata, "allocation");
    botzone_cards kitty, dealt = 0;
    if (json_array_size(hands) != DDZ_SEATS)
        return kb_refuse(error, "this is no game of Dou Dizhu: \"%s\" must have three hands",
                         "allocation");
    if (!kb_botzone_cards_at(initdata, "publiccard", DDZ_KITTY, &kitty, error))
        return false;
    for (int seat = 0; seat < DDZ_SEATS; seat++) {
        const json_t *list = json_array_get(hands, (size_t)seat);
        bool landlord = seat == 0 && !bids;
        int size = landlord && json_array_size(list) > DDZ_DEALT ? DDZ_MAX_HAND : DDZ_DEALT;
        botzone_cards hand;
        if (!kb_botzone_read_cards(list, "allocation", size, &hand, error))
            return false;
        dealt |= hand;
        deal->hand[seat] = kb_botzone_ranks(landlord ? hand | kitty : hand);
    }
    deal->kitty = kb_botzone_ranks(kitty);
    return (kb_popcount(dealt | kitty) == ddz_size(DDZ_PACK) &&
            ddz_size(deal->hand[0]) <= DDZ_MAX_HAND) ||
           kb_refuse(error, "a card is dealt twice");
}

// An object, or a string of JSON. The caller frees it.
static json_t *initdata_of(const json_t *holder) {
    const json_t *given = kb_ddz_member(holder, "initdata");
    return json_is_string(given)
               ? kb_json_parse(json_string_value(given), json_string_length(given), 0, NULL)
               : json_incref((json_t *)given);
}

// The one at the top may hold only a seed, from which the judge then deals.
static bool read_deal(const ddz_reading *r, const json_t *first) {
    const json_t *request = request_of(first);
    json_t *initdata = initdata_of(r->log);
    bool at_top = kb_ddz_member(initdata, "allocation");
    if (!at_top) {
        json_decref(initdata);
        initdata = initdata_of(first);
    }
    bool bids = !kb_ddz_member(request, "history");
    ddz_logged_deal deal = {bids ? DDZ_ONE_ROUND : DDZ_NO_BIDS, .landlord = bids ? KB_NOBODY : 0,
                            .stake = 1};
    bool ok = read_allocation(initdata, bids, &deal, r->error);
    json_decref(initdata);
    if (ok)
        return kb_ddz_log_deal(r, &deal);
    return kb_at(r->error, "\"%s\"", "initdata") || (!at_top && kb_at_entry(r->error, "log", 0));
}

// What the player answered, unless that failed.
static const json_t *response_of(const json_t *entry) {
    const char *verdict = json_string_value(kb_ddz_member(seats_part(entry), "verdict"));
    return !verdict || kb_spec_is(verdict, "ok") ? kb_ddz_member(seats_part(entry), "response")
                                                 : NULL;
}

// The judge's own list of bids comes first. For a bot that has erred it passes.
static bool read_bid(const ddz_reading *r, const json_t *answer, const json_t *output) {
    const ddz_state *s = ddz_logged_state(r);
    const json_t *counted =
        json_array_get(kb_ddz_member(kb_ddz_member(output, "display"), "bid"), s->spoken);
    if (!counted)
        counted = json_array_get(kb_ddz_member(request_of(output), "bid"), s->spoken);
    int bid = kb_ddz_small_number(counted ? counted : response_of(answer), DDZ_TOP_BID);
    if (counted && bid < 0)
        return kb_refuse(r->error, "a bid is a number from 0 to 3");
    return kb_ddz_log_bid(r, counted || bid > s->stake ? bid : 0) &&
           (!kb_ddz_member(request_of(output), "finalbid") ||
            kb_botzone_check_contract(r, request_of(output)));
}

static bool read_play(const ddz_reading *r, const json_t *answer, const json_t *output) {
    const json_t *event = kb_ddz_member(kb_ddz_member(output, "display"), "event");
    int seat =
        event ? kb_ddz_small_number(kb_ddz_member(event, "player"), DDZ_SEATS - 1) : KB_NOBODY;
    botzone_cards cards;
    if (event && seat < 0)
        return kb_refuse(r->error, "\"%s\" must be 0, 1 or 2", "player");
    bool ok = event ? kb_botzone_cards_at(event, "action", -1, &cards, r->error)
                    : kb_botzone_read_cards(response_of(answer), "response", -1, &cards, r->error);
    return ok && kb_ddz_log_play(r, seat, kb_botzone_ranks(cards));
}

// A match that a bot's error has ended finishes with no move.
static bool is_called_off(const json_t *output) {
    const char *command = json_string_value(kb_ddz_member(output, "command"));
    return command && kb_spec_is(command, "finish") &&
           !kb_ddz_member(kb_ddz_member(output, "display"), "event");
}

// A move counts once the judge has answered it.
static bool read_entry(const ddz_reading *r, const json_t *entries, size_t index) {
    const json_t *entry = json_array_get(entries, index), *output = output_of(entry);
    if (index % 2)
        return (json_is_object(seats_part(entry)) && !output) ||
               kb_refuse(r->error, "a player's entry must come here");
    if (!json_is_object(output))
        return kb_refuse(r->error, "the judge's \"output\" must come here");
    if (index == 0 || is_called_off(output))
        return true;
    const json_t *answer = json_array_get(entries, index - 1);
    return ddz_in_bidding(ddz_logged_state(r)) ? read_bid(r, answer, output)
                                               : read_play(r, answer, output);
}

bool kb_ddz_read_botzone_match(const ddz_reading *r) {
    const json_t *entries = kb_ddz_member(r->log, "log");
    if (entries && !json_is_array(entries))
        return kb_refuse(r->error, "\"%s\" must be a list", "log");
    if (!read_deal(r, output_of(json_array_get(entries, 0))))
        return false;
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (!read_entry(r, entries, i))
            return kb_at_entry(r->error, "log", i);
    return true;
}
