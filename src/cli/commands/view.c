// `kibitz view`
#include "cli/commands/request.h"

static bool run(kb_cli *cli, kb_error *error) {
    int seat = 0;
    const kb_flag flags[] = {{"seat", KB_FLAG_INT, &seat, 1, KB_MAX_SEATS, NULL}, {0}};
    return kb_cli_parse(cli, flags, 1, error) && (seat || kb_cli_missing(cli, "--seat N", error)) &&
           kb_cli_show(
               cli, kb_cli_request(cli, json_pack("{si}", "seat", seat), &(kb_responder){0}, error),
               kb_cli_print_record, error);
}

const kb_command kb_view_command = {
    .name = "view",
    .summary = "print a record as one seat sees it",
    .help = "Usage: kibitz view RECORD --seat N [FLAGS]\n\n"
            "Prints the record with ? for each card or move that the seat has not "
            "seen.\n" KB_RECORD_HELP "  --seat N      the seat, from 1\n" KB_SHARED_FLAGS_HELP
            "\nExamples:\n"
            "  kibitz view -e 'game: durak; seed: 7' --seat 1\n"
            "  kibitz view -e 'game: doudizhu; seed: 7; moves: bid 1, pass, pass' --seat 2\n",
    .takes = KB_TAKES_RECORD | KB_TAKES_JSON | KB_TAKES_LANG,
    .run = run,
};
