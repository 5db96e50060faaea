#include "cli/commands/position.h"

#include "cli/commands/request.h"

void kb_cli_print_position(const json_t *reply) {
    const char *line = strchr(kb_string_at(reply, "position"), '\n') + 1; // past the version
    printf("\nThe position as read:\n");
    for (int length; *line; line += length + 1) {
        length = (int)strcspn(line, "\n");
        printf("  %.*s\n", length, line);
    }
}
