#include "seating.h"

#include "host/files.h"

bool kb_seating_open(kb_seating *seating, const char *const *specs, const kb_setup *setup,
                     int threads, kb_error *error) {
    const kb_host host = {.read_file = kb_read_file, .threads = threads};
    for (int place = 0; place < KB_PLACES; place++) {
        if (!specs[place])
            continue;
        int first = 0;
        while (!specs[first] || strcmp(specs[first], specs[place]) != 0)
            first++;
        seating->bots[place] =
            first < place ? seating->bots[first] : kb_bot_open(specs[place], setup, &host, error);
        if (!seating->bots[place])
            return false;
    }
    return true;
}

void kb_seating_close(kb_seating *seating) {
    for (int place = 0; place < KB_PLACES; place++) {
        kb_bot *bot = seating->bots[place];
        for (int other = place; other < KB_PLACES; other++)
            if (seating->bots[other] == bot)
                seating->bots[other] = NULL;
        kb_bot_close(bot);
    }
}

// A child seed cannot be run backwards, so it tells a bot nothing of the deal.
static uint64_t seed_for(const kb_record *record, uint64_t seed) {
    return kb_seed_child(seed, (uint64_t)record->count);
}

bool kb_seating_play(const kb_seating *seating, kb_record *record, uint64_t seed,
                     const atomic_bool *stop, kb_error *error) {
    for (int seat; (seat = kb_record_turn(record)) != KB_NOBODY && seating->bots[seat];) {
        kb_move moves[KB_MAX_MOVES];
        if (record->setup.game->rules->moves(&record->state, moves) > 1 &&
            !kb_bot_choose(seating->bots[seat], record, seed_for(record, seed), stop, moves, error))
            return false;
        if (*stop)
            break;
        if (!kb_record_play(record, moves[0], &(kb_style){0}, error))
            return false;
    }
    return true;
}

static void note_advice(kb_lesson *lesson, const kb_record *seen, const kb_advice *advice) {
    for (int at = 0; at < lesson->count; at++)
        lesson->values[at] = NAN;
    for (int i = 0; i < advice->count; i++) {
        const kb_ranked *ranked = &advice->moves[i];
        int action =
            kb_action_of_move(lesson->actions, seen->setup.game, &seen->state, ranked->move);
        if (i == 0)
            lesson->best = action;
        for (int at = 0; at < lesson->count; at++)
            if (lesson->legal[at] == action)
                lesson->values[at] = ranked->win;
    }
}

static bool teach(kb_bot *teacher, const kb_view *view, kb_ask ask, kb_lesson *lesson,
                  kb_error *error) {
    const kb_record *seen = &view->seen;
    kb_move moves[KB_MAX_MOVES];
    int listed = seen->setup.game->rules->moves(&seen->state, moves);
    for (int i = 0; i < listed; i++)
        if (kb_action_of_move(lesson->actions, seen->setup.game, &seen->state, moves[i]) >= 0)
            moves[ask.count++] = moves[i];
    ask.moves = ask.count < listed ? moves : NULL;
    kb_advice advice;
    if (!kb_bot_advise(teacher, view, &ask, &advice, error))
        return false;
    note_advice(lesson, seen, &advice);
    return true;
}

bool kb_seating_teach(const kb_seating *seating, const kb_record *record, uint64_t seed,
                      const atomic_bool *stop, kb_lesson *lesson, kb_error *error) {
    kb_view view;
    kb_ask ask = {.seed = seed_for(record, seed), .stop = stop};
    bool ok = kb_view_of(&view, record, kb_record_turn(record), error) &&
              teach(seating->bots[KB_TEACHER], &view, ask, lesson, error);
    kb_view_free(&view);
    return ok;
}
