// A game's actions, and the observation, the actions and the hands of one record.
#include "native.h"

#include "encoder.h"
#include "games/registry.h"
#include "interface/hidden.h"
#include "record/view.h"

#define FEW_MOVES 32

static bool check_facts(const kb_record *seen, kb_error *error) {
    const kb_hidden *hidden = seen->setup.game->hidden;
    return !hidden->check_facts || hidden->check_facts(&seen->state, error);
}

static bool read_view(const char *text, int seat, kb_view *view, kb_error *error) {
    kb_record record;
    bool ok =
        kb_record_read(&record, text, error) && kb_check_encoding(record.setup.game, error) &&
        (seat != KB_NOBODY || kb_record_check_turn(&record, error)) &&
        (seat < record.setup.options.seats ||
         kb_refuse(error, "the game has only %d seats", record.setup.options.seats)) &&
        kb_view_of(view, &record, seat == KB_NOBODY ? kb_record_turn(&record) : seat, error) &&
        kb_record_check_hand(&view->seen, view->seat, error) && check_facts(&view->seen, error);
    kb_record_free(&record);
    return ok;
}

static bool add_observation(kb_array *bits, const kb_view *view) {
    kb_setup start = kb_record_start(&view->seen);
    kb_episode episode;
    kb_episode_begin(&episode, &start);
    for (int i = 0; i < view->seen.count; i++)
        kb_episode_apply(&episode, start.game, view->seen.moves[i]);
    kb_row row;
    kb_episode_observe(&episode, &start, view->seat, &row);
    char *bytes = kb_array_add(bits, (size_t)row.length);
    if (bytes)
        kb_row_spread(&row, bytes);
    return bytes != NULL;
}

// For a few moves, a pass over the list of actions for each is quicker than building its hash
// table.
static bool number_moves(const kb_setup *setup, const kb_legal *listed, int32_t *numbers) {
    if (listed->count > FEW_MOVES) {
        kb_actions *actions = kb_actions_of(setup, &(kb_error){0});
        for (int i = 0; actions && i < listed->count; i++)
            numbers[i] = kb_action(actions, listed->moves[i]);
        free(actions);
        return actions != NULL;
    }
    kb_move *all = malloc(KB_MAX_ACTIONS * sizeof *all);
    int total = all && listed->count ? setup->game->encoding->actions(&setup->options, all) : 0;
    for (int i = 0; i < listed->count; i++)
        numbers[i] = kb_find_move(all, total, listed->moves[i]);
    free(all);
    return all != NULL;
}

// For each legal move, its action or -1.
static bool add_numbers(kb_array *list, const kb_view *view) {
    const kb_record *seen = &view->seen;
    int seat = kb_record_turn(seen) == view->seat ? view->seat : KB_NOBODY;
    kb_legal listed;
    int32_t *numbers = kb_list_as_actions(&listed, seen->setup.game, &seen->state, seat)
                           ? kb_array_add(list, (size_t)listed.count * sizeof *numbers)
                           : NULL;
    bool ok = numbers && number_moves(&seen->setup, &listed, numbers);
    kb_legal_free(&listed);
    return ok;
}

// What a function here is asked, and what it finds.
typedef struct {
    const char *spec, *record;
    int seat;
    kb_setup setup;
    kb_array bits, numbers;
} query;

// Frees the query, and passes its answer on.
static PyObject *answered(query *q, PyObject *answer) {
    kb_array_free(&q->bits);
    kb_array_free(&q->numbers);
    return answer;
}

static bool encode(void *context, kb_error *error) {
    query *q = context;
    kb_view view = {0};
    bool ok = read_view(q->record, q->seat - 1, &view, error) &&
              ((add_observation(&q->bits, &view) && add_numbers(&q->numbers, &view)) ||
               kb_no_memory(error));
    kb_view_free(&view);
    return ok;
}

PyObject *kb_py_encode(PyObject *module, PyObject *args) {
    (void)module;
    query q = {0};
    bool ok = PyArg_ParseTuple(args, "si", &q.record, &q.seat) && kb_py_run(encode, &q);
    return answered(&q,
                    ok ? Py_BuildValue("NN", kb_py_bytes(&q.bits), kb_py_bytes(&q.numbers)) : NULL);
}

static bool encode_hands(void *context, kb_error *error) {
    query *q = context;
    kb_record record;
    bool ok = kb_record_read(&record, q->record, error) &&
              kb_check_encoding(record.setup.game, error) && kb_check_hands(&record, error) &&
              (kb_array_add(&q->bits, (size_t)kb_hands_bits(&record.setup)) || kb_no_memory(error));
    if (ok)
        kb_write_hands(&record.state, &record.setup, q->bits.bytes);
    q->setup = record.setup;
    kb_record_free(&record);
    return ok;
}

PyObject *kb_py_hands(PyObject *module, PyObject *args) {
    (void)module;
    query q = {0};
    bool ok = PyArg_ParseTuple(args, "s", &q.record) && kb_py_run(encode_hands, &q);
    return answered(&q,
                    ok ? Py_BuildValue("Ni", kb_py_bytes(&q.bits), q.setup.options.seats) : NULL);
}

static bool read_spec(void *context, kb_error *error) {
    query *q = context;
    return kb_encoded_setup(q->spec, &q->setup, error);
}

PyObject *kb_py_describe(PyObject *module, PyObject *args) {
    (void)module;
    query q = {0};
    if (!PyArg_ParseTuple(args, "s", &q.spec) || !kb_py_run(read_spec, &q))
        return NULL;
    kb_text spec = {0};
    kb_write_game_spec(&q.setup, &spec);
    PyObject *pair = Py_BuildValue("Ni", kb_py_text(&spec), q.setup.options.seats);
    kb_text_free(&spec);
    return pair;
}

static bool check_start(void *context, kb_error *error) {
    query *q = context;
    kb_record record = {0};
    bool ok = read_spec(q, error) && kb_read_start(&record, q->record, &q->setup, error);
    kb_record_free(&record);
    return ok;
}

PyObject *kb_py_check_start(PyObject *module, PyObject *args) {
    (void)module;
    query q = {0};
    bool ok = PyArg_ParseTuple(args, "ss", &q.spec, &q.record) && kb_py_run(check_start, &q);
    return ok ? Py_NewRef(Py_None) : NULL;
}

static bool describe_actions(void *context, kb_error *error) {
    query *q = context;
    kb_actions *actions = read_spec(q, error) ? kb_actions_of(&q->setup, error) : NULL;
    if (!actions)
        return false;
    const kb_encoding *encoding = q->setup.game->encoding;
    int width = kb_move_bits(encoding, &q->setup.options);
    char *table = kb_array_add(&q->bits, (size_t)actions->count * (size_t)width);
    for (int i = 0; table && i < actions->count; i++, table += width) {
        kb_row row;
        kb_row_begin(&row);
        encoding->describe(actions->moves[i], &row);
        row.length = width;
        kb_row_spread(&row, table);
    }
    free(actions);
    return table || kb_no_memory(error);
}

PyObject *kb_py_action_features(PyObject *module, PyObject *args) {
    (void)module;
    query q = {0};
    if (!PyArg_ParseTuple(args, "s", &q.spec) || !kb_py_run(describe_actions, &q))
        return answered(&q, NULL);
    int width = kb_move_bits(q.setup.game->encoding, &q.setup.options);
    return answered(&q, Py_BuildValue("Ni", kb_py_bytes(&q.bits), width));
}
