// `kibitz-botzone`: that command alone, which needs few enough libraries to be linked statically.
#include "cli/cli.h"

extern const kb_command kb_botzone_command;

int main(int argc, char **argv) {
    kb_error error = {0};
    kb_cli cli = {.command = &kb_botzone_command, .args = argv + 1, .arg_count = argc - 1};
    if (kb_botzone_command.run(&cli, &error))
        return 0;
    fprintf(stderr, "kibitz: %s\n", error.message);
    return error.status == KB_BAD_INPUT ? 2 : 1;
}
