// The module itself, its errors, and the protocol's requests.
#include "native.h"

#include "arena/match.h"
#include "base/threads.h"
#include "host/files.h"
#include "requests/requests.h"

static const char RESPONDER[] = "kibitz.responder";

PyObject *kb_py_raise(const kb_error *error) {
    const char *name = error->status == KB_BAD_INPUT ? "InputError" : "Error";
    PyObject *package = PyImport_ImportModule("kibitz");
    PyObject *type = package ? PyObject_GetAttrString(package, name) : NULL;
    if (type)
        PyErr_SetString(type, error->message);
    Py_XDECREF(type);
    Py_XDECREF(package);
    return NULL;
}

PyObject *kb_py_reply(json_t *reply, const kb_error *error) {
    if (!reply)
        return kb_py_raise(error);
    char *line = kb_json_line(reply);
    PyObject *text = line ? PyUnicode_FromString(line) : PyErr_NoMemory();
    free(line);
    json_decref(reply);
    return text;
}

static void free_responder(PyObject *capsule) {
    kb_responder *responder = PyCapsule_GetPointer(capsule, RESPONDER);
    kb_responder_free(responder);
    free(responder);
}

static PyObject *new_responder(PyObject *module, PyObject *args) {
    (void)module;
    (void)args;
    kb_responder *responder = calloc(1, sizeof *responder);
    if (!responder)
        return PyErr_NoMemory();
    responder->host.read_file = kb_read_file;
    PyObject *capsule = PyCapsule_New(responder, RESPONDER, free_responder);
    if (!capsule)
        free(responder);
    return capsule;
}

static json_t *answer(kb_responder *responder, const char *line, kb_error *error) {
    json_error_t why;
    json_t *request = json_loads(line, JSON_ALLOW_NUL, &why), *reply = NULL;
    if (request)
        reply = kb_respond(responder, request, error);
    else
        kb_refuse(error, "an argument cannot be read: %s", why.text);
    json_decref(request);
    return reply;
}

static PyObject *respond(PyObject *module, PyObject *args) {
    (void)module;
    PyObject *capsule, *stop;
    const char *line;
    if (!PyArg_ParseTuple(args, "OsY", &capsule, &line, &stop))
        return NULL;
    kb_responder *responder = PyCapsule_GetPointer(capsule, RESPONDER);
    if (!responder)
        return NULL;
    responder->stop = kb_py_stop(stop);
    kb_error error = {0};
    PyThreadState *thread = PyEval_SaveThread();
    json_t *reply = answer(responder, line, &error);
    PyEval_RestoreThread(thread);
    return kb_py_reply(reply, &error);
}

static PyMethodDef functions[] = {
    {"responder", new_responder, METH_NOARGS, NULL},
    {"respond", respond, METH_VARARGS, NULL},
    {"arena", kb_py_arena, METH_VARARGS, NULL},
    {"encode", kb_py_encode, METH_VARARGS, NULL},
    {"action_features", kb_py_action_features, METH_VARARGS, NULL},
    {"batch", kb_py_batch, METH_VARARGS, NULL},
    {"step", kb_py_step, METH_VARARGS, NULL},
    {0},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "kibitz._native",
                                 .m_methods = functions};

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void) {
    PyObject *module = PyModule_Create(&definition);
    if (module && (PyModule_AddStringConstant(module, "VERSION", KB_VERSION) < 0 ||
                   PyModule_AddIntConstant(module, "MAX_DEALS", KB_MAX_DEALS) < 0 ||
                   PyModule_AddIntConstant(module, "MAX_THREADS", KB_MAX_THREADS) < 0))
        Py_CLEAR(module);
    return module;
}
