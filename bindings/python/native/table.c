// Seated bots and a teacher for one game that Python keeps as a record, as PettingZoo's does.
#include "native.h"

#include "seating.h"

static const char TABLE[] = "kibitz.table";

typedef struct {
    kb_seating seating;
    kb_setup setup;
    kb_actions *actions;
} table;

typedef struct {
    table *table;
    const char *text; // a game's spec, or a record
    const char *specs[KB_PLACES];
    unsigned long long seed;
    const atomic_bool *stop;
    kb_record record;
    kb_text played;
    kb_array legal, values;
    int32_t best;
} call;

static void free_table(PyObject *capsule) {
    table *t = PyCapsule_GetPointer(capsule, TABLE);
    kb_seating_close(&t->seating);
    free(t->actions);
    free(t);
}

static bool open_table(void *context, kb_error *error) {
    call *c = context;
    table *t = c->table;
    return kb_encoded_setup(c->text, &t->setup, error) &&
           (t->actions = kb_actions_of(&t->setup, error)) &&
           kb_seating_open(&t->seating, c->specs, &t->setup, 0, error);
}

PyObject *kb_py_table(PyObject *module, PyObject *args) {
    (void)module;
    call c = {0};
    if (!PyArg_ParseTuple(args, "s" KB_PLACES_FORMAT, &c.text, KB_PLACES_OF(c.specs)))
        return NULL;
    PyObject *capsule = kb_py_capsule(TABLE, sizeof *c.table, free_table, &c.table);
    if (capsule && !kb_py_run(open_table, &c))
        Py_CLEAR(capsule);
    return capsule;
}

static bool ask_teacher(call *c, kb_error *error) {
    const table *t = c->table;
    if (!kb_add_actions(&c->legal, t->actions, t->setup.game, &c->record.state))
        return kb_no_memory(error);
    int count = (int)(c->legal.size / sizeof(int32_t));
    kb_lesson lesson = {.actions = t->actions,
                        .legal = (const int32_t *)c->legal.bytes,
                        .count = count,
                        .values = kb_array_add(&c->values, (size_t)count * sizeof(float))};
    bool ok = (lesson.values || kb_no_memory(error)) &&
              kb_seating_teach(&t->seating, &c->record, c->seed, c->stop, &lesson, error);
    c->best = lesson.best;
    return ok;
}

static bool play_on(void *context, kb_error *error) {
    call *c = context;
    const table *t = c->table;
    if (!kb_read_start(&c->record, c->text, &t->setup, error) ||
        !kb_seating_play(&t->seating, &c->record, c->seed, c->stop, error))
        return false;
    kb_record_write(&c->record, &c->played);
    bool teaches = t->seating.bots[KB_TEACHER] && kb_record_turn(&c->record) != KB_NOBODY;
    return !teaches || *c->stop || ask_teacher(c, error);
}

PyObject *kb_py_play_on(PyObject *module, PyObject *args) {
    (void)module;
    PyObject *capsule, *stop;
    call c = {.best = -1};
    if (!PyArg_ParseTuple(args, "OsKY", &capsule, &c.text, &c.seed, &stop) ||
        !(c.table = PyCapsule_GetPointer(capsule, TABLE)))
        return NULL;
    c.stop = kb_py_stop(stop);
    PyObject *answer = kb_py_run(play_on, &c)
                           ? Py_BuildValue("NiNN", kb_py_text(&c.played), c.best,
                                           kb_py_bytes(&c.legal), kb_py_bytes(&c.values))
                           : NULL;
    kb_record_free(&c.record);
    kb_text_free(&c.played);
    kb_array_free(&c.legal);
    kb_array_free(&c.values);
    return answer;
}
