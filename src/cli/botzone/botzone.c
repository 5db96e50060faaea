// `kibitz botzone`: Botzone's protocol on standard input and output.
#include "cli/botzone/player.h"
#include "cli/cli.h"
#include <stdlib.h>

// Botzone gives a move about a second on one core, start-up included, and a process 256 MB.
enum { MOVE_MS = 500, MEMORY_MIB = 64, LINE_BYTES = KB_MAX_RECORD_BYTES };

static bool print_response(const json_t *response, bool once, kb_error *error) {
    json_t *output = json_pack("{sO}", "response", response);
    bool printed = kb_cli_print_json(output, error);
    json_decref(output);
    if (printed && !once)
        puts(">>>BOTZONE_REQUEST_KEEP_RUNNING<<<");
    return printed && kb_cli_flush(error);
}

static bool serve(kb_botzone_player *player, char *line, bool once, kb_error *error) {
    while (!(once && player->input) && fgets(line, LINE_BYTES + 2, stdin)) {
        if (strlen(line) > LINE_BYTES)
            return kb_refuse(error, "a line holds at most %d bytes", LINE_BYTES);
        if (!line[strspn(line, " \t\r\n")])
            continue;
        const json_t *response = kb_botzone_answer(player, line, error);
        if (!response || !print_response(response, once, error))
            return false;
    }
    return player->input || kb_refuse(error, "there is no request on standard input");
}

static bool run(kb_cli *cli, kb_error *error) {
    kb_botzone_player player = {.responder.host = kb_cli_host()};
    bool once = false;
    const kb_flag flags[] = {{"bot", KB_FLAG_TEXT, .value = &player.spec},
                             {"once", KB_FLAG_SWITCH, .value = &once},
                             {0}};
    if (!kb_cli_parse(cli, flags, 0, error))
        return false;
    player.responder.seed = cli->seed;
    player.responder.host.threads = 1;
    player.responder.host.ms = MOVE_MS;
    player.responder.host.memory = MEMORY_MIB;
    char *line = malloc(LINE_BYTES + 2);
    bool served = line ? serve(&player, line, once, error) : kb_no_memory(error);
    free(line);
    kb_botzone_player_free(&player);
    return served;
}

const kb_command kb_botzone_command = {
    .name = "botzone",
    .summary = "play Dou Dizhu on Botzone",
    .help =
        "Usage: kibitz botzone [FLAGS]\n\n"
        "Plays FightTheLandlord and FightTheLandlord2 on standard input and output. It answers\n"
        "a line of JSON, asks to be kept running, and goes on until its input ends.\n\n"
        "  --bot BOT   who plays (expert). Unless its spec says otherwise, it has 500 ms,\n"
        "              one thread and 64 MiB for a search\n"
        "  --once      answer one line, and end without asking to be kept running\n"
        "  --seed N    for the bot\n\n"
        "Examples:\n"
        "  echo '{\"requests\": [{\"bid\": [0], \"own\":"
        " [0,1,5,9,13,17,20,21,22,30,33,41,44,45,48,49,53]}]}' | kibitz botzone\n",
    .takes = KB_TAKES_SEED,
    .run = run,
};
