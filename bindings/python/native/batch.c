// Many games that each make a move in one call. A game that ends is dealt again at once.
#include "native.h"

#include "encoder.h"
#include "games/registry.h"
#include "interface/hidden.h"

static const char BATCH[] = "kibitz.batch";

typedef struct {
    kb_episode episode;
    uint64_t seed;   // of its deal
    uint64_t stream; // whose children seed its deals, so that no game's play affects another's
    uint64_t deals;
} seeded_game;

typedef struct {
    kb_setup setup;
    kb_actions *actions;
    int size, width; // games, and bits in an observation
    // Game i may take the actions from legal[offsets[i]] up to legal[offsets[i + 1]].
    int32_t *legal, *offsets;
    size_t room; // in `legal`
    seeded_game games[];
} batch;

// The arrays of one step, each with a row for each game.
enum { OBSERVATIONS, TURNS, DONE, SCORES, POINTS, SEEDS, ARRAYS };

static bool deal(batch *b, seeded_game *game, kb_error *error) {
    game->seed = kb_seed_child(game->stream, game->deals++);
    kb_rng rng = kb_rng_from(game->seed);
    if (!b->setup.game->cards->deal(&b->setup, &rng, error))
        return false;
    kb_episode_begin(&game->episode, &b->setup);
    return true;
}

static bool start(batch *b, const char *spec, uint64_t seed, kb_error *error) {
    if (!kb_setup_from_spec(spec, &b->setup, error))
        return false;
    b->actions = kb_actions_of(&b->setup, error);
    if (!b->actions)
        return false;
    b->room = (size_t)b->size * KB_MAX_MOVES;
    b->legal = malloc(b->room * sizeof *b->legal);
    b->offsets = calloc((size_t)b->size + 1, sizeof *b->offsets);
    if (!b->legal || !b->offsets)
        return kb_no_memory(error);
    for (int i = 0; i < b->size; i++) {
        b->games[i].stream = kb_seed_child(seed, (uint64_t)i);
        if (!deal(b, &b->games[i], error))
            return false;
    }
    kb_row row;
    kb_episode_observe(&b->games[0].episode, &b->setup, 0, &row);
    b->width = row.length;
    return true;
}

static void free_batch(PyObject *capsule) {
    batch *b = PyCapsule_GetPointer(capsule, BATCH);
    free(b->actions);
    free(b->legal);
    free(b->offsets);
    free(b);
}

PyObject *kb_py_batch(PyObject *module, PyObject *args) {
    (void)module;
    const char *spec;
    int size;
    unsigned long long seed;
    if (!PyArg_ParseTuple(args, "siK", &spec, &size, &seed))
        return NULL;
    batch *b = calloc(1, sizeof *b + (size_t)size * sizeof *b->games);
    if (!b)
        return PyErr_NoMemory();
    PyObject *capsule = PyCapsule_New(b, BATCH, free_batch);
    if (!capsule) {
        free(b);
        return NULL;
    }
    b->size = size;
    kb_error error = {0};
    if (start(b, spec, seed, &error))
        return capsule;
    Py_DECREF(capsule);
    return kb_py_raise(&error);
}

static bool check_actions(const batch *b, const int64_t *chosen, kb_error *error) {
    for (int i = 0; i < b->size; i++) {
        bool legal = false;
        for (int at = b->offsets[i]; at < b->offsets[i + 1]; at++)
            legal |= b->legal[at] == chosen[i];
        if (!legal)
            return kb_refuse(error, "action %lld is not legal in game %d", (long long)chosen[i], i);
    }
    return true;
}

static int take_action(const batch *b, kb_episode *episode, int64_t action) {
    const kb_game *game = b->setup.game;
    return kb_episode_apply(episode, game,
                            kb_move_of_action(game, &episode->state, b->actions->moves[action]));
}

// Makes the move of game `i` unless `chosen` is NULL, and writes how that ended the game.
static bool move_on(batch *b, int i, const int64_t *chosen, char **arrays, kb_error *error) {
    const kb_rules *rules = b->setup.game->rules;
    seeded_game *game = &b->games[i];
    bool done = chosen && take_action(b, &game->episode, chosen[i]) == KB_NOBODY;
    kb_result result = {0};
    if (done)
        rules->result(&game->episode.state, &result);
    arrays[DONE][i] = done;
    for (int seat = 0, seats = b->setup.options.seats; seat < seats; seat++) {
        ((float *)arrays[SCORES])[i * seats + seat] = result.score[seat];
        ((float *)arrays[POINTS])[i * seats + seat] = result.points[seat];
    }
    return !done || deal(b, game, error);
}

// A hand with wilds may have more than KB_MAX_MOVES.
static bool make_room(batch *b, size_t needed) {
    if (needed <= b->room)
        return true;
    int32_t *more = realloc(b->legal, 2 * needed * sizeof *more);
    if (!more)
        return false;
    b->legal = more;
    b->room = 2 * needed;
    return true;
}

static bool list_actions(batch *b, int i, int turn) {
    kb_legal listed;
    int end = b->offsets[i];
    bool ok = kb_list_as_actions(&listed, b->setup.game, &b->games[i].episode.state, turn) &&
              make_room(b, (size_t)end + (size_t)listed.count);
    for (int at = 0; ok && at < listed.count; at++) {
        b->legal[end] = kb_action(b->actions, listed.moves[at]);
        end += b->legal[end] >= 0;
    }
    b->offsets[i + 1] = end;
    kb_legal_free(&listed);
    return ok;
}

static bool show(batch *b, int i, char **arrays, kb_error *error) {
    const kb_rules *rules = b->setup.game->rules;
    const kb_episode *episode = &b->games[i].episode;
    int turn = rules->turn(&episode->state);
    kb_row row;
    kb_episode_observe(episode, &b->setup, turn, &row);
    kb_row_spread(&row, arrays[OBSERVATIONS] + (size_t)i * (size_t)b->width);
    arrays[TURNS][i] = (char)(turn + 1);
    ((uint64_t *)arrays[SEEDS])[i] = b->games[i].seed;
    return list_actions(b, i, turn) || kb_no_memory(error);
}

static bool advance(batch *b, const int64_t *chosen, char **arrays, kb_error *error) {
    if (chosen && !check_actions(b, chosen, error))
        return false;
    for (int i = 0; i < b->size; i++)
        if (!move_on(b, i, chosen, arrays, error) || !show(b, i, arrays, error))
            return false;
    return true;
}

// A list of new bytearrays, whose bytes `arrays` then points to.
static PyObject *new_arrays(const batch *b, char **arrays) {
    Py_ssize_t by_seat = b->setup.options.seats * (Py_ssize_t)sizeof(float);
    const Py_ssize_t row_bytes[ARRAYS] = {
        [OBSERVATIONS] = b->width, [TURNS] = 1,        [DONE] = 1,
        [SCORES] = by_seat,        [POINTS] = by_seat, [SEEDS] = sizeof(uint64_t)};
    PyObject *list = PyList_New(ARRAYS);
    for (int i = 0; list && i < ARRAYS; i++) {
        PyObject *array = PyByteArray_FromStringAndSize(NULL, b->size * row_bytes[i]);
        if (array && PyList_SetItem(list, i, array) == 0)
            arrays[i] = PyByteArray_AsString(array);
        else
            Py_CLEAR(list);
    }
    return list;
}

static PyObject *copy_of(const int32_t *numbers, Py_ssize_t count) {
    return PyByteArray_FromStringAndSize((const char *)numbers,
                                         count * (Py_ssize_t)sizeof *numbers);
}

PyObject *kb_py_step(PyObject *module, PyObject *args) {
    (void)module;
    PyObject *capsule;
    const char *chosen = NULL;
    Py_ssize_t length = 0;
    if (!PyArg_ParseTuple(args, "O|y#", &capsule, &chosen, &length))
        return NULL;
    batch *b = PyCapsule_GetPointer(capsule, BATCH);
    if (!b)
        return NULL;
    if (chosen && length != b->size * (Py_ssize_t)sizeof(int64_t))
        return PyErr_Format(PyExc_ValueError, "a step takes %d actions of 64 bits", b->size);
    char *arrays[ARRAYS];
    PyObject *list = new_arrays(b, arrays);
    if (!list)
        return NULL;
    kb_error error = {0};
    PyThreadState *thread = PyEval_SaveThread();
    bool ok = advance(b, (const int64_t *)chosen, arrays, &error);
    PyEval_RestoreThread(thread);
    if (ok)
        return Py_BuildValue("NNN", list, copy_of(b->legal, b->offsets[b->size]),
                             copy_of(b->offsets, b->size + 1));
    Py_DECREF(list);
    return kb_py_raise(&error);
}
