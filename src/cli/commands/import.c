// `kibitz import`
#include "cli/commands/request.h"

static bool run(kb_cli *cli, kb_error *error) {
    return kb_cli_parse(cli, NULL, 1, error) &&
           kb_cli_show(cli, kb_cli_request(cli, json_object(), &(kb_responder){0}, error),
                       kb_cli_print_record, error);
}

const kb_command kb_import_command = {
    .name = "import",
    .summary = "print another program's log as a record",
    .help =
        "Usage: kibitz import FILE [FLAGS]\n\n"
        "Reads a Botzone match log, a Botzone bot's input or an RLCard Showdown replay, and\n"
        "prints it as a record. Every command that takes a record takes these as they are.\n"
        "FILE may be - for standard input, or -e 'TEXT'.\n\n" KB_SHARED_FLAGS_HELP "\nExamples:\n"
        "  kibitz import -e '{\"requests\": [{\"bid\": [0], \"own\":"
        " [0,1,5,9,13,17,20,21,22,30,33,41,44,45,48,49,53]}]}'\n",
    .takes = KB_TAKES_RECORD | KB_TAKES_JSON | KB_TAKES_LANG,
    .run = run,
};
