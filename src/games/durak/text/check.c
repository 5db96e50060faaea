// Why a move is illegal.
#include "games/durak/rules/rules.h"
#include "games/durak/text/text.h"

bool kb_durak_check_beats(int cover, int attack, int trump, const kb_style *style,
                          kb_error *error) {
    return durak_beaters(attack, trump) >> cover & 1 ||
           kb_refuse(error, "%s does not beat %s", kb_durak_name(cover, style).text,
                     kb_durak_name(attack, style).text);
}

static bool check_lead(const durak_state *s, kb_move move, kb_error *error) {
    if (durak_move_kind(move) != DURAK_ATTACK)
        return kb_refuse(error, "the table is empty: lead a card, or several of one rank");
    return kb_popcount(durak_move_cards(move)) <= s->room ||
           kb_refuse(error, "too many cards: this bout has room for %d", s->room);
}

static bool check_throw(const durak_state *s, kb_move move, const kb_style *style,
                        kb_error *error) {
    uint64_t cards = durak_move_cards(move);
    if (move == DURAK_DONE_MOVE)
        return !durak_awaits_cover(s) || s->offered ||
               kb_refuse(error, "it is too early to say done: the defender has yet to answer");
    if (durak_move_kind(move) != DURAK_ATTACK)
        return kb_refuse(error, "only the defender may do that: throw in a card, or say done");
    if (kb_popcount(cards) > 1)
        return kb_refuse(error, "throw in one card at a time");
    return cards & durak_same_ranks(s->table) ||
           kb_refuse(error, "%s cannot be thrown in: no card of its rank is on the table",
                     kb_durak_names(cards, style).text);
}

// What a transfer and showing the trump both need.
static bool check_passing_on(const durak_state *s, uint64_t cards, kb_error *error) {
    if (s->transfer == DURAK_TRANSFER_OFF)
        return kb_refuse(error, "this game has no transfers (needs transfer=on)");
    if (!durak_transfers_allowed(s))
        return kb_refuse(error, "there are no transfers in the first bout");
    if (s->pair_count)
        return kb_refuse(error, "it is too late to transfer once a card is covered");
    return cards & durak_same_ranks(s->open) ||
           kb_refuse(error, "a transfer needs a card of the rank led");
}

static bool check_show(const durak_state *s, uint64_t card, kb_error *error) {
    if (!s->show)
        return kb_refuse(error,
                         "in this game a transfer must be played, not shown (needs show=on)");
    if (!check_passing_on(s, card, error))
        return false;
    if (!(card & durak_trumps(s)))
        return kb_refuse(error, "only a trump can be shown");
    if (s->shown)
        return kb_refuse(error, "the trump can be shown only once a bout");
    return durak_showable(s) || kb_refuse(error, "the next player holds too few cards to cover %d",
                                          kb_popcount(s->open));
}

static bool check_transfer(const durak_state *s, uint64_t cards, kb_error *error) {
    int total = kb_popcount(s->open | cards);
    if (!check_passing_on(s, cards, error))
        return false;
    if (total > durak_limit(s))
        return kb_refuse(error, "too many cards: this bout has room for %d", durak_limit(s));
    return kb_popcount(cards) <= durak_transfer_room(s) ||
           kb_refuse(error, "the next player holds too few cards to cover %d", total);
}

static bool check_defence(const durak_state *s, kb_move move, const kb_style *style,
                          kb_error *error) {
    int target = durak_move_target(move);
    if (move == DURAK_TAKE_MOVE)
        return true;
    if (durak_move_kind(move) == DURAK_TRANSFER)
        return check_transfer(s, durak_move_cards(move), error);
    if (durak_move_kind(move) == DURAK_SHOW)
        return check_show(s, kb_bit(target), error);
    if (durak_move_kind(move) != DURAK_COVER)
        return kb_refuse(error, "cover %s, or say take", kb_durak_names(s->open, style).text);
    if (!(s->open >> target & 1))
        return kb_refuse(error, "%s is not waiting for a cover; name the card on the table first",
                         kb_durak_name(target, style).text);
    return kb_durak_check_beats(kb_lowest(durak_move_cards(move)), target, s->trump, style, error);
}

bool kb_durak_check_actor(const kb_state *state, int seat, kb_error *error) {
    const durak_state *s = durak_of(state);
    if (durak_actors(s) >> seat & 1)
        return true;
    if (!s->free_order)
        return kb_refuse(error,
                         "it is the turn of seat %d, not %d, and nobody throws in out of turn "
                         "(needs order=free)",
                         s->turn + 1, seat + 1);
    if (!s->table)
        return kb_refuse(error, "seat %d must wait: seat %d is to lead", seat + 1, s->turn + 1);
    if (seat == s->defender)
        return kb_refuse(error, "seat %d defends, and has no card to answer now", seat + 1);
    if (!s->hand[seat])
        return kb_refuse(error, "seat %d has no cards and is out", seat + 1);
    if (durak_side(s, seat) >> s->defender & 1)
        return kb_refuse(error, "seat %d cannot throw in against a partner", seat + 1);
    if (!durak_is_thrower(s, seat))
        return kb_refuse(error, "under these rules seat %d does not throw in during this bout",
                         seat + 1);
    if (!s->room)
        return kb_refuse(error, "this bout has no room for another card");
    return kb_refuse(error, "seat %d has said done, and must wait for a cover or a take", seat + 1);
}

static bool check_in_turn(const durak_state *s, kb_move move, const kb_style *style,
                          kb_error *error) {
    const kb_style plain = {.screen = style->screen, .lang = style->lang};
    uint64_t lacking = durak_move_needs(move) & ~s->hand[s->turn];
    if (lacking && style->screen)
        return kb_refuse(error, "you do not hold %s", kb_durak_names(lacking, &plain).text);
    if (lacking)
        return kb_refuse(error, "seat %d does not hold %s", s->turn + 1,
                         kb_durak_names(lacking, &plain).text);
    if (!s->table)
        return check_lead(s, move, error);
    return durak_defending(s) ? check_defence(s, move, &plain, error)
                              : check_throw(s, move, &plain, error);
}

bool kb_durak_check_move(const kb_state *state, kb_move move, const kb_style *style,
                         kb_error *error) {
    durak_state s = *durak_of(state);
    int seat = kb_seat_in(move);
    if (seat == KB_NOBODY)
        return check_in_turn(&s, move, style, error);
    if (seat == s.turn) // each move has one form
        return kb_refuse(error, "it is the turn of seat %d already", seat + 1);
    s.turn = (int8_t)seat;
    return kb_durak_check_actor(state, seat, error) &&
           check_in_turn(&s, kb_without_seat(move), style, error);
}
