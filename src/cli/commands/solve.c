// `kibitz solve`
#include "cli/commands/position.h"
#include "cli/commands/request.h"

static void print(const json_t *reply) {
    const json_t *moves = json_object_get(reply, "moves"), *line = json_object_get(reply, "line");
    int width = kb_cli_move_width(moves, json_array_size(moves));
    printf("Value for seat %.0f: %s\n\n%-*s  value\n", kb_number_at(reply, "turn"),
           kb_string_at(reply, "value"), width, "move");
    for (size_t i = 0; i < json_array_size(moves); i++) {
        const json_t *row = json_array_get(moves, i);
        printf("%-*s  %s\n", width, kb_string_at(row, "move"), kb_string_at(row, "value"));
    }
    if (json_array_size(line) > 0) {
        printf("\nBest line: ");
        kb_cli_print_moves(line);
    }
    kb_cli_print_position(reply);
    printf("\n%.0f nodes in %.1f ms\n", kb_number_at(reply, "nodes"),
           1000 * kb_number_at(reply, "seconds"));
}

static bool run(kb_cli *cli, kb_error *error) {
    int ms = 0, memory = 0;
    const kb_flag flags[] = {
        {"ms", KB_FLAG_INT, &ms, 1, KB_MAX_SOLVE_MS, NULL},
        {"memory", KB_FLAG_INT, &memory, 1, KB_MAX_SOLVE_MEMORY, NULL},
        {0},
    };
    if (!kb_cli_parse(cli, flags, 1, error))
        return false;
    json_t *fields = json_pack("{so? so?}", "ms", ms ? json_integer(ms) : NULL, "memory",
                               memory ? json_integer(memory) : NULL);
    return kb_cli_show(cli, kb_cli_request(cli, fields, &(kb_responder){0}, error), print, error);
}

const kb_command kb_solve_command = {
    .name = "solve",
    .summary = "find the exact value of each move, with all cards open",
    .help = "Usage: kibitz solve RECORD [FLAGS]\n\n"
            "Says whether each move wins, draws or loses against perfect play with all cards\n"
            "open, and gives a best line. Ctrl-C prints what is known so far.\n" KB_RECORD_HELP
            "  --ms N        give up after N milliseconds; unsolved moves are `unknown`\n"
            "  --memory N    use at most N MiB for the table (default: 1024)\n" KB_SHARED_FLAGS_HELP
            "\nExamples:\n"
            "  kibitz solve -e 'game: doudizhu:players=2; hand1: KK5543; hand2: 225543'\n"
            "  kibitz solve -e 'game: durak; trump: H; hand1: AD 6H 10S; hand2: KD JH AS'\n"
            "  kibitz solve -e 'game: connect4; moves: 4, 4, 4' --ms 100 --json\n",
    .takes = KB_TAKES_RECORD | KB_TAKES_JSON | KB_TAKES_LANG,
    .run = run,
};
