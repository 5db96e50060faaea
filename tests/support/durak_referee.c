#include "support/durak_referee.h"

#include <stdio.h>
#include <string.h>

enum { SIX = 4, FULL_HAND = 6, MOST_IDLE = 30 };

void pile_add(pile *to, int card) {
    to->cards[to->count++] = card;
}

static void pile_remove(pile *from, int card) {
    int kept = 0;
    for (int i = 0; i < from->count; i++)
        if (from->cards[i] != card)
            from->cards[kept++] = from->cards[i];
    from->count = kept;
}

static int count_rank(const pile *cards, int rank) {
    int count = 0;
    for (int i = 0; i < cards->count; i++)
        count += cards->cards[i] != NO_CARD && cards->cards[i] / 4 == rank;
    return count;
}

// The first seat that is in, from `seat` on: with teams, of that seat's team.
static int player_at(const referee *r, int seat) {
    seat %= r->rules.seats;
    while (r->went_out[seat])
        seat = (seat + (r->rules.teams ? 2 : 1)) % r->rules.seats;
    return seat;
}

// The seat whose turn comes `steps` after the leader's.
static int seat_after_lead(const referee *r, int steps) {
    int seat = r->lead_seat;
    for (int i = 0; i < steps; i++)
        seat = r->rules.teams ? (seat + 1) % r->rules.seats : player_at(r, seat + 1);
    return seat;
}

static int leader(const referee *r) {
    return player_at(r, r->lead_seat);
}

static int defender(const referee *r) {
    return player_at(r, seat_after_lead(r, 1));
}

static int next_defender(const referee *r) {
    return player_at(r, seat_after_lead(r, 2));
}

static int open_cards(const referee *r) {
    int open = 0;
    for (int i = 0; i < r->covers.count; i++)
        open += r->covers.cards[i] == NO_CARD;
    return open;
}

static int limit(const referee *r) {
    bool lower = !r->discarded && r->rules.first_limit < r->rules.limit;
    return lower ? r->rules.first_limit : r->rules.limit;
}

static bool fits(const referee *r, int seat, int added) {
    return r->attacks.count + added <= limit(r) && open_cards(r) + added <= r->hands[seat].count;
}

static bool defender_must_answer(const referee *r) {
    return open_cards(r) && !r->taking;
}

static bool may_throw(const referee *r, int seat) {
    if (seat == defender(r) || !r->hands[seat].count || r->done[seat] || !fits(r, defender(r), 1))
        return false;
    if (r->rules.teams && seat % 2 == defender(r) % 2)
        return false;
    if (r->rules.neighbours_only)
        return seat == leader(r) || seat == next_defender(r);
    return !r->rules.leader_only || seat == leader(r);
}

static int first_thrower(const referee *r) {
    for (int i = 0; i < r->rules.seats; i++)
        if (may_throw(r, (leader(r) + i) % r->rules.seats))
            return (leader(r) + i) % r->rules.seats;
    return -1;
}

int referee_turn(const referee *r) {
    if (r->over)
        return -1;
    if (!r->attacks.count)
        return leader(r);
    return defender_must_answer(r) ? defender(r) : first_thrower(r);
}

bool referee_may_act(const referee *r, int seat) {
    return seat == referee_turn(r) ||
           (!r->over && r->rules.free_order && r->attacks.count && may_throw(r, seat));
}

static void write_card(char *text, size_t size, int card, const char *after) {
    static const char *const ranks[] = {"2", "3",  "4", "5", "6", "7", "8",
                                        "9", "10", "J", "Q", "K", "A"};
    size_t used = strlen(text);
    snprintf(text + used, size - used, "%s%c%s", ranks[card / 4], "SHDC"[card % 4], after);
}

static referee_move move_of(const referee *r, int kind, pile cards, int target) {
    static const char *const words[] = {"", "", "transfer ", "show ", "take", "done"};
    referee_move move = {.kind = kind, .cards = cards, .target = target};
    snprintf(move.text, sizeof move.text, "%s", words[kind]);
    if (kind == COVER)
        write_card(move.text, sizeof move.text, r->attacks.cards[target], "/");
    for (int i = 0; i < cards.count; i++)
        write_card(move.text, sizeof move.text, cards.cards[i], " ");
    return move;
}

// Each set of the seat's cards of one rank that `receiver` could be attacked with.
static int list_sets(const referee *r, int seat, int kind, int rank, int receiver,
                     referee_move *moves) {
    const pile *hand = &r->hands[seat];
    int count = 0;
    for (int chosen = 1; chosen < 1 << count_rank(hand, rank); chosen++) {
        pile set = {0};
        for (int i = 0, n = 0; i < hand->count; i++)
            if (hand->cards[i] / 4 == rank && chosen >> n++ & 1)
                pile_add(&set, hand->cards[i]);
        if (fits(r, receiver, set.count))
            moves[count++] = move_of(r, kind, set, 0);
    }
    return count;
}

static bool beats(const referee *r, int card, int attack) {
    return card % 4 == attack % 4 ? card > attack : card % 4 == r->trump;
}

static int list_defences(const referee *r, int seat, referee_move *moves) {
    int count = 0, rank = r->attacks.cards[0] / 4;
    bool may_pass_on = r->rules.transfer && open_cards(r) == r->attacks.count;
    for (int i = 0; i < r->hands[seat].count; i++) {
        pile card = {1, {r->hands[seat].cards[i]}};
        for (int target = 0; target < r->attacks.count; target++)
            if (r->covers.cards[target] == NO_CARD &&
                beats(r, card.cards[0], r->attacks.cards[target]))
                moves[count++] = move_of(r, COVER, card, target);
        if (may_pass_on && r->rules.show && !r->shown && card.cards[0] == 4 * rank + r->trump &&
            fits(r, next_defender(r), 0))
            moves[count++] = move_of(r, SHOW, card, 0);
    }
    if (may_pass_on)
        count += list_sets(r, seat, TRANSFER, rank, next_defender(r), moves + count);
    moves[count++] = move_of(r, TAKE, (pile){0}, 0);
    return count;
}

int referee_moves(const referee *r, int seat, referee_move *moves) {
    int count = 0;
    if (!referee_may_act(r, seat))
        return 0;
    if (!r->attacks.count) {
        for (int rank = 0; rank < REFEREE_CARDS / 4; rank++)
            count += list_sets(r, seat, LAY, rank, defender(r), moves + count);
        return count;
    }
    if (seat == defender(r))
        return list_defences(r, seat, moves);
    for (int i = 0; i < r->hands[seat].count; i++) {
        int card = r->hands[seat].cards[i];
        if (count_rank(&r->attacks, card / 4) || count_rank(&r->covers, card / 4))
            moves[count++] = move_of(r, LAY, (pile){1, {card}}, 0);
    }
    if (!defender_must_answer(r))
        moves[count++] = move_of(r, DONE, (pile){0}, 0);
    return count;
}

static void draw(referee *r, int seat) {
    while (r->hands[seat].count < FULL_HAND && r->deck.count) {
        pile_add(&r->hands[seat], r->deck.cards[0]);
        pile_remove(&r->deck, r->deck.cards[0]);
    }
}

static int side_of(const referee *r, int seat) {
    return r->rules.teams ? seat % 2 : seat;
}

// Counts the sides that have a player left in, and says of each whether it has.
static int sides_in(const referee *r, bool *in) {
    int count = 0;
    for (int seat = 0; seat < r->rules.seats; seat++) {
        count += !r->went_out[seat] && !in[side_of(r, seat)];
        in[side_of(r, seat)] |= !r->went_out[seat];
    }
    return count;
}

// Those who lose or draw stay in.
static void see_who_is_out(referee *r, int last_defender) {
    int held = 0;
    for (int seat = 0; seat < r->rules.seats; seat++)
        held += r->hands[seat].count;
    for (int seat = 0; seat < r->rules.seats; seat++) {
        bool stays = held ? r->hands[seat].count : !r->rules.no_draws || seat == last_defender;
        if (!stays && !r->went_out[seat])
            r->went_out[seat] = r->bouts;
    }
    bool in[REFEREE_SEATS] = {0};
    int sides = sides_in(r, in);
    r->over = !held || sides < 2 || r->idle_bouts == MOST_IDLE;
    for (int seat = 0; seat < r->rules.seats; seat++)
        r->scores[seat] = !in[side_of(r, seat)] ? 1 : sides > 1 ? 0.5F : 0;
}

static void end_bout(referee *r) {
    int first = leader(r), last = defender(r), deck = r->deck.count;
    int next_lead = r->rules.teams ? seat_after_lead(r, 1 + r->taking) : last + r->taking;
    for (int i = 0; r->taking && i < r->attacks.count; i++) {
        pile_add(&r->hands[last], r->attacks.cards[i]);
        if (r->covers.cards[i] != NO_CARD)
            pile_add(&r->hands[last], r->covers.cards[i]);
    }
    for (int i = 0; i < r->rules.seats; i++)
        if ((first + i) % r->rules.seats != last)
            draw(r, (first + i) % r->rules.seats);
    draw(r, last);
    bool may_cycle = r->rules.transfer || r->rules.seats > 2;
    r->idle_bouts = may_cycle && r->taking && deck == r->deck.count ? r->idle_bouts + 1 : 0;
    r->discarded |= !r->taking;
    r->bouts++;
    see_who_is_out(r, last);
    if (r->over && r->taking && r->scores[last] == 0)
        r->epaulettes = count_rank(&r->attacks, SIX);
    r->lead_seat = r->rules.teams ? next_lead : player_at(r, next_lead);
    r->attacks.count = r->covers.count = 0;
    r->taking = r->shown = false;
    memset(r->done, 0, sizeof r->done);
}

void referee_play(referee *r, int seat, const referee_move *move) {
    for (int i = 0; move->kind != SHOW && i < move->cards.count; i++) {
        pile_remove(&r->hands[seat], move->cards.cards[i]);
        if (move->kind == COVER) {
            r->covers.cards[move->target] = move->cards.cards[i];
        } else {
            pile_add(&r->attacks, move->cards.cards[i]);
            pile_add(&r->covers, NO_CARD);
        }
    }
    if (move->kind == TRANSFER || move->kind == SHOW)
        r->lead_seat = seat_after_lead(r, 1);
    if (move->kind == COVER || move->kind == TAKE)
        memset(r->done, 0, sizeof r->done);
    r->shown |= move->kind == SHOW;
    r->taking |= move->kind == TAKE;
    r->done[seat] |= move->kind == DONE;
    if (!defender_must_answer(r) && first_thrower(r) < 0)
        end_bout(r);
}
