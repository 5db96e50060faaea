// The observation and the actions of one record.
#include "native.h"

#include "encoder.h"
#include "games/registry.h"
#include "record/view.h"

static bool read_view(const char *text, int seat, kb_view *view, kb_error *error) {
    kb_record record;
    bool ok =
        kb_record_read(&record, text, error) && kb_check_encoding(record.setup.game, error) &&
        (seat != KB_NOBODY || kb_record_check_turn(&record, error)) &&
        (seat < record.setup.options.seats ||
         kb_refuse(error, "the game has only %d seats", record.setup.options.seats)) &&
        kb_view_of(view, &record, seat == KB_NOBODY ? kb_record_turn(&record) : seat, error) &&
        kb_record_check_hand(&view->seen, view->seat, error);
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

// For a few moves, one pass over the list of actions is quicker than building its hash table.
static PyObject *actions_of(const kb_view *view) {
    const kb_game *game = view->seen.setup.game;
    kb_move moves[KB_MAX_MOVES], *all = malloc(KB_MAX_ACTIONS * sizeof *all);
    if (!all)
        return PyErr_NoMemory();
    bool to_move = kb_record_turn(&view->seen) == view->seat;
    int count = to_move ? game->rules->moves(&view->seen.state, moves) : 0;
    int total = to_move ? game->encoding->actions(&view->seen.setup.options, all) : 0;
    int32_t actions[KB_MAX_MOVES];
    int numbered = 0;
    for (int i = 0; i < count; i++) {
        actions[numbered] = kb_find_move(all, total, moves[i]);
        numbered += actions[numbered] >= 0;
    }
    free(all);
    return PyByteArray_FromStringAndSize((char *)actions, numbered * (Py_ssize_t)sizeof *actions);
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
    Py_ssize_t width = setup.game->encoding->move_bits;
    PyObject *table = PyByteArray_FromStringAndSize(NULL, actions->count * width);
    for (int i = 0; table && i < actions->count; i++) {
        kb_row row;
        kb_row_begin(&row);
        setup.game->encoding->describe(actions->moves[i], &row);
        kb_row_spread(&row, PyByteArray_AsString(table) + i * width);
    }
    free(actions);
    return Py_BuildValue("Nn", table, width);
}
