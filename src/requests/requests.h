// JSON requests and their replies, as docs/developers/protocol.md describes them. The commands, the
// engine protocol and every other front end go through here. Nothing here opens a file or prints.
#pragma once

#include "requests/language.h"
#include "requests/responder.h"
#include <jansson.h>

#define KB_MAX_REQUEST_BYTES (2 << 20)

// The reply as a new object without `id`, or NULL. The request's `lang` sets error->lang.
json_t *kb_respond(kb_responder *responder, const json_t *request, kb_error *error);

// The reply to one line of the protocol, whatever its bytes; a failure is a reply too. The caller
// frees it. NULL only if memory runs out.
char *kb_respond_line(kb_responder *responder, const char *line, size_t length);
// The same, but `error` gives the default language, and its status says how the request went.
char *kb_respond_text(kb_responder *responder, const char *line, size_t length, kb_error *error);

// An object as one line, with no line end. The caller frees it.
char *kb_json_line(const json_t *object);
