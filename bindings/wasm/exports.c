// What engine.js calls. An instance of the module is one responder, and has one thread.
#include "requests/requests.h"
#include <stdlib.h>

#define EXPORT(name) __attribute__((export_name(#name)))
#define IMPORT(name) __attribute__((import_module("host"), import_name(#name)))

// A net that is not there yet reads as empty. JavaScript then fetches it, and repeats the request.
IMPORT(net_size) size_t host_net_size(const char *name);
IMPORT(copy_net) void host_copy_net(const char *name, char *bytes);

EXPORT(allocate) void *kb_wasm_allocate(size_t size);
EXPORT(release) void kb_wasm_release(void *memory);
// The reply as JSON, to be released; NULL if memory runs out. A request that brings no seed gets a
// child of `seed`.
EXPORT(respond) char *kb_wasm_respond(const char *request, size_t length, uint64_t seed);
// Whether the last request failed through no fault of its own.
EXPORT(failed) bool kb_wasm_failed(void);

static char *read_shipped(const char *name, size_t *size, kb_error *error) {
    *size = host_net_size(name);
    char *bytes = malloc(*size + 1);
    if (bytes)
        host_copy_net(name, bytes);
    else
        (void)kb_no_memory(error);
    return bytes;
}

static kb_responder responder = {.host = {.read_shipped = read_shipped}};
static kb_error last_error;

void *kb_wasm_allocate(size_t size) {
    return malloc(size);
}

void kb_wasm_release(void *memory) {
    free(memory);
}

char *kb_wasm_respond(const char *request, size_t length, uint64_t seed) {
    responder.seed = seed;
    last_error = (kb_error){0};
    return kb_respond_text(&responder, request, length, &last_error);
}

bool kb_wasm_failed(void) {
    return last_error.status == KB_FAILED;
}
