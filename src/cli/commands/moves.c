// `kibitz moves`
#include "cli/commands/request.h"

static void print_moves(const json_t *reply) {
    const json_t *actors = json_object_get(reply, "actors"),
                 *moves = json_object_get(reply, "moves");
    double seat = kb_number_at(reply, "seat"), turn = kb_number_at(reply, "turn");
    if (!json_object_get(reply, "seat") || seat == turn)
        printf("Seat %.0f to move: ", turn);
    else
        printf("Seat %.0f, out of turn: %s", seat, json_array_size(moves) ? "" : "no move");
    kb_cli_print_moves(moves);
    if (json_array_size(actors) < 2)
        return;
    printf("Seats that may act:");
    for (size_t i = 0; i < json_array_size(actors); i++)
        printf(" %.0f", json_number_value(json_array_get(actors, i)));
    putchar('\n');
}

static void print(const json_t *reply) {
    const json_t *scores = json_object_get(reply, "scores");
    if (!scores) {
        print_moves(reply);
        return;
    }
    puts("The game is over.\n\nseat  score  points");
    for (size_t i = 0; i < json_array_size(scores); i++)
        printf("%4zu  %5g  %6.10g\n", i + 1, json_number_value(json_array_get(scores, i)),
               json_number_value(json_array_get(json_object_get(reply, "points"), i)));
}

static bool run(kb_cli *cli, kb_error *error) {
    int seat = 0;
    const kb_flag flags[] = {{"seat", KB_FLAG_INT, &seat, 1, KB_MAX_SEATS, NULL}, {0}};
    if (!kb_cli_parse(cli, flags, 1, error))
        return false;
    json_t *fields = json_pack("{so?}", "seat", seat ? json_integer(seat) : NULL);
    return kb_cli_show(cli, kb_cli_request(cli, fields, &(kb_responder){0}, error), print, error);
}

#define SEAT_HELP "  --seat N      list the moves of this seat, which may be out of turn\n"

const kb_command kb_moves_command = {
    .name = "moves",
    .summary = "list the legal moves",
    .help = "Usage: kibitz moves RECORD [FLAGS]\n\n"
            "Lists the legal moves of the seat to move, or the scores if the game is "
            "over.\n" KB_RECORD_HELP SEAT_HELP KB_SHARED_FLAGS_HELP "\nExamples:\n"
            "  kibitz moves -e 'game: tictactoe; moves: 4, 0'\n"
            "  kibitz moves -e 'game: durak; seed: 7' --json\n"
            "  kibitz moves -e 'game: doudizhu:players=2; hand1: KK5543; hand2: 225543'\n",
    .takes = KB_TAKES_RECORD | KB_TAKES_JSON | KB_TAKES_LANG,
    .run = run,
};
