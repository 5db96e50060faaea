#include "cli/commands/request.h"

#include <inttypes.h>
#include <stdlib.h>

static bool complete(const kb_cli *cli, json_t *request, kb_error *error) {
    char *record = kb_cli_record(cli, error);
    if (!record)
        return false;
    // Unchecked, so that the record's reader is the one to refuse what is not UTF-8.
    int failed = json_object_set_new(request, "record", json_string_nocheck(record));
    free(record);
    failed |= json_object_set_new(request, "do", json_string(cli->command->name));
    if (cli->seeded)
        failed |= json_object_set_new(request, "seed", json_sprintf("%" PRIu64, cli->seed));
    return !failed || kb_no_memory(error);
}

json_t *kb_cli_request(const kb_cli *cli, json_t *fields, kb_responder *responder,
                       kb_error *error) {
    json_t *reply = NULL;
    if (complete(cli, fields, error)) {
        responder->host = kb_cli_host();
        responder->seed = cli->seed;
        responder->stop = kb_cli_catch_stop();
        reply = kb_respond(responder, fields, error);
    }
    kb_responder_free(responder);
    json_decref(fields);
    return reply;
}

bool kb_cli_show(const kb_cli *cli, json_t *reply, void (*print)(const json_t *reply),
                 kb_error *error) {
    if (!reply)
        return false;
    bool printed = true;
    if (cli->json)
        printed = kb_cli_print_json(reply, error);
    else
        print(reply);
    json_decref(reply);
    return printed;
}

void kb_cli_note_hidden(void) {
    fputs("kibitz: ignoring the cards or moves that the seat to move cannot see; to use them, "
          "add open=on to the game\n",
          stderr);
}

void kb_cli_print_record(const json_t *reply) {
    fputs(kb_string_at(reply, "record"), stdout);
}

void kb_cli_print_moves(const json_t *moves) {
    for (size_t i = 0; i < json_array_size(moves); i++)
        printf("%s%s", i ? ", " : "", json_string_value(json_array_get(moves, i)));
    putchar('\n');
}

int kb_cli_move_width(const json_t *rows, size_t count) {
    int width = (int)strlen("move");
    for (size_t i = 0; i < count; i++)
        width = kb_max(width, (int)strlen(kb_string_at(json_array_get(rows, i), "move")));
    return width;
}
