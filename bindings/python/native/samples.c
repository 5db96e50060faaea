// Records as arrays, with a row for each move of a seat whose hand the record gives.
#include "native.h"

#include "encoder.h"
#include "games/registry.h"

static const char READER[] = "kibitz.reader";

enum { OBSERVATIONS, TURNS, ACTIONS, ENDS, CHOICES, SCORES, POINTS, NUMBERS, HANDS, ARRAYS };

typedef struct {
    kb_setup setup;
    kb_actions *actions;
    bool with_hands;
    kb_array arrays[ARRAYS];
} reader;

typedef struct {
    reader *reader;
    const char *text; // a game's spec, or a record
    long long number; // of the record
    kb_record record;
    kb_result result;
    kb_text spec;      // the record's
    kb_text unencoded; // its first move that has no action
} call;

static void free_reader(PyObject *capsule) {
    reader *r = PyCapsule_GetPointer(capsule, READER);
    for (int i = 0; i < ARRAYS; i++)
        kb_array_free(&r->arrays[i]);
    free(r->actions);
    free(r);
}

static bool open_reader(void *context, kb_error *error) {
    call *c = context;
    reader *r = c->reader;
    return kb_encoded_setup(c->text, &r->setup, error) &&
           (r->actions = kb_actions_of(&r->setup, error));
}

PyObject *kb_py_reader(PyObject *module, PyObject *args) {
    (void)module;
    call c = {0};
    int with_hands;
    if (!PyArg_ParseTuple(args, "sp", &c.text, &with_hands))
        return NULL;
    PyObject *capsule = kb_py_capsule(READER, sizeof *c.reader, free_reader, &c.reader);
    if (!capsule)
        return NULL;
    c.reader->with_hands = with_hands;
    if (!kb_py_run(open_reader, &c))
        Py_CLEAR(capsule);
    return capsule;
}

static bool put(kb_array *array, const void *bytes, size_t size) {
    void *room = kb_array_add(array, size);
    return room && memcpy(room, bytes, size);
}

// False if there is no memory.
static bool add_row(const call *c, const kb_episode *episode, int32_t choice) {
    reader *r = c->reader;
    kb_array *arrays = r->arrays;
    int8_t turn = (int8_t)(r->setup.game->rules->turn(&episode->state) + 1);
    kb_row row;
    kb_episode_observe(episode, &r->setup, turn - 1, &row);
    char *observation = kb_array_add(&arrays[OBSERVATIONS], (size_t)row.length);
    char *hands =
        kb_array_add(&arrays[HANDS], r->with_hands ? (size_t)kb_hands_bits(&r->setup) : 0);
    if (!observation || !hands ||
        !kb_add_actions(&arrays[ACTIONS], r->actions, r->setup.game, &episode->state))
        return false;
    kb_row_spread(&row, observation);
    if (r->with_hands)
        kb_write_hands(&episode->state, &r->setup, hands);
    int32_t end = (int32_t)(arrays[ACTIONS].size / sizeof(int32_t));
    int64_t number = c->number;
    size_t by_seat = (size_t)r->setup.options.seats * sizeof(float);
    return put(&arrays[TURNS], &turn, sizeof turn) && put(&arrays[ENDS], &end, sizeof end) &&
           put(&arrays[CHOICES], &choice, sizeof choice) &&
           put(&arrays[SCORES], c->result.score, by_seat) &&
           put(&arrays[POINTS], c->result.points, by_seat) &&
           put(&arrays[NUMBERS], &number, sizeof number);
}

// A seat that acts out of turn is shown as the mover. `past` has the moves before this one.
static bool add_move(call *c, const kb_record *before, const kb_episode *past, kb_move move,
                     kb_error *error) {
    const kb_game *game = before->setup.game;
    if (c->reader->with_hands && !kb_check_hands(before, error))
        return false;
    if (!kb_record_check_hand(before, kb_record_mover(before, move), &(kb_error){0}))
        return true;
    kb_episode episode = *past;
    episode.state = before->state; // its placeholders fit the moves so far
    kb_move in_turn = kb_bring_into_turn(game->rules, &episode.state, move);
    int choice = kb_action_of_move(c->reader->actions, game, &episode.state, in_turn);
    if (choice >= 0)
        return add_row(c, &episode, choice) || kb_no_memory(error);
    if (!c->unencoded.length) {
        kb_text_add(&c->unencoded, "move %d (", before->count + 1);
        game->notation->write_move(&before->state, move, &(kb_style){0}, &c->unencoded);
        kb_text_add(&c->unencoded, ") has no action");
    }
    return true;
}

static bool add_moves(call *c, kb_error *error) {
    const kb_record *record = &c->record;
    kb_setup start = kb_record_start(record);
    kb_episode past;
    kb_episode_begin(&past, &start);
    kb_record before;
    bool ok = kb_record_begin(&before, &record->setup, error);
    for (int i = 0; ok && i < record->count; i++) {
        ok = add_move(c, &before, &past, record->moves[i], error) &&
             kb_record_play(&before, record->moves[i], &(kb_style){0}, error);
        kb_episode_apply(&past, start.game, record->moves[i]);
    }
    kb_record_free(&before);
    return ok;
}

static bool find_result(call *c, kb_error *error) {
    if (kb_record_turn(&c->record) == KB_NOBODY)
        return kb_record_result(&c->record, &c->result, error);
    for (int seat = 0; seat < KB_MAX_SEATS; seat++)
        c->result.score[seat] = c->result.points[seat] = NAN;
    return true;
}

static bool add_record(void *context, kb_error *error) {
    call *c = context;
    if (!kb_record_read(&c->record, c->text, error))
        return false;
    kb_write_game_spec(&c->record.setup, &c->spec);
    if (!c->reader || !kb_same_rules(&c->record.setup, &c->reader->setup))
        return true;
    kb_array *arrays = c->reader->arrays;
    size_t sizes[ARRAYS];
    for (int i = 0; i < ARRAYS; i++)
        sizes[i] = arrays[i].size;
    bool ok = find_result(c, error) && add_moves(c, error);
    for (int i = 0; !ok && i < ARRAYS; i++)
        arrays[i].size = sizes[i];
    return ok;
}

PyObject *kb_py_read(PyObject *module, PyObject *args) {
    (void)module;
    call c = {0};
    PyObject *capsule, *answer = NULL;
    if (!PyArg_ParseTuple(args, "OsL", &capsule, &c.text, &c.number) ||
        (capsule != Py_None && !(c.reader = PyCapsule_GetPointer(capsule, READER))))
        return NULL;
    if (kb_py_run(add_record, &c))
        answer = Py_BuildValue("NNn", kb_py_text(&c.spec), kb_py_text(&c.unencoded),
                               (Py_ssize_t)(c.reader ? c.reader->arrays[TURNS].size : 0));
    kb_record_free(&c.record);
    kb_text_free(&c.spec);
    kb_text_free(&c.unencoded);
    return answer;
}

PyObject *kb_py_take(PyObject *module, PyObject *args) {
    (void)module;
    PyObject *capsule;
    reader *r =
        PyArg_ParseTuple(args, "O", &capsule) ? PyCapsule_GetPointer(capsule, READER) : NULL;
    PyObject *list = r ? PyList_New(ARRAYS) : NULL;
    for (int i = 0; list && i < ARRAYS; i++) {
        PyObject *array = kb_py_bytes(&r->arrays[i]);
        r->arrays[i].size = 0;
        if (!array || PyList_SetItem(list, i, array) != 0)
            Py_CLEAR(list);
    }
    return list;
}
