// `exec:COMMAND` bots: outside programs that speak the engine protocol. The command is run by
// /bin/sh, once for each seat, at its first question. A program that hangs, dies, floods or answers
// illegally is killed, the question fails with KB_FAILED, and the next question starts it again.
#pragma once

#include "bots/kind.h"

#define KB_MAX_TIMEOUT 86400

// kb_host.outside points to the `kind` of kb_exec_bot, or of a copy with another timeout.
typedef struct {
    kb_bot_kind kind;
    double timeout; // seconds for a move, starting the program included
} kb_outside;

extern const kb_outside kb_exec_bot;
