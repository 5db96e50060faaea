// The module kibitz._native, on which the Python package is built. It uses only the stable ABI,
// so one wheel serves every CPython from 3.11. Its functions are described in _native.pyi.
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "array.h"
#include "base/error.h"
#include "base/text.h"
#include <jansson.h>
#include <stdatomic.h>

typedef bool kb_py_job(void *context, kb_error *error);

// All that reads text or runs a bot goes through here. It runs the job without the GIL, whatever
// the caller's locale and stack, and raises kibitz.InputError or kibitz.Error if the job fails.
bool kb_py_run(kb_py_job *job, void *context);

// For a job: takes over a reply, and gives its text for free(). NULL if the reply is.
char *kb_reply_line(json_t *reply, kb_error *error);

// A str, or MemoryError if the text is not whole.
PyObject *kb_py_text(const kb_text *text);
// A bytearray with a copy of the bytes.
PyObject *kb_py_bytes(const kb_array *array);

// A capsule that owns `size` zero bytes, which `memory` points to.
PyObject *kb_py_capsule(const char *name, size_t size, PyCapsule_Destructor destroy, void *memory);

// Python owns a search's stop flag, as a bytearray of one byte that outlives the search.
static inline const atomic_bool *kb_py_stop(PyObject *flag) {
    _Static_assert(sizeof(atomic_bool) == 1, "the flag is one byte");
    return (const atomic_bool *)PyByteArray_AsString(flag);
}

PyObject *kb_py_arena(PyObject *module, PyObject *args);
PyObject *kb_py_describe(PyObject *module, PyObject *args);
PyObject *kb_py_check_start(PyObject *module, PyObject *args);
PyObject *kb_py_encode(PyObject *module, PyObject *args);
PyObject *kb_py_hands(PyObject *module, PyObject *args);
PyObject *kb_py_action_features(PyObject *module, PyObject *args);
PyObject *kb_py_batch(PyObject *module, PyObject *args);
PyObject *kb_py_step(PyObject *module, PyObject *args);
PyObject *kb_py_record_of(PyObject *module, PyObject *args);
PyObject *kb_py_restore(PyObject *module, PyObject *args);
PyObject *kb_py_table(PyObject *module, PyObject *args);
PyObject *kb_py_play_on(PyObject *module, PyObject *args);
PyObject *kb_py_reader(PyObject *module, PyObject *args);
PyObject *kb_py_read(PyObject *module, PyObject *args);
PyObject *kb_py_take(PyObject *module, PyObject *args);
