// A game in progress: who sits where, taking moves back, and the score over several games.
// It prints nothing, and what it hands out about the game is made from one seat's view.
#pragma once

#include "bots/bot.h"

// Read the fields freely; change them only through the functions below.
typedef struct {
    kb_record record;           // the whole truth: never show it to a player
    kb_record start;            // the position that a rematch returns to, if one was given
    kb_bot *bots[KB_MAX_SEATS]; // NULL where a person sits; the caller owns them
    uint64_t seed;
    int deals; // begun so far, those thrown in included
    // Over the games before this one. A total is of points where there are stakes, else of scores.
    int games;
    double totals[KB_MAX_SEATS];
} kb_table;

// Each game is a new deal; the first is the one that `seed` gives in a record.
bool kb_table_open(kb_table *table, const kb_setup *setup, uint64_t seed, kb_error *error);
// Each game goes on from `record`, which must hold no `?`.
bool kb_table_open_from(kb_table *table, const kb_record *record, uint64_t seed, kb_error *error);
// Harmless after a failed open.
void kb_table_free(kb_table *table);

// Gives a seat to a bot or, with NULL, to a person.
void kb_table_seat(kb_table *table, int seat, kb_bot *bot);

// Makes the move that the person whose turn it is has typed, or says in `style` why not.
bool kb_table_play(kb_table *table, const char *typed, const kb_style *style, kb_error *error);
// Makes the move of the bot whose turn it is. If `stop` gets set meanwhile, makes none.
bool kb_table_play_bot(kb_table *table, const atomic_bool *stop, kb_error *error);
// If the seat to move can do nothing but `pass` or its like, does that and sets *passed.
bool kb_table_pass_if_forced(kb_table *table, bool *passed, kb_error *error);

// Takes back the seat's last move that was not such a pass, and all since. False if there is none.
bool kb_table_undo(kb_table *table, int seat);

// The totals with this game, if it is over, added in. Returns how many games they cover.
int kb_table_totals(const kb_table *table, double *totals);
// Counts this game if it is over, and begins the next.
bool kb_table_next(kb_table *table, kb_error *error);

// What `seat` sees of the table. `names` has one for each seat.
bool kb_table_draw(const kb_table *table, int seat, const char *const *names, const kb_style *style,
                   kb_text *out, kb_error *error);
// What `seat` saw of the moves after the first `from`. Secret moves are told once the game is over.
bool kb_table_narrate(const kb_table *table, int seat, int from, const char *const *names,
                      const kb_style *style, kb_text *out, kb_error *error);

// Whether a finished game was abandoned without play, so that nobody has scored.
static inline bool kb_thrown_in(const kb_result *result, int seats) {
    for (int seat = 0; seat < seats; seat++)
        if (result->score[seat] != 0)
            return false;
    return true;
}
