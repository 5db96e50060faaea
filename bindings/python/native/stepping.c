#include "stepping.h"

#include "base/threads.h"

static bool read_starts(kb_dealer *dealer, const kb_batch_plan *plan, kb_error *error) {
    dealer->starts = calloc((size_t)plan->start_count + 1, sizeof *dealer->starts);
    if (!dealer->starts)
        return kb_no_memory(error);
    dealer->start_count = plan->start_count;
    for (int i = 0; i < plan->start_count; i++)
        if (!kb_read_start(&dealer->starts[i], plan->starts[i], &dealer->setup, error))
            return kb_at(error, "records[%d]", i);
    return true;
}

static bool open_bots(kb_batch *b, const kb_batch_plan *plan, kb_error *error) {
    for (int seat = 0; seat < KB_MAX_SEATS; seat++)
        b->has_opponents |= plan->specs[seat] != NULL;
    b->has_teacher = plan->specs[KB_TEACHER] != NULL;
    b->seatings = calloc((size_t)plan->threads, sizeof *b->seatings);
    if (!b->seatings)
        return kb_no_memory(error);
    b->threads = plan->threads;
    for (int i = 0; i < b->threads; i++)
        if (!kb_seating_open(&b->seatings[i], plan->specs, &b->dealer.setup, 1, error))
            return false;
    return true;
}

bool kb_batch_open(kb_batch *b, const kb_batch_plan *plan, kb_error *error) {
    kb_dealer *dealer = &b->dealer;
    size_t size = (size_t)dealer->size;
    if (!kb_encoded_setup(plan->game, &dealer->setup, error) ||
        !(b->actions = kb_actions_of(&dealer->setup, error)) || !read_starts(dealer, plan, error))
        return false;
    b->series = calloc(size, sizeof *b->series);
    if (!b->series || !kb_array_add(&b->offsets, (size + 1) * sizeof(int32_t)))
        return kb_no_memory(error);
    for (int i = 0; i < dealer->size; i++) {
        b->series[i].index = i;
        if (!kb_series_deal(&b->series[i], dealer, error))
            return false;
    }
    b->width = kb_observation_bits(&b->series[0].episode, &dealer->setup);
    return open_bots(b, plan, error);
}

void kb_batch_free(kb_batch *b) {
    for (int i = 0; i < b->dealer.start_count; i++)
        kb_record_free(&b->dealer.starts[i]);
    for (int i = 0; b->series && i < b->dealer.size; i++)
        kb_series_free(&b->series[i]);
    for (int i = 0; i < b->threads; i++)
        kb_seating_close(&b->seatings[i]);
    free(b->dealer.starts);
    free(b->series);
    free(b->seatings);
    free(b->actions);
    kb_array_free(&b->legal);
    kb_array_free(&b->offsets);
    kb_array_free(&b->advice);
    kb_array_free(&b->values);
}

static int32_t *numbers_in(const kb_array *array) {
    return (int32_t *)array->bytes;
}

static bool check_actions(const kb_batch *b, const int64_t *chosen, kb_error *error) {
    const int32_t *actions = numbers_in(&b->legal), *offsets = numbers_in(&b->offsets);
    if (!b->shown)
        return kb_refuse(error, "the last step did not finish: call observe() first");
    for (int i = 0; i < b->dealer.size; i++) {
        bool legal = false;
        for (int at = offsets[i]; at < offsets[i + 1]; at++)
            legal |= actions[at] == chosen[i];
        if (!legal)
            return kb_refuse(error, "action %lld is not legal in game %d", (long long)chosen[i], i);
    }
    return true;
}

static bool take_actions(kb_batch *b, const int64_t *chosen, kb_error *error) {
    for (int i = 0; i < b->dealer.size; i++) {
        kb_series *series = &b->series[i];
        kb_move move = kb_move_of_action(b->dealer.setup.game, &series->episode.state,
                                         b->actions->moves[chosen[i]]);
        if (!kb_series_move(series, &b->dealer, move, error))
            return false;
    }
    return true;
}

// Work for the bots in each game, which the threads take as they come free.
typedef struct sweep {
    kb_batch *batch;
    const atomic_bool *stop;
    bool (*work)(const struct sweep *s, int game, const kb_seating *seating, kb_error *error);
    atomic_int next;
    atomic_bool failed;
    kb_error *error;
} sweep;

static void take_share(void *context, int thread) {
    sweep *s = context;
    kb_error error = {0};
    for (int game; !s->failed && !*s->stop && (game = s->next++) < s->batch->dealer.size;) {
        if (!s->work(s, game, &s->batch->seatings[thread], &error) &&
            !atomic_exchange(&s->failed, true))
            *s->error = error;
    }
}

// The threads last for one sweep, so that a process may fork between steps.
static bool run_sweep(sweep *s) {
    kb_parallel(s->batch->threads, take_share, s);
    return !s->failed && (!*s->stop || kb_fail(s->error, "the step was stopped"));
}

static bool answer(const sweep *s, int game, const kb_seating *seating, kb_error *error) {
    return kb_series_play(&s->batch->series[game], &s->batch->dealer, seating, s->stop, error);
}

static bool teach(const sweep *s, int game, const kb_seating *seating, kb_error *error) {
    kb_batch *b = s->batch;
    const int32_t *offsets = numbers_in(&b->offsets);
    kb_lesson lesson = {.actions = b->actions,
                        .legal = numbers_in(&b->legal) + offsets[game],
                        .count = offsets[game + 1] - offsets[game],
                        .values = (float *)b->values.bytes + offsets[game]};
    bool ok = kb_series_teach(&b->series[game], &b->dealer, seating, s->stop, &lesson, error);
    numbers_in(&b->advice)[game] = lesson.best;
    return ok;
}

static bool ask_teacher(kb_batch *b, const atomic_bool *stop, kb_error *error) {
    b->advice.size = b->values.size = 0;
    if (!kb_array_add(&b->advice, (size_t)b->dealer.size * sizeof(int32_t)) ||
        !kb_array_add(&b->values, b->legal.size / sizeof(int32_t) * sizeof(float)))
        return kb_no_memory(error);
    return run_sweep(&(sweep){.batch = b, .stop = stop, .work = teach, .error = error});
}

static bool list_actions(kb_batch *b, kb_error *error) {
    b->legal.size = 0;
    numbers_in(&b->offsets)[0] = 0;
    for (int i = 0; i < b->dealer.size; i++) {
        const kb_state *state = &b->series[i].episode.state;
        if (!kb_add_actions(&b->legal, b->actions, b->dealer.setup.game, state))
            return kb_no_memory(error);
        numbers_in(&b->offsets)[i + 1] = (int32_t)(b->legal.size / sizeof(int32_t));
    }
    return true;
}

static void show(kb_batch *b, size_t i, const kb_step *step) {
    const kb_setup *setup = &b->dealer.setup;
    kb_series *series = &b->series[i];
    const kb_state *state = &series->episode.state;
    char *const *arrays = step->arrays;
    int turn = setup->game->rules->turn(state);
    kb_row row;
    kb_episode_observe(&series->episode, setup, turn, &row);
    kb_row_spread(&row, arrays[KB_OBSERVATIONS] + i * (size_t)b->width);
    if (step->with_hands)
        kb_write_hands(state, setup, arrays[KB_HANDS] + i * (size_t)kb_hands_bits(setup));
    arrays[KB_TURNS][i] = (char)(turn + 1);
    ((uint64_t *)arrays[KB_SEEDS])[i] = series->seed;
    arrays[KB_DONE][i] = series->done;
    for (size_t seat = 0, seats = (size_t)setup->options.seats; seat < seats; seat++) {
        ((float *)arrays[KB_SCORES])[i * seats + seat] = series->result.score[seat];
        ((float *)arrays[KB_POINTS])[i * seats + seat] = series->result.points[seat];
    }
    series->done = false;
    series->result = (kb_result){0};
}

bool kb_batch_step(kb_batch *b, const kb_step *step, kb_error *error) {
    if (step->chosen && !check_actions(b, step->chosen, error))
        return false;
    sweep answers = {.batch = b, .stop = step->stop, .work = answer, .error = error};
    b->shown = (!step->chosen || take_actions(b, step->chosen, error)) &&
               (!b->has_opponents || run_sweep(&answers)) && list_actions(b, error) &&
               (!b->has_teacher || !step->with_teacher || ask_teacher(b, step->stop, error));
    for (int i = 0; b->shown && i < b->dealer.size; i++)
        show(b, (size_t)i, step);
    return b->shown;
}
