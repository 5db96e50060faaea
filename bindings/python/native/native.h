// The module kibitz._native, on which the Python package is built. It uses only the stable ABI,
// so one wheel serves every CPython from 3.11. Its functions are described in _native.pyi.
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "base/error.h"
#include <jansson.h>
#include <stdatomic.h>

// Raises kibitz.InputError or kibitz.Error, and is NULL.
PyObject *kb_py_raise(const kb_error *error);

// Takes over a reply and gives its text; if it is NULL, raises the error.
PyObject *kb_py_reply(json_t *reply, const kb_error *error);

// Python owns a search's stop flag, as a bytearray of one byte that outlives the search.
static inline const atomic_bool *kb_py_stop(PyObject *flag) {
    _Static_assert(sizeof(atomic_bool) == 1, "the flag is one byte");
    return (const atomic_bool *)PyByteArray_AsString(flag);
}

PyObject *kb_py_arena(PyObject *module, PyObject *args);
PyObject *kb_py_encode(PyObject *module, PyObject *args);
PyObject *kb_py_action_features(PyObject *module, PyObject *args);
PyObject *kb_py_batch(PyObject *module, PyObject *args);
PyObject *kb_py_step(PyObject *module, PyObject *args);
