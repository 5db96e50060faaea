// A game in progress: who sits where, taking moves back, and the score over several games.
// It prints nothing. table/show.h turns it into text for one seat.
#pragma once

#include "bots/bot.h"

// Read the fields freely; change them only through the functions below.
typedef struct {
    kb_record record;           // holds every hand: never show it to a player
    kb_bot *bots[KB_MAX_SEATS]; // NULL where a person sits; the caller owns them
    bool repeats;               // the next game is `puzzle` again, not a new deal
    kb_record puzzle;
    uint64_t seed;
    int restarts;
    // For each seat, a hash of the moves out of turn that it has chosen to wait with, or 0.
    uint64_t waiting[KB_MAX_SEATS];
    // Over the games before this one. A total is of points where there are stakes, else of scores.
    int games;
    double totals[KB_MAX_SEATS];
} kb_table;

// `setup` comes from kb_setup_from_spec. The first deal is the one that `seed` gives in a record.
bool kb_table_open(kb_table *table, const kb_setup *setup, uint64_t seed, kb_error *error);
// Goes on from a record, whose `?` cards are dealt at random. If it began with the whole pack in
// play, later games are new deals; otherwise it is a puzzle, and they start from it again.
bool kb_table_open_from(kb_table *table, const kb_record *record, uint64_t seed, kb_error *error);
// Also needed after a failure to open.
void kb_table_free(kb_table *table);

// Gives a seat to a bot or, with NULL, to a person.
void kb_table_seat(kb_table *table, int seat, kb_bot *bot);

// Makes a person's move, from kb_record_read_move or the rules, or says in `style` why not.
bool kb_table_play(kb_table *table, kb_move move, const kb_style *style, kb_error *error);

// The same as kb_record_play_typed takes it.
bool kb_table_play_typed(kb_table *table, int seat, const char *typed, const kb_style *style,
                         kb_error *error);

// The seat to ask next, where seats are asked one at a time. Before the turn come those who could
// play a card out of turn and have not chosen to wait with the same cards, people first.
int kb_table_next(const kb_table *table);
// Notes that such a seat waits.
void kb_table_wait(kb_table *table, int seat);

// Whether the next seat needs no person: it is a bot's, or has a lone `done`.
bool kb_table_can_advance(const kb_table *table);
// Makes its move, unless it waits. If `stop` (which may be NULL) is set meanwhile, makes none.
bool kb_table_advance(kb_table *table, const atomic_bool *stop, kb_error *error);

// Takes back the seat's last move, not counting a lone `done`, and all since. False if it has none.
bool kb_table_undo(kb_table *table, int seat);

// False while the game goes on, and if the deal was thrown in.
bool kb_table_result(const kb_table *table, kb_result *result);
// Each seat's total, with this game if it has a result. Returns how many games that covers.
int kb_table_totals(const kb_table *table, double *totals);
// Counts this game if it has a result, and begins the next.
bool kb_table_restart(kb_table *table, kb_error *error);
