// Reading a client's message.
#pragma once

#include "base/error.h"
#include <jansson.h>

// Sets *message to the object. If that is refused, *message holds just the `id`, or is NULL if none
// can be made out, so that the client knows which message went wrong.
bool kb_message_read(const char *text, size_t length, json_t **message, kb_error *error);
