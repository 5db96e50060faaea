// Starting a record, making its moves and taking them back.
#include "record/record.h"

#include <stdlib.h>

// Placeholders come from a fixed seed, so that they depend on nothing but what the record names.
#define PLACEHOLDER_SEED 0

int kb_replay_move(const kb_rules *rules, kb_state *state, kb_move move, kb_rng *rng) {
    return move == KB_UNSEEN_MOVE ? rules->playout(state, rng, 1) : rules->apply(state, move);
}

void kb_replay(const kb_record *record, const kb_setup *start, kb_rng *rng, kb_state *state) {
    const kb_rules *rules = start->game->rules;
    *state = (kb_state){0};
    rules->begin(start, state);
    for (int i = 0; i < record->count; i++)
        kb_replay_move(rules, state, record->moves[i], rng);
}

kb_setup kb_record_start(const kb_record *record) {
    kb_setup start = record->setup;
    start.deal = record->filled.deal;
    return start;
}

static bool refill(kb_record *record) {
    kb_rng rng = kb_rng_from(PLACEHOLDER_SEED);
    if (!kb_trace_fill(&record->trace, &record->setup, &rng, &record->filled))
        return false;
    kb_setup start = kb_record_start(record);
    kb_replay(record, &start, &rng, &record->state);
    return true;
}

void kb_record_refresh(kb_record *record) {
    refill(record); // cannot fail: the moves were made in some world that still fits
}

bool kb_record_begin(kb_record *record, const kb_setup *setup, kb_error *error) {
    *record = (kb_record){.setup = *setup};
    kb_deal *deal = &record->setup.deal;
    if (setup->options.open && kb_deal_unseen(deal))
        return kb_refuse(error, "nothing is hidden in this game, so no card can be ? (open=on)");
    deal->missed = 0;
    kb_trace_begin(&record->trace, deal);
    kb_trace_sort(&record->trace, deal);
    return refill(record) || kb_refuse(error, "no card is left that the face-up card could be");
}

bool kb_record_deal(kb_record *record, const kb_setup *setup, uint64_t seed, kb_error *error) {
    kb_setup dealt = *setup;
    kb_rng rng = kb_rng_from(seed);
    *record = (kb_record){0};
    if (setup->game->cards && !setup->game->cards->deal(&dealt, &rng, error))
        return false;
    return kb_record_begin(record, &dealt, error);
}

bool kb_record_succeed(kb_record *record, const kb_record *last, kb_error *error) {
    kb_setup setup = record->setup;
    kb_record_free(record);
    if (setup.game != last->setup.game || setup.options.seats != last->setup.options.seats)
        return kb_refuse(error, "the game before was another game, or had other seats");
    if (setup.game->cards && setup.game->cards->succeed)
        setup.game->cards->succeed(&setup, &last->setup, &last->state);
    return kb_record_begin(record, &setup, error);
}

bool kb_record_copy(kb_record *copy, const kb_record *record, int count, kb_error *error) {
    *copy = *record;
    copy->capacity = record->count + 1;
    copy->moves = malloc((size_t)copy->capacity * sizeof(kb_move));
    if (!copy->moves) {
        kb_record_free(copy);
        return kb_no_memory(error);
    }
    for (int i = 0; i < record->count; i++)
        copy->moves[i] = record->moves[i];
    kb_record_rewind(copy, count);
    return true;
}

void kb_record_free(kb_record *record) {
    free(record->moves);
    *record = (kb_record){0};
}

// Makes a move that is known to be legal.
static void advance(kb_record *record, kb_move move) {
    const kb_game *game = record->setup.game;
    kb_rng rng = kb_rng_from(PLACEHOLDER_SEED);
    if (game->cards)
        kb_trace_reveal(&record->trace, game->cards, &record->state, kb_record_mover(record, move),
                        move, record->count);
    kb_replay_move(game->rules, &record->state, move, &rng);
    record->moves[record->count++] = move;
    if (game->cards)
        kb_trace_draws(&record->trace, game->cards, &record->state, &record->filled.deal,
                       record->count);
}

// A kitty that has been taken while it is still `?` must not pass for known cards.
static uint64_t missed_kitty(const kb_record *record) {
    const kb_deal *deal = &record->setup.deal;
    return kb_deal_slots(deal, KB_IN_KITTY) & kb_deal_unseen(deal) & ~record->trace.stock;
}

void kb_record_rewind(kb_record *record, int count) {
    if (count >= record->count)
        return;
    kb_setup start = kb_record_start(record);
    record->count = 0;
    kb_replay(record, &start, NULL, &record->state);
    kb_trace_begin(&record->trace, &start.deal);
    while (record->count < count)
        advance(record, record->moves[record->count]);
    record->setup.deal.missed = missed_kitty(record);
    kb_record_refresh(record);
}

static bool holds_unseen(const kb_record *record, int seat) {
    const kb_filled *filled = &record->filled;
    return filled->loose &&
           filled->loose & kb_trace_held(&record->trace, &filled->deal, seat, record->count);
}

// Finds a world in which the mover holds the cards that he plays out of his `?`s.
static bool supply_cards(kb_record *record, kb_move move, const kb_style *style, kb_error *error) {
    const kb_game *game = record->setup.game;
    int seat = kb_record_mover(record, move);
    kb_trace before = record->trace;
    kb_state state = record->state;
    bool ok = kb_trace_reveal(&record->trace, game->cards, &state, seat, move, record->count) &&
              (record->trace.reveal_count == before.reveal_count || refill(record));
    record->trace = before;
    if (ok)
        return true;
    kb_text text = {0};
    game->notation->write_move(&state, move, style, &text);
    kb_refuse(error, "seat %d cannot hold %s: the cards are elsewhere, or the hand is too short",
              seat + 1, kb_text_string(&text));
    kb_text_free(&text);
    return false;
}

static bool check_unseen_move(const kb_record *record, kb_error *error) {
    const kb_hidden *hidden = record->setup.game->hidden;
    if (record->setup.options.open || !hidden || !hidden->secret || !hidden->secret(&record->state))
        return kb_refuse(error, "everyone sees this move, so it cannot be ?");
    return true;
}

static bool make_room(kb_record *record, kb_error *error) {
    if (record->count >= KB_MAX_RECORD_MOVES)
        return kb_refuse(error, "a record holds at most %d moves", KB_MAX_RECORD_MOVES);
    if (record->count < record->capacity)
        return true;
    int capacity = 2 * record->count + 64;
    kb_move *moves = realloc(record->moves, (size_t)capacity * sizeof *moves);
    if (!moves)
        return kb_no_memory(error);
    record->moves = moves;
    record->capacity = capacity;
    return true;
}

static bool check_move(kb_record *record, kb_move move, const kb_style *style, kb_error *error) {
    const kb_notation *notation = record->setup.game->notation;
    if (move == KB_UNSEEN_MOVE)
        return check_unseen_move(record, error);
    if (!holds_unseen(record, kb_record_mover(record, move)))
        return notation->check_move(&record->state, move, style, error);
    const kb_cards *cards = record->setup.game->cards;
    if (cards->shows_hand && cards->shows_hand(move)) // placeholders must not pass for known cards
        return notation->check_move(&record->state, move, style, error) &&
               kb_record_check_hand(record, kb_record_turn(record), error);
    kb_record trial = *record;
    if (!supply_cards(&trial, move, style, error) ||
        !notation->check_move(&trial.state, move, style, error))
        return false;
    *record = trial;
    return true;
}

bool kb_record_check_turn(const kb_record *record, kb_error *error) {
    return kb_record_turn(record) != KB_NOBODY || kb_refuse(error, "the game is over");
}

bool kb_record_check_actor(const kb_record *record, int seat, kb_error *error) {
    const kb_notation *notation = record->setup.game->notation;
    int turn = kb_record_turn(record);
    if (seat < 0 || seat >= record->setup.options.seats)
        return kb_refuse(error, "there is no seat %d in this game", seat + 1);
    if (seat == turn || !kb_record_check_turn(record, error))
        return seat == turn;
    return notation->check_actor
               ? notation->check_actor(&record->state, seat, error)
               : kb_refuse(error, "it is the turn of seat %d, not %d", turn + 1, seat + 1);
}

bool kb_record_step(kb_record *record, kb_move step, kb_error *error) {
    if (!make_room(record, error))
        return false;
    advance(record, step);
    return true;
}

bool kb_record_play(kb_record *record, kb_move move, const kb_style *style, kb_error *error) {
    if (!kb_record_check_turn(record, error) || !make_room(record, error) ||
        !check_move(record, move, style, error))
        return false;
    uint64_t stock = record->trace.stock;
    advance(record, move);
    if (stock != record->trace.stock && missed_kitty(record)) {
        record->setup.deal.missed = missed_kitty(record);
        kb_record_refresh(record);
    }
    return true;
}

bool kb_record_check_hand(const kb_record *record, int seat, kb_error *error) {
    if (!holds_unseen(record, seat))
        return kb_check_facts(record->setup.game, &record->state, error);
    const kb_deal *deal = &record->filled.deal;
    uint64_t unseen =
        record->filled.loose & kb_trace_held(&record->trace, deal, seat, record->count);
    if (unseen & kb_deal_slots(deal, seat))
        return kb_refuse(error, "the hand of seat %d holds a ?: name its cards in \"hand%d\"",
                         seat + 1, seat + 1);
    if (unseen & kb_deal_slots(deal, KB_IN_KITTY))
        return kb_refuse(error, "the hand of seat %d holds a ?: add \"kitty CARDS\" to the moves",
                         seat + 1);
    return kb_refuse(
        error,
        "the hand of seat %d holds a ?: add \"draw%d CARDS\" to the moves, where it drew them",
        seat + 1, seat + 1);
}

bool kb_record_has_unseen_move(const kb_record *record) {
    for (int i = 0; i < record->count; i++)
        if (record->moves[i] == KB_UNSEEN_MOVE)
            return true;
    return false;
}

bool kb_record_result(const kb_record *record, kb_result *result, kb_error *error) {
    if (kb_record_has_unseen_move(record))
        return kb_refuse(error, "the result depends on a move that is ?");
    *result = (kb_result){0};
    record->setup.game->rules->result(&record->state, result);
    return true;
}
