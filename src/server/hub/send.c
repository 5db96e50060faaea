#include "server/hub/send.h"

#include "requests/requests.h"
#include <stdlib.h>

void kb_client_send(kb_client *client, json_t *message) {
    char *text = kb_json_line(message);
    if (text)
        client->hub->settings.send(client->peer, text, strlen(text));
    free(text);
    json_decref(message);
}

bool kb_cannot_save(kb_error *error) {
    return kb_fail(error, "the server cannot save just now, so nothing has changed; try again");
}

void kb_client_refuse(kb_client *client, const json_t *reply, const char *code,
                      const kb_error *error) {
    if (!code)
        code = error->status == KB_BAD_INPUT ? "bad_request" : "failed";
    kb_client_send(client, json_pack("{sO? ss ss}", "id", json_object_get(reply, "id"), "error",
                                     error->message, "code", code));
}
