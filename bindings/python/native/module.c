// The module itself, its errors, and the protocol's requests.
#include "native.h"

#include "arena/match.h"
#include "base/json.h"
#include "base/shelter.h"
#include "base/threads.h"
#include "host/files.h"
#include "requests/requests.h"

static const char RESPONDER[] = "kibitz.responder";

static void raise_error(const kb_error *error) {
    const char *name = error->status == KB_BAD_INPUT ? "InputError" : "Error";
    PyObject *package = PyImport_ImportModule("kibitz");
    PyObject *type = package ? PyObject_GetAttrString(package, name) : NULL;
    if (type)
        PyErr_SetString(type, error->message);
    Py_XDECREF(type);
    Py_XDECREF(package);
}

typedef struct {
    kb_py_job *job;
    void *context;
    kb_error error;
    bool ok;
} call;

static void make_call(void *context) {
    call *c = context;
    c->ok = c->job(c->context, &c->error);
}

bool kb_py_run(kb_py_job *job, void *context) {
    call c = {.job = job, .context = context};
    PyThreadState *thread = PyEval_SaveThread();
    bool ok = kb_run_sheltered(make_call, &c, &c.error) && c.ok;
    PyEval_RestoreThread(thread);
    if (!ok)
        raise_error(&c.error);
    return ok;
}

char *kb_reply_line(json_t *reply, kb_error *error) {
    char *line = reply ? kb_json_line(reply) : NULL;
    if (reply && !line)
        kb_no_memory(error);
    json_decref(reply);
    return line;
}

PyObject *kb_py_text(const kb_text *text) {
    return text->failed ? PyErr_NoMemory() : PyUnicode_FromString(kb_text_string(text));
}

PyObject *kb_py_bytes(const kb_array *array) {
    return PyByteArray_FromStringAndSize(array->bytes, (Py_ssize_t)array->size);
}

PyObject *kb_py_capsule(const char *name, size_t size, PyCapsule_Destructor destroy, void *memory) {
    void *own = calloc(1, size);
    PyObject *capsule = own ? PyCapsule_New(own, name, destroy) : PyErr_NoMemory();
    if (capsule)
        memcpy(memory, &own, sizeof own);
    else
        free(own);
    return capsule;
}

static void free_responder(PyObject *capsule) {
    kb_responder *responder = PyCapsule_GetPointer(capsule, RESPONDER);
    kb_responder_free(responder);
    free(responder);
}

static PyObject *new_responder(PyObject *module, PyObject *args) {
    (void)module;
    (void)args;
    kb_responder *responder = NULL;
    PyObject *capsule = kb_py_capsule(RESPONDER, sizeof *responder, free_responder, &responder);
    if (capsule)
        responder->host.read_file = kb_read_file;
    return capsule;
}

typedef struct {
    kb_responder *responder;
    const char *request;
    char *reply;
} exchange;

static bool answer(void *context, kb_error *error) {
    exchange *e = context;
    json_error_t why;
    json_t *request = kb_json_parse(e->request, strlen(e->request), JSON_ALLOW_NUL, &why);
    if (!request)
        return kb_refuse(error, "an argument cannot be read: %s", why.text);
    e->reply = kb_reply_line(kb_respond(e->responder, request, error), error);
    json_decref(request);
    return e->reply != NULL;
}

static PyObject *respond(PyObject *module, PyObject *args) {
    (void)module;
    PyObject *capsule, *stop;
    exchange e = {0};
    if (!PyArg_ParseTuple(args, "OsY", &capsule, &e.request, &stop) ||
        !(e.responder = PyCapsule_GetPointer(capsule, RESPONDER)))
        return NULL;
    e.responder->stop = kb_py_stop(stop);
    PyObject *reply = kb_py_run(answer, &e) ? PyUnicode_FromString(e.reply) : NULL;
    free(e.reply);
    return reply;
}

static PyMethodDef functions[] = {
    {"responder", new_responder, METH_NOARGS, NULL},
    {"respond", respond, METH_VARARGS, NULL},
    {"arena", kb_py_arena, METH_VARARGS, NULL},
    {"describe", kb_py_describe, METH_VARARGS, NULL},
    {"check_start", kb_py_check_start, METH_VARARGS, NULL},
    {"encode", kb_py_encode, METH_VARARGS, NULL},
    {"hands", kb_py_hands, METH_VARARGS, NULL},
    {"action_features", kb_py_action_features, METH_VARARGS, NULL},
    {"batch", kb_py_batch, METH_VARARGS, NULL},
    {"step", kb_py_step, METH_VARARGS, NULL},
    {"record_of", kb_py_record_of, METH_VARARGS, NULL},
    {"restore", kb_py_restore, METH_VARARGS, NULL},
    {"table", kb_py_table, METH_VARARGS, NULL},
    {"play_on", kb_py_play_on, METH_VARARGS, NULL},
    {"reader", kb_py_reader, METH_VARARGS, NULL},
    {"read", kb_py_read, METH_VARARGS, NULL},
    {"take", kb_py_take, METH_VARARGS, NULL},
    {0},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "kibitz._native",
                                 .m_methods = functions};

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void) {
    PyObject *module = PyModule_Create(&definition);
    if (module && (PyModule_AddStringConstant(module, "VERSION", KB_VERSION) < 0 ||
                   PyModule_AddIntConstant(module, "MAX_DEALS", KB_MAX_DEALS) < 0 ||
                   PyModule_AddIntConstant(module, "MAX_RECORD_BYTES", KB_MAX_RECORD_BYTES) < 0 ||
                   PyModule_AddIntConstant(module, "MAX_SEATS", KB_MAX_SEATS) < 0 ||
                   PyModule_AddIntConstant(module, "MAX_THREADS", KB_MAX_THREADS) < 0))
        Py_CLEAR(module);
    return module;
}
