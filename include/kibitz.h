// Kibitz plays, solves and explains Durak and Dou Dizhu. This is its interface for C and C++.
// Later versions add to it, and change nothing that is here.
//
// - All text is UTF-8. Specs, records and moves are written as for the `kibitz` program.
// - Seats count from 1.
// - Text that a function hands out belongs to the engine. It lasts until the same function is next
//   called on that engine, or until kb_close.
// - A call that fails leaves the game as it was, and hands out NULL; but see kb_json_request.
// - An engine serves one thread at a time, but for kb_stop. Separate engines share nothing.
// - No pointer may be NULL unless that is said.
#ifndef KIBITZ_H
#define KIBITZ_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// The shared library exports these functions and no others.
#pragma GCC visibility push(default)

// Holds one game at a time, and keeps the last bot ready.
typedef struct kb_engine kb_engine;

// Later versions may add codes. Any but KB_SUCCESS is a failure, and kb_message says why.
typedef enum {
    KB_SUCCESS = 0,
    KB_ERROR_INPUT = 1, // a wrong spec, record, move, seat or request, or a call at a wrong time
    KB_ERROR_SYSTEM = 2 // memory ran out, or a file could not be read
} kb_code;

// Such as "0.1.0".
const char *kb_version(void);

// An engine with no game yet, or NULL if the system cannot give it memory or a random seed.
kb_engine *kb_open(void);
// `engine` may be NULL.
void kb_close(kb_engine *engine);

// Why the latest call that returned a kb_code failed, as one line for people; "" if it did not.
// It lasts until the next such call.
const char *kb_message(const kb_engine *engine);
// "en" (at first), "ru" or "zh": for messages, and for requests that have no `lang`.
kb_code kb_set_language(kb_engine *engine, const char *language);

// Starts a game such as "durak:players=3". A seed deals the same cards on every platform.
kb_code kb_new_game(kb_engine *engine, const char *spec, uint64_t seed);
// Goes on from the text of a record, which may be one seat's view.
kb_code kb_load_game(kb_engine *engine, const char *record);
// The whole record, with every hand: to store, not to show to a player.
kb_code kb_save_game(kb_engine *engine, const char **record);
// The record with `?` for all that the seat has not seen.
kb_code kb_seat_view(kb_engine *engine, int seat, const char **record);

// How many play; 0 if there is no game.
int kb_seats(const kb_engine *engine);
// The seat to move; 0 if the game is over or there is none. Seats need not alternate.
int kb_turn(const kb_engine *engine);
// The legal moves, with NULL after the last. A finished game has none.
kb_code kb_legal_moves(kb_engine *engine, const char *const **moves);
// Makes a move for the seat whose turn it is.
kb_code kb_play(kb_engine *engine, const char *move);
// A seat's result in a finished game: its score from 0 to 1, and the points that it wins or loses.
// `score` and `points` may each be NULL.
kb_code kb_score(kb_engine *engine, int seat, double *score, double *points);

// The move that a bot, such as "expert:ms=100", chooses from the view of the seat to move. It does
// not make the move. One seed will do for a whole game, and may be the deal's.
kb_code kb_bot_move(kb_engine *engine, const char *bot, uint64_t seed, const char **move);

// Under durak:order=free, seats other than that of kb_turn may act too. These four serve any game.

// The seats that may act now, judged on what everyone sees: bit 0 is set for seat 1, and so on.
unsigned kb_actors(const kb_engine *engine);
// A seat's legal moves, with NULL after the last. It has none if it may not act.
kb_code kb_legal_moves_for(kb_engine *engine, int seat, const char *const **moves);
// Makes a move for a seat, such as "6C"; "6C 6D" may be two throw-ins.
kb_code kb_play_for(kb_engine *engine, int seat, const char *move);
// What a bot would do now in that seat, from its view: a move or, out of turn, maybe "wait", which
// is not to be played.
kb_code kb_bot_move_for(kb_engine *engine, int seat, const char *bot, uint64_t seed,
                        const char **move);

// Answers any request of the JSON protocol. A request carries its own record: the engine's game is
// neither read nor changed. A refused request has a reply too, with `error` in it.
kb_code kb_json_request(kb_engine *engine, const char *request, const char **reply);

// Makes searches end at once and succeed with what they have found: the one under way, and all
// until kb_resume. Any thread, or a signal handler, may call it while the engine is open.
void kb_stop(kb_engine *engine);
void kb_resume(kb_engine *engine);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
