// A batch, as Python holds it: its steps as arrays, and its games as records.
#include "native.h"

#include "stepping.h"

static const char BATCH[] = "kibitz.batch";

typedef struct {
    kb_batch *batch;
    kb_batch_plan plan;
    kb_step step;
    // For one game.
    int index;
    unsigned long long deals;
    const char *saved;
    kb_text record;
} call;

static void free_batch(PyObject *capsule) {
    kb_batch *batch = PyCapsule_GetPointer(capsule, BATCH);
    kb_batch_free(batch);
    free(batch);
}

// The texts stay the tuple's.
static bool list_starts(PyObject *records, kb_batch_plan *plan) {
    plan->start_count = (int)PyTuple_Size(records);
    plan->starts = calloc((size_t)plan->start_count + 1, sizeof *plan->starts);
    if (!plan->starts)
        return PyErr_NoMemory() != NULL;
    for (int i = 0; i < plan->start_count; i++)
        if (!PyArg_Parse(PyTuple_GetItem(records, i), "s", &plan->starts[i]))
            return false;
    return true;
}

static bool open_batch(void *context, kb_error *error) {
    call *c = context;
    return kb_batch_open(c->batch, &c->plan, error);
}

PyObject *kb_py_batch(PyObject *module, PyObject *args) {
    (void)module;
    call c = {0};
    int size;
    unsigned long long seed;
    PyObject *records;
    if (!PyArg_ParseTuple(args, "siK" KB_PLACES_FORMAT "O!i", &c.plan.game, &size, &seed,
                          KB_PLACES_OF(c.plan.specs), &PyTuple_Type, &records, &c.plan.threads))
        return NULL;
    PyObject *capsule = kb_py_capsule(BATCH, sizeof *c.batch, free_batch, &c.batch);
    if (!capsule)
        return NULL;
    c.batch->dealer = (kb_dealer){.seed = seed, .size = size};
    if (!list_starts(records, &c.plan) || !kb_py_run(open_batch, &c))
        Py_CLEAR(capsule);
    free(c.plan.starts);
    return capsule;
}

// A list of new bytearrays, whose bytes the step then points to.
static PyObject *new_arrays(const kb_batch *b, kb_step *step) {
    Py_ssize_t by_seat = b->dealer.setup.options.seats * (Py_ssize_t)sizeof(float);
    const Py_ssize_t row_bytes[KB_ARRAYS] = {
        [KB_OBSERVATIONS] = b->width,
        [KB_TURNS] = 1,
        [KB_DONE] = 1,
        [KB_SCORES] = by_seat,
        [KB_POINTS] = by_seat,
        [KB_SEEDS] = sizeof(uint64_t),
        [KB_HANDS] = step->with_hands ? kb_hands_bits(&b->dealer.setup) : 0};
    PyObject *list = PyList_New(KB_ARRAYS);
    for (int i = 0; list && i < KB_ARRAYS; i++) {
        PyObject *array = PyByteArray_FromStringAndSize(NULL, b->dealer.size * row_bytes[i]);
        if (array && PyList_SetItem(list, i, array) == 0)
            step->arrays[i] = PyByteArray_AsString(array);
        else
            Py_CLEAR(list);
    }
    return list;
}

static bool take_step(void *context, kb_error *error) {
    call *c = context;
    return kb_batch_step(c->batch, &c->step, error);
}

PyObject *kb_py_step(PyObject *module, PyObject *args) {
    (void)module;
    call c = {0};
    PyObject *capsule, *stop;
    const char *chosen;
    Py_ssize_t length;
    int with_hands, with_teacher;
    if (!PyArg_ParseTuple(args, "Oz#ppY", &capsule, &chosen, &length, &with_hands, &with_teacher,
                          &stop) ||
        !(c.batch = PyCapsule_GetPointer(capsule, BATCH)))
        return NULL;
    const kb_batch *b = c.batch;
    if (chosen && length != b->dealer.size * (Py_ssize_t)sizeof(int64_t))
        return PyErr_Format(PyExc_ValueError, "a step takes %d actions of 64 bits", b->dealer.size);
    c.step = (kb_step){.chosen = (const int64_t *)chosen,
                       .with_hands = with_hands,
                       .with_teacher = with_teacher,
                       .stop = kb_py_stop(stop)};
    PyObject *list = new_arrays(b, &c.step);
    if (list && kb_py_run(take_step, &c))
        return Py_BuildValue("NNNNN", list, kb_py_bytes(&b->legal), kb_py_bytes(&b->offsets),
                             kb_py_bytes(&b->advice), kb_py_bytes(&b->values));
    Py_XDECREF(list);
    return NULL;
}

static bool find_game(call *c, PyObject *capsule) {
    c->batch = PyCapsule_GetPointer(capsule, BATCH);
    if (c->batch && (c->index < 0 || c->index >= c->batch->dealer.size))
        PyErr_Format(PyExc_IndexError, "the batch has no game %d", c->index);
    return !PyErr_Occurred();
}

static bool write_game(void *context, kb_error *error) {
    call *c = context;
    return kb_series_write(&c->batch->series[c->index], &c->batch->dealer, &c->record, error);
}

PyObject *kb_py_record_of(PyObject *module, PyObject *args) {
    (void)module;
    call c = {0};
    PyObject *capsule, *pair = NULL;
    if (PyArg_ParseTuple(args, "Oi", &capsule, &c.index) && find_game(&c, capsule) &&
        kb_py_run(write_game, &c))
        pair = Py_BuildValue("KN", (unsigned long long)c.batch->series[c.index].deals,
                             kb_py_text(&c.record));
    kb_text_free(&c.record);
    return pair;
}

static bool restore_game(void *context, kb_error *error) {
    call *c = context;
    kb_batch *b = c->batch;
    b->shown = false;
    return kb_series_restore(&b->series[c->index], &b->dealer, c->deals, c->saved, error);
}

PyObject *kb_py_restore(PyObject *module, PyObject *args) {
    (void)module;
    call c = {0};
    PyObject *capsule;
    bool ok = PyArg_ParseTuple(args, "OiKs", &capsule, &c.index, &c.deals, &c.saved) &&
              find_game(&c, capsule) && kb_py_run(restore_game, &c);
    return ok ? Py_NewRef(Py_None) : NULL;
}
