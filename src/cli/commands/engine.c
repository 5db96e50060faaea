// `kibitz engine`: one request a line in, one reply a line out.
#include "cli/commands/request.h"

#include <errno.h>
#include <stdlib.h>

// One byte more than a request may have, so that a longer line shows as too long.
enum { LINE_CAPACITY = KB_MAX_REQUEST_BYTES + 1 };

// False at the end of the input. A line that is too long may never end, so it is handed over as
// soon as it fills the buffer, and the next call, which finds that `length`, skips the rest.
static bool read_line(char *line, size_t *length) {
    int byte = 0;
    while (*length == LINE_CAPACITY && (byte = getchar_unlocked()) != EOF && byte != '\n')
        continue;
    *length = 0;
    while (*length < LINE_CAPACITY && (byte = getchar_unlocked()) != EOF && byte != '\n')
        line[(*length)++] = (char)byte;
    line[*length] = '\0';
    return byte != EOF || *length > 0;
}

static bool serve(kb_responder *responder, char *line, kb_error *error) {
    bool noted = false;
    size_t length = 0;
    while (read_line(line, &length)) {
        const char *request = line;
        if (length < LINE_CAPACITY) {
            kb_skip(&request, "\xef\xbb\xbf"); // a byte order mark
            if (request + strspn(request, " \t\r") == line + length)
                continue;
        }
        char *reply = kb_respond_line(responder, request, length - (size_t)(request - line));
        if (!reply)
            return kb_no_memory(error);
        puts(reply);
        free(reply);
        if (!kb_cli_flush(error))
            return false;
        // Only once: a client that does not read standard error must not fill its pipe.
        if (responder->ignored_hidden && !noted)
            kb_cli_note_hidden();
        noted = responder->ignored_hidden;
    }
    return !ferror(stdin) || kb_fail(error, "cannot read standard input: %s", strerror(errno));
}

static bool run(kb_cli *cli, kb_error *error) {
    if (!kb_cli_parse(cli, NULL, 0, error))
        return false;
    kb_responder responder = {.host = kb_cli_host(), .seed = cli->seed};
    responder.host.outside = NULL; // requests may come from anywhere, so none starts a program
    char *line = malloc(LINE_CAPACITY + 1);
    bool served = line ? serve(&responder, line, error) : kb_no_memory(error);
    free(line);
    kb_responder_free(&responder);
    return served;
}

const kb_command kb_engine_command = {
    .name = "engine",
    .summary = "answer JSON requests from another program",
    .help =
        "Usage: kibitz engine [--seed N]\n\n"
        "Reads one JSON request a line from standard input, and writes one reply a line.\n"
        "A reply repeats the request's \"id\". A bad request gets an \"error\".\n\n"
        "  \"do\"       other fields\n"
        "  new        game, seed\n"
        "  play       record, move\n"
        "  state      record, seat\n"
        "  moves      record\n"
        "  view       record, seat\n"
        "  analyse    record, bot, seed, legal\n"
        "  solve      record, ms, memory\n\n"
        "  --seed N   where requests without a seed get theirs (default: the system)\n\n"
        "Examples:\n"
        "  echo '{\"id\":1,\"do\":\"new\",\"game\":\"durak\",\"seed\":7}' | kibitz engine\n"
        "  echo '{\"do\":\"analyse\",\"record\":\"game: tictactoe; moves: 4\"}' | kibitz engine\n",
    .takes = KB_TAKES_SEED,
    .run = run,
};
