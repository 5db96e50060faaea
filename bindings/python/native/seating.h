// The bots at a learner's table: those in the other seats, and its teacher. Each is given only the
// view of the seat to move, and a seed that depends on nothing but `seed` and the ply.
#pragma once

#include "bots/bot.h"
#include "encoder.h"

enum { KB_TEACHER = KB_MAX_SEATS, KB_PLACES };

// For PyArg_ParseTuple: a spec or None for each seat, and then for the teacher.
#define KB_PLACES_FORMAT "(zzzzzzz)"
#define KB_PLACES_OF(specs)                                                                        \
    &(specs)[0], &(specs)[1], &(specs)[2], &(specs)[3], &(specs)[4], &(specs)[5], &(specs)[6]
_Static_assert(sizeof KB_PLACES_FORMAT == KB_PLACES + sizeof "()", "one for each place");

// It serves one thread at a time. Start it as {0}, and close it in any case.
typedef struct {
    kb_bot *bots[KB_PLACES]; // NULL for a learner; places with the same spec share a bot
} kb_seating;

// `threads` is as in kb_host.
bool kb_seating_open(kb_seating *seating, const char *const *specs, const kb_setup *setup,
                     int threads, kb_error *error);
void kb_seating_close(kb_seating *seating);

// Lets the bots move until a learner must, the game is over or `stop` is set. A move whose search
// was stopped is not made.
bool kb_seating_play(const kb_seating *seating, kb_record *record, uint64_t seed,
                     const atomic_bool *stop, kb_error *error);

// What a teacher is asked, and what it answers.
typedef struct {
    const kb_actions *actions;
    const int32_t *legal; // the mover's actions
    int count;
    float *values; // for each of those, the mover's expected score, or NAN
    int32_t best;
} kb_lesson;

// The teacher chooses among the moves that have actions.
bool kb_seating_teach(const kb_seating *seating, const kb_record *record, uint64_t seed,
                      const atomic_bool *stop, kb_lesson *lesson, kb_error *error);
