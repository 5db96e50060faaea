// Sending JSON to one client.
#pragma once

#include "server/hub/state.h"

// Takes over `message`, which may be NULL.
void kb_client_send(kb_client *client, json_t *message);
// Sets the error that goes with the code "storage". Always false.
bool kb_cannot_save(kb_error *error);
// Sends an error. `reply` holds the id. `code` may be NULL.
void kb_client_refuse(kb_client *client, const json_t *reply, const char *code,
                      const kb_error *error);
