#include "nn/safetensors.h"

#include "base/json.h"
#include "base/text.h"
#include "nn/kernels/half.h"
#include <stdlib.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "safetensors is little-endian");

#define MAX_HEADER_BYTES (1 << 20)

static size_t bytes_of(const kb_tensor *tensor) {
    return tensor->rows * tensor->columns * (size_t)tensor->bytes_each;
}

static json_t *describe(const kb_tensor *tensor, size_t offset) {
    static const char *const types[] = {[1] = "U8", [2] = "F16", [4] = "F32"};
    return json_pack("{ss s[II] s[II]}", "dtype", types[tensor->bytes_each], "shape",
                     (json_int_t)tensor->rows, (json_int_t)tensor->columns, "data_offsets",
                     (json_int_t)offset, (json_int_t)offset + (json_int_t)bytes_of(tensor));
}

static char *write_header(const kb_tensor *tensors, int count, json_t *metadata,
                          size_t *data_size) {
    json_t *header = json_pack("{sO}", "__metadata__", metadata);
    bool ok = header != NULL;
    *data_size = 0;
    for (int i = 0; ok && i < count; i++) {
        ok = json_object_set_new(header, tensors[i].name, describe(&tensors[i], *data_size)) == 0;
        *data_size += bytes_of(&tensors[i]);
    }
    char *text = ok ? json_dumps(header, JSON_COMPACT) : NULL;
    json_decref(header);
    return text;
}

char *kb_tensors_write(const kb_tensor *tensors, int count, json_t *metadata, size_t *size,
                       kb_error *error) {
    size_t data_size;
    char *header = write_header(tensors, count, metadata, &data_size);
    size_t length = header ? strlen(header) : 0;
    uint64_t padded = (length + 7) / 8 * 8;
    *size = sizeof padded + padded + data_size;
    char *bytes = header ? malloc(*size) : NULL;
    if (bytes) {
        memcpy(bytes, &padded, sizeof padded);
        char *at = bytes + sizeof padded;
        memset(at, ' ', padded);
        memcpy(at, header, length); // NOLINT(bugprone-not-null-terminated-result): by length
        at += padded;
        for (int i = 0; i < count; at += bytes_of(&tensors[i++]))
            memcpy(at, tensors[i].data, bytes_of(&tensors[i]));
    } else {
        kb_no_memory(error);
    }
    free(header);
    return bytes;
}

json_t *kb_tensors_metadata(const char *format, int version) {
    return json_pack("{ss so}", "kibitz", format, "version", json_sprintf("%d", version));
}

const char *kb_tensors_note(const kb_tensor_file *file, const char *key) {
    json_t *metadata = json_object_get(file->header, "__metadata__");
    const char *note = json_string_value(json_object_get(metadata, key));
    return note ? note : "";
}

static bool check_format(const kb_tensor_file *file, const char *format, int version,
                         kb_error *error) {
    const char *found = kb_tensors_note(file, "kibitz");
    uint64_t number;
    if (!*found)
        return kb_refuse(error, "this safetensors file is not one of Kibitz's");
    if (strcmp(found, format) != 0)
        return kb_refuse(error, "this is a %.40s, not a %s", found, format);
    if (!kb_read_number(kb_tensors_note(file, "version"), &number) || number < 1 ||
        number > (uint64_t)version)
        return kb_refuse(error, "this %s is of version %.20s, and this Kibitz reads up to %d",
                         format, kb_tensors_note(file, "version"), version);
    return true;
}

bool kb_tensors_open(kb_tensor_file *file, const char *bytes, size_t size, const char *format,
                     int version, kb_error *error) {
    uint64_t length;
    *file = (kb_tensor_file){0};
    if (size <= sizeof length)
        return kb_refuse(error, "the file is empty or cut short");
    memcpy(&length, bytes, sizeof length);
    bytes += sizeof length;
    size -= sizeof length;
    // The first bytes of a text, read as a length, are far beyond any header's.
    if (length > UINT32_MAX || *bytes != '{')
        return kb_refuse(error, "this is not a safetensors file");
    if (length > MAX_HEADER_BYTES)
        return kb_refuse(error, "the safetensors header is too long: the limit is %d bytes",
                         MAX_HEADER_BYTES);
    if (length > size)
        return kb_refuse(error, "the file is cut short");
    *file = (kb_tensor_file){kb_json_parse(bytes, length, 0, NULL), bytes + length, size - length};
    if (!file->header)
        return kb_refuse(error, "the safetensors header is damaged");
    return check_format(file, format, version, error);
}

void kb_tensors_close(kb_tensor_file *file) {
    json_decref(file->header);
    file->header = NULL;
}

static bool all_finite(const kb_tensor *tensor) {
    size_t count = tensor->rows * tensor->columns;
    size_t finite = 0;
    if (tensor->bytes_each == 1)
        return true;
    if (tensor->bytes_each == 2) {
        for (size_t i = 0; i < count; i++)
            finite += kb_half_is_finite(((const kb_half *)tensor->data)[i]);
    } else {
        for (size_t i = 0; i < count; i++)
            finite += isfinite(((const float *)tensor->data)[i]) != 0;
    }
    return finite == count;
}

bool kb_tensors_read(const kb_tensor_file *file, const kb_tensor *tensor, kb_error *error) {
    json_t *found = json_object_get(file->header, tensor->name);
    json_int_t first =
        json_integer_value(json_array_get(json_object_get(found, "data_offsets"), 0));
    size_t offset = first > 0 && (uint64_t)first <= KB_MAX_CHECKPOINT_BYTES ? (size_t)first : 0;
    json_t *wanted = describe(tensor, offset);
    bool fits = json_equal(found, wanted);
    json_decref(wanted);
    if (!fits)
        return kb_refuse(error, "the tensor %s is missing, or does not fit the architecture",
                         tensor->name);
    if (offset + bytes_of(tensor) > file->size)
        return kb_refuse(error, "the file is cut short");
    memcpy(tensor->data, file->data + offset, bytes_of(tensor));
    return all_finite(tensor) ||
           kb_refuse(error, "the tensor %s holds a number that is not finite", tensor->name);
}
