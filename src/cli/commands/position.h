// Shows how a command has read its record, so that a misread card does not go unnoticed.
#pragma once

#include <jansson.h>

// Prints the reply's `position`, after an empty line.
void kb_cli_print_position(const json_t *reply);
