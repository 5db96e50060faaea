// The observation and the actions of one record.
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

static PyObject *observation_of(const kb_view *view) {
    kb_setup start = kb_record_start(&view->seen);
    kb_episode episode;
    kb_episode_begin(&episode, &start);
    for (int i = 0; i < view->seen.count; i++)
        kb_episode_apply(&episode, start.game, view->seen.moves[i]);
    kb_row row;
    char bytes[KB_MAX_ROW_BITS];
    kb_episode_observe(&episode, &start, view->seat, &row);
    kb_row_spread(&row, bytes);
    return PyByteArray_FromStringAndSize(bytes, row.length);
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
static PyObject *actions_of(const kb_view *view) {
    const kb_record *seen = &view->seen;
    int seat = kb_record_turn(seen) == view->seat ? view->seat : KB_NOBODY;
    kb_legal listed;
    PyObject *numbers =
        kb_list_as_actions(&listed, seen->setup.game, &seen->state, seat)
            ? PyByteArray_FromStringAndSize(NULL, listed.count * (Py_ssize_t)sizeof(int32_t))
            : NULL;
    if (numbers && !number_moves(&seen->setup, &listed, (int32_t *)PyByteArray_AsString(numbers)))
        Py_CLEAR(numbers);
    kb_legal_free(&listed);
    return numbers ? numbers : PyErr_NoMemory();
}

PyObject *kb_py_encode(PyObject *module, PyObject *args) {
    (void)module;
    const char *text;
    int seat;
    if (!PyArg_ParseTuple(args, "si", &text, &seat))
        return NULL;
    kb_view view = {0};
    kb_error error = {0};
    PyObject *pair = read_view(text, seat - 1, &view, &error)
                         ? Py_BuildValue("NN", observation_of(&view), actions_of(&view))
                         : kb_py_raise(&error);
    kb_view_free(&view);
    return pair;
}

PyObject *kb_py_action_features(PyObject *module, PyObject *args) {
    (void)module;
    const char *spec;
    if (!PyArg_ParseTuple(args, "s", &spec))
        return NULL;
    kb_setup setup;
    kb_error error = {0};
    kb_actions *actions =
        kb_setup_from_spec(spec, &setup, &error) ? kb_actions_of(&setup, &error) : NULL;
    if (!actions)
        return kb_py_raise(&error);
    Py_ssize_t width = kb_move_bits(setup.game->encoding, &setup.options);
    PyObject *table = PyByteArray_FromStringAndSize(NULL, actions->count * width);
    for (int i = 0; table && i < actions->count; i++) {
        kb_row row;
        kb_row_begin(&row);
        setup.game->encoding->describe(actions->moves[i], &row);
        row.length = (int)width;
        kb_row_spread(&row, PyByteArray_AsString(table) + i * width);
    }
    free(actions);
    return Py_BuildValue("Nn", table, width);
}
