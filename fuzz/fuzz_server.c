// A conversation with a new server.
#include "check.h"
#include "conversation.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size);
    converse(NULL, text);
    free(text);
    return 0;
}
