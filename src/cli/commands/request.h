// For the commands that are one request about a record.
#pragma once

#include "cli/cli.h"
#include "requests/requests.h"

// The help lines for RECORD and for the flags that all of these commands have.
#define KB_RECORD_HELP "RECORD is a file, - for standard input, or -e 'TEXT'.\n\n"
#define KB_SHARED_FLAGS_HELP                                                                       \
    "  --json        print one JSON object\n"                                                      \
    "  --lang L      explain a wrong record in en, ru or zh\n"

// The reply to the request that has the command's name, for its RECORD and --seed and with the
// other `fields`, which it takes over. Ctrl-C ends a search with the answer so far.
// The responder comes zeroed but for `inspect`, and needs no freeing afterwards.
json_t *kb_cli_request(const kb_cli *cli, json_t *fields, kb_responder *responder, kb_error *error);

// Prints a reply, as it is under --json and otherwise by `print`, and frees it. False for NULL.
bool kb_cli_show(const kb_cli *cli, json_t *reply, void (*print)(const json_t *reply),
                 kb_error *error);

// Says on standard error that `analyse` has ignored part of a record.
void kb_cli_note_hidden(void);

// Prints a reply's `record`.
void kb_cli_print_record(const json_t *reply);

// Prints a list of moves on one line, as a record has them.
void kb_cli_print_moves(const json_t *moves);

// The width of the widest `move` among the first `count` rows, and at least that of the heading.
int kb_cli_move_width(const json_t *rows, size_t count);

static inline const char *kb_string_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static inline double kb_number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}
