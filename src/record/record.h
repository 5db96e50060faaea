// A game as it is stored and passed around: a start and the moves since. It may hold `?`s.
// docs/developers/record.md describes its text.
#pragma once

#include "interface/free_order.h"
#include "interface/notation.h"
#include "record/trace.h"

#define KB_RECORD_VERSION 1
#define KB_MAX_RECORD_BYTES (1 << 20)
#define KB_MAX_RECORD_MOVES 20000

// Read the fields freely; change them only through the functions below.
typedef struct {
    kb_setup setup;
    kb_move *moves; // KB_UNSEEN_MOVE for a `?`
    int count, capacity;
    kb_trace trace;
    // A deal and a state that fit the record. Each `?` is filled with a placeholder: a random card
    // that could be there.
    kb_filled filled;
    kb_state state;
} kb_record;

// After a failure of any of these five the record holds nothing, and freeing it is harmless.
// The text may also be another program's log.
bool kb_record_read(kb_record *record, const char *text, kb_error *error);
// `setup` comes from kb_setup_from_spec; the cards are dealt from `seed`.
bool kb_record_deal(kb_record *record, const kb_setup *setup, uint64_t seed, kb_error *error);
// `setup` has its cards already.
bool kb_record_begin(kb_record *record, const kb_setup *setup, kb_error *error);
// Makes a new deal follow the game `last` at the same table, where that bears on who begins.
bool kb_record_succeed(kb_record *record, const kb_record *last, kb_error *error);
// A copy as it stood after `count` moves.
bool kb_record_copy(kb_record *copy, const kb_record *record, int count, kb_error *error);
void kb_record_free(kb_record *record);

// Whether no cards can be dealt under these rules, so that the next game has the last one's hands.
static inline bool kb_needs_hands(const kb_setup *setup) {
    const kb_cards *cards = setup->game->cards;
    return cards && cards->needs_hands && cards->needs_hands(&setup->options);
}

// The text of a saved file: the version, the cards spelled out, and the moves.
void kb_record_write(const kb_record *record, kb_text *out);
// Just its `game` line.
void kb_write_game_line(const kb_setup *setup, kb_text *out);

// Each of these leaves the record as it was when it fails.

// Makes a move from rules->moves or notation->read_move, or says in `style` why it is illegal.
bool kb_record_play(kb_record *record, kb_move move, const kb_style *style, kb_error *error);
// Makes a move as it was typed, or the several that `6C 6D` may be. It is by `seat` or, with
// KB_NOBODY, by the seat that it names, as in `@3 6C`, or else by the seat whose turn it is.
bool kb_record_play_typed(kb_record *record, int seat, const char *typed, const kb_style *style,
                          kb_error *error);
// Appends one item of `moves` as it was typed: such a move, `?`, `draw1 8C` or `kitty 34K`.
bool kb_record_append_by(kb_record *record, int seat, const char *typed, const kb_style *style,
                         kb_error *error);
static inline bool kb_record_append(kb_record *record, const char *typed, const kb_style *style,
                                    kb_error *error) {
    return kb_record_append_by(record, KB_NOBODY, typed, style, error);
}
// Appends a step of kb_free_order. Only for record/view.c.
bool kb_record_step(kb_record *record, kb_move step, kb_error *error);
// Names cards that were `?`: those that `seat` drew last or, with KB_NOBODY, the kitty.
bool kb_record_name(kb_record *record, int seat, const uint8_t *faces, int count, kb_error *error);
// The same for these slots of the deal, in any order.
bool kb_record_name_slots(kb_record *record, uint64_t slots, const uint8_t *faces, int count,
                          kb_error *error);

// Takes back all but the first `count` moves.
void kb_record_rewind(kb_record *record, int count);

// Reads a seat's move as typed, and checks it, without making it. Its hand must hold no `?`. Text
// that names another seat is refused before any hand is looked at.
bool kb_record_read_move_by(const kb_record *record, int seat, const char *typed,
                            const kb_style *style, kb_move *move, kb_error *error);
// The same for the seat whose turn it is.
bool kb_record_read_move(const kb_record *record, const char *typed, const kb_style *style,
                         kb_move *move, kb_error *error);

// Refuses if the game is over.
bool kb_record_check_turn(const kb_record *record, kb_error *error);

// Refuses, saying why, unless the seat may act now.
bool kb_record_check_actor(const kb_record *record, int seat, kb_error *error);

// Refuses if the seat's hand holds a `?`, so that its moves cannot be listed.
bool kb_record_check_hand(const kb_record *record, int seat, kb_error *error);

// The result of a finished game. Refuses if it depends on a move that is `?`.
bool kb_record_result(const kb_record *record, kb_result *result, kb_error *error);

// Draws the placeholders again and replays. For code in record/ that has changed what is `?`.
void kb_record_refresh(kb_record *record);

// Makes one of a record's moves; a `?` becomes any legal move.
int kb_replay_move(const kb_rules *rules, kb_state *state, kb_move move, kb_rng *rng);

// The state that a record's moves lead to from `start`, whose deal has no `?`.
void kb_replay(const kb_record *record, const kb_setup *start, kb_rng *rng, kb_state *state);

// The record's start, with placeholders for its `?`s.
kb_setup kb_record_start(const kb_record *record);

// Whether any of the moves is a `?`.
bool kb_record_has_unseen_move(const kb_record *record);

// Whether this is the record of a view whose seat has been made the mover out of turn.
static inline bool kb_record_ends_in_step(const kb_record *record) {
    return record->count && kb_is_step(record->setup.game->rules, record->moves[record->count - 1]);
}

// The seat that would make `move` now.
static inline int kb_record_mover(const kb_record *record, kb_move move) {
    return kb_mover(record->setup.game->rules, &record->state, move);
}

static inline int kb_record_turn(const kb_record *record) {
    return record->setup.game->rules->turn(&record->state);
}
