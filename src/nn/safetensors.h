// The safetensors format: the length of a JSON header, the header, and the tensors' bytes.
// Kibitz's files say in their metadata what they are and which version of that.
#pragma once

#include "base/error.h"
#include <jansson.h>
#include <stddef.h>

#define KB_MAX_NET_BYTES ((size_t)64 << 20)
#define KB_MAX_CHECKPOINT_BYTES ((size_t)256 << 20)

typedef struct {
    char name[32];
    int bytes_each; // 1 for U8, 2 for F16, 4 for F32
    size_t rows, columns;
    void *data;
} kb_tensor;

typedef struct {
    json_t *header;
    const char *data; // points into the caller's bytes
    size_t size;
} kb_tensor_file;

// The bytes of a file, for the caller to free. `metadata` is an object of strings.
char *kb_tensors_write(const kb_tensor *tensors, int count, json_t *metadata, size_t *size,
                       kb_error *error);

// Refuses a file that is cut short, is not safetensors, or is not Kibitz's `format` in a version
// up to `version`. Close it whether or not this succeeds.
bool kb_tensors_open(kb_tensor_file *file, const char *bytes, size_t size, const char *format,
                     int version, kb_error *error);
void kb_tensors_close(kb_tensor_file *file);

// New metadata that kb_tensors_open accepts. NULL if there is no memory.
json_t *kb_tensors_metadata(const char *format, int version);

// A string of the metadata, or "".
const char *kb_tensors_note(const kb_tensor_file *file, const char *key);

// Copies the file's tensor of that name into tensor->data. Refuses another type or shape, and
// numbers that are not finite.
bool kb_tensors_read(const kb_tensor_file *file, const kb_tensor *tensor, kb_error *error);
