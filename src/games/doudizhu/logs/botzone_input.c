// A Botzone bot's input, its requests and its responses so far, as its seat's view.
#include "games/doudizhu/logs/botzone_cards.h"
#include "games/doudizhu/logs/readers.h"

typedef struct {
    const ddz_reading *r;
    int seat;           // KB_NOBODY before the first request
    botzone_cards hand; // what is left of it
    bool playing;
} bot;

static bool begin_bidding(bot *own, const json_t *request, int seat) {
    ddz_logged_deal deal = {DDZ_ONE_ROUND, .landlord = KB_NOBODY};
    own->seat = seat;
    if (!kb_botzone_cards_at(request, "own", DDZ_DEALT, &own->hand, own->r->error))
        return false;
    deal.hand[seat] = kb_botzone_ranks(own->hand);
    return kb_ddz_log_deal(own->r, &deal);
}

static bool read_bid(const ddz_reading *r, const json_t *value) {
    int bid = kb_ddz_small_number(value, DDZ_TOP_BID);
    return bid < 0 ? kb_refuse(r->error, "a bid is a number from 0 to 3") : kb_ddz_log_bid(r, bid);
}

static bool read_bid_request(bot *own, const json_t *request) {
    const json_t *bids = kb_ddz_member(request, "bid");
    if (!json_is_array(bids) || json_array_size(bids) >= DDZ_SEATS)
        return kb_refuse(own->r->error, "\"bid\" must list the earlier bids, at most two");
    bool ok = begin_bidding(own, request, (int)json_array_size(bids));
    for (size_t i = 0; ok && i < json_array_size(bids); i++)
        ok = read_bid(own->r, json_array_get(bids, i));
    return ok;
}

// Starts after the bidding. The hand has the kitty already, if it is the landlord's.
static bool begin_play(const bot *own, const char *options, botzone_cards kitty, int landlord,
                       int stake) {
    ddz_logged_deal deal = {options, .kitty = kb_botzone_ranks(kitty), landlord, stake};
    deal.hand[own->seat] = kb_botzone_ranks(own->hand);
    return kb_ddz_log_deal(own->r, &deal);
}

// Whether the bids that the bot was not told of can be worked out: before the landlord's, a seat
// may have passed or bid less.
static bool bids_follow(const ddz_state *s, int landlord, int stake) {
    return !ddz_in_bidding(s) || s->turn >= landlord || stake <= s->stake + 1;
}

static bool finish_bidding(const ddz_reading *r, int landlord, int stake) {
    const ddz_state *s = ddz_logged_state(r);
    while (ddz_in_bidding(s))
        if (!kb_ddz_log_bid(r, s->turn == landlord ? stake : 0))
            return false;
    return true;
}

// The ranks may fit where the suits do not, and the bot would then play cards that it lacks.
static bool check_kitty(const bot *own, botzone_cards kitty, bool held) {
    return (own->hand & kitty) == (held ? kitty : 0) ||
           kb_refuse(own->r->error, "\"own\" does not fit \"publiccard\"");
}

static bool read_contract(bot *own, const json_t *request, botzone_cards kitty) {
    const ddz_reading *r = own->r;
    int seat = kb_ddz_small_number(kb_ddz_member(request, "pos"), DDZ_SEATS - 1);
    int landlord = kb_ddz_small_number(kb_ddz_member(request, "landlord"), DDZ_SEATS - 1);
    int stake = kb_ddz_small_number(kb_ddz_member(request, "finalbid"), DDZ_TOP_BID);
    if (seat < 0 || landlord < 0)
        return kb_refuse(r->error, "\"%s\" must be 0, 1 or 2", seat < 0 ? "pos" : "landlord");
    if (own->seat == KB_NOBODY && !begin_bidding(own, request, seat))
        return false;
    if (seat != own->seat || stake < 0)
        return kb_refuse(r->error, "\"pos\" and \"finalbid\" do not follow from the bids");
    if (!check_kitty(own, kitty, false))
        return false;
    own->hand |= seat == landlord ? kitty : 0;
    if (!bids_follow(ddz_logged_state(r), landlord, stake))
        return begin_play(own, DDZ_ONE_ROUND, kitty, landlord, stake);
    return finish_bidding(r, landlord, stake) && kb_botzone_check_contract(r, request) &&
           kb_ddz_log_kitty(r, kb_botzone_ranks(kitty));
}

// With no bids seat 0 is landlord, and the moves made so far tell the bot its seat.
static bool read_first_deal(bot *own, const json_t *request, const botzone_cards *history,
                            botzone_cards kitty) {
    own->seat = history[0] ? 2 : history[1] ? 1 : 0;
    return kb_botzone_cards_at(request, "own", own->seat ? DDZ_DEALT : DDZ_MAX_HAND, &own->hand,
                               own->r->error) &&
           check_kitty(own, kitty, own->seat == 0) && begin_play(own, DDZ_NO_BIDS, kitty, 0, 1);
}

static bool open_play(bot *own, const json_t *request, const botzone_cards *history) {
    botzone_cards kitty;
    own->playing = true;
    if (!kb_botzone_cards_at(request, "publiccard", DDZ_KITTY, &kitty, own->r->error))
        return false;
    return own->seat != KB_NOBODY || kb_ddz_member(request, "pos")
               ? read_contract(own, request, kitty)
               : read_first_deal(own, request, history, kitty);
}

static bool read_history(const json_t *request, botzone_cards *history, kb_error *error) {
    const json_t *moves = kb_ddz_member(request, "history");
    if (json_array_size(moves) != 2)
        return kb_refuse(error, "a request of Dou Dizhu has \"bid\", or two moves in \"history\"");
    return kb_botzone_read_cards(json_array_get(moves, 0), "history", -1, &history[0], error) &&
           kb_botzone_read_cards(json_array_get(moves, 1), "history", -1, &history[1], error);
}

static bool read_request(bot *own, const json_t *request) {
    const ddz_reading *r = own->r;
    botzone_cards history[2];
    if (own->seat == KB_NOBODY && kb_ddz_member(request, "bid") &&
        !kb_ddz_member(request, "history"))
        return read_bid_request(own, request);
    if (!read_history(request, history, r->error))
        return false;
    bool first = !own->playing;
    if (first && !open_play(own, request, history))
        return false;
    for (int i = 0; i < 2; i++) {
        int seat = (own->seat + 1 + i) % DDZ_SEATS;
        bool had_turn = !first || history[i] || seat == ddz_logged_state(r)->turn;
        if (had_turn && !kb_ddz_log_play(r, seat, kb_botzone_ranks(history[i])))
            return false;
    }
    return true;
}

static bool read_response(bot *own, const json_t *response) {
    const ddz_reading *r = own->r;
    botzone_cards cards;
    if (!own->playing)
        return read_bid(r, response);
    if (!kb_botzone_read_cards(response, "responses", -1, &cards, r->error))
        return false;
    if (cards & ~own->hand)
        return kb_refuse(r->error, "the bot does not hold card %d", kb_lowest(cards & ~own->hand));
    own->hand &= ~cards;
    return kb_ddz_log_play(r, own->seat, kb_botzone_ranks(cards));
}

// Where the responses are cut short, so is the game.
bool kb_ddz_read_botzone_input(const ddz_reading *r) {
    const json_t *requests = kb_ddz_member(r->log, "requests");
    const json_t *responses = kb_ddz_member(r->log, "responses");
    bot own = {r, .seat = KB_NOBODY};
    if (!json_array_size(requests))
        return kb_refuse(r->error, "\"requests\" must list at least one request");
    for (size_t i = 0; i < json_array_size(requests) && i <= json_array_size(responses); i++) {
        if (!read_request(&own, json_array_get(requests, i)))
            return kb_at_entry(r->error, "requests", i);
        if (json_array_get(responses, i) && !read_response(&own, json_array_get(responses, i)))
            return kb_at_entry(r->error, "responses", i);
    }
    return true;
}

// The cards in a list that has been checked. Anything else, such as a bid, has none.
static botzone_cards listed(const json_t *list) {
    botzone_cards cards;
    kb_botzone_read_cards(list, "", -1, &cards, &(kb_error){0});
    return cards;
}

json_t *kb_ddz_botzone_response(const json_t *input, const kb_state *state, kb_move move) {
    const ddz_state *s = ddz_of(state);
    const json_t *requests = kb_ddz_member(input, "requests");
    const json_t *responses = kb_ddz_member(input, "responses");
    if (ddz_in_bidding(s))
        return json_integer(ddz_rank_of(move));
    botzone_cards hand = listed(kb_ddz_member(json_array_get(requests, 0), "own"));
    for (size_t i = 0; i < 2 && s->turn == s->landlord; i++)
        hand |= listed(kb_ddz_member(json_array_get(requests, i), "publiccard"));
    for (size_t i = 0; i < json_array_size(responses); i++)
        hand &= ~listed(json_array_get(responses, i));
    return kb_botzone_pick(hand, ddz_cards_of(move));
}
