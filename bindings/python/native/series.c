#include "series.h"

#include "interface/hidden.h"

#define BOT_STREAMS ((uint64_t)1 << 32) // after those of the cards
#define MOST_GAMES_WITHOUT_LEARNER 100  // in a row

static uint64_t seed_of(const kb_series *series, const kb_dealer *dealer, uint64_t streams) {
    return kb_seed_child(kb_seed_child(dealer->seed, streams + (uint64_t)series->index),
                         series->deals - 1);
}

static bool start_of(const kb_series *series, const kb_dealer *dealer, kb_setup *setup,
                     kb_error *error) {
    kb_rng rng = kb_rng_from(series->seed);
    *setup = dealer->start_count ? dealer->starts[series->seed].setup : dealer->setup;
    return dealer->start_count || setup->game->cards->deal(setup, &rng, error);
}

static int turn_of(const kb_series *series, const kb_dealer *dealer) {
    return dealer->setup.game->rules->turn(&series->episode.state);
}

static bool make_move(kb_series *series, const kb_dealer *dealer, kb_move move, kb_error *error) {
    kb_move *noted = kb_array_add(&series->moves, sizeof move);
    if (!noted)
        return kb_no_memory(error);
    *noted = move;
    kb_episode_apply(&series->episode, dealer->setup.game, move);
    return true;
}

// Makes the moves of a record of this game that is further on.
static bool follow(kb_series *series, const kb_dealer *dealer, const kb_record *record,
                   kb_error *error) {
    for (int i = (int)series->episode.count; i < record->count; i++)
        if (!make_move(series, dealer, record->moves[i], error))
            return false;
    return true;
}

// The reverse, for a record that is behind or holds nothing.
static bool catch_up(kb_record *record, const kb_series *series, const kb_dealer *dealer,
                     kb_error *error) {
    kb_setup setup;
    bool ok = record->setup.game ||
              (start_of(series, dealer, &setup, error) && kb_record_begin(record, &setup, error));
    const kb_move *moves = (const kb_move *)series->moves.bytes;
    while (ok && record->count < (int)series->episode.count)
        ok = kb_record_play(record, moves[record->count], &(kb_style){0}, error);
    return ok;
}

static bool update_record(kb_series *series, const kb_dealer *dealer, kb_error *error) {
    if (!series->record && !(series->record = calloc(1, sizeof *series->record)))
        return kb_no_memory(error);
    return catch_up(series->record, series, dealer, error);
}

bool kb_series_deal(kb_series *series, const kb_dealer *dealer, kb_error *error) {
    uint64_t number = series->deals++ * (uint64_t)dealer->size + (uint64_t)series->index;
    series->seed =
        dealer->start_count ? number % (uint64_t)dealer->start_count : seed_of(series, dealer, 0);
    series->moves.size = 0;
    series->acted = false;
    if (series->record)
        kb_record_free(series->record);
    kb_setup setup;
    if (!start_of(series, dealer, &setup, error))
        return false;
    kb_episode_begin(&series->episode, &setup);
    return !dealer->start_count || follow(series, dealer, &dealer->starts[series->seed], error);
}

// A game in which no learner has moved leaves no result.
static bool deal_if_over(kb_series *series, const kb_dealer *dealer, kb_error *error) {
    if (turn_of(series, dealer) != KB_NOBODY)
        return true;
    if (series->acted) {
        series->done = true;
        dealer->setup.game->rules->result(&series->episode.state, &series->result);
    }
    return kb_series_deal(series, dealer, error);
}

bool kb_series_move(kb_series *series, const kb_dealer *dealer, kb_move move, kb_error *error) {
    series->acted = true;
    return make_move(series, dealer, move, error) && deal_if_over(series, dealer, error);
}

bool kb_series_play(kb_series *series, const kb_dealer *dealer, const kb_seating *seating,
                    const atomic_bool *stop, kb_error *error) {
    for (int games = 0; seating->bots[turn_of(series, dealer)] && !*stop; games++) {
        if (games > MOST_GAMES_WITHOUT_LEARNER)
            return kb_refuse(error, "%d games in a row ended before a learner had a turn",
                             MOST_GAMES_WITHOUT_LEARNER);
        uint64_t seed = seed_of(series, dealer, BOT_STREAMS);
        if (!update_record(series, dealer, error) ||
            !kb_seating_play(seating, series->record, seed, stop, error) ||
            !follow(series, dealer, series->record, error) || !deal_if_over(series, dealer, error))
            return false;
    }
    return true;
}

bool kb_series_teach(kb_series *series, const kb_dealer *dealer, const kb_seating *seating,
                     const atomic_bool *stop, kb_lesson *lesson, kb_error *error) {
    uint64_t seed = seed_of(series, dealer, BOT_STREAMS);
    return update_record(series, dealer, error) &&
           kb_seating_teach(seating, series->record, seed, stop, lesson, error);
}

bool kb_series_write(const kb_series *series, const kb_dealer *dealer, kb_text *out,
                     kb_error *error) {
    kb_record record = {0};
    bool ok = catch_up(&record, series, dealer, error);
    if (ok)
        kb_record_write(&record, out);
    kb_record_free(&record);
    return ok;
}

// The cards are dealt anew, and the saved moves are checked against them.
bool kb_series_restore(kb_series *series, const kb_dealer *dealer, uint64_t deals, const char *text,
                       kb_error *error) {
    kb_record saved = {0}, record = {0};
    series->deals = deals - 1;
    bool ok = kb_read_start(&saved, text, &dealer->setup, error) &&
              kb_series_deal(series, dealer, error) && catch_up(&record, series, dealer, error);
    while (ok && record.count < saved.count)
        ok = kb_record_play(&record, saved.moves[record.count], &(kb_style){0}, error);
    ok = ok && kb_record_check_turn(&record, error) && follow(series, dealer, &record, error);
    kb_record_free(&saved);
    kb_record_free(&record);
    return ok;
}

void kb_series_free(kb_series *series) {
    if (series->record)
        kb_record_free(series->record);
    free(series->record);
    kb_array_free(&series->moves);
}
