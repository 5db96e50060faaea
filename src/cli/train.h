// What `train` hands to each of its methods.
#pragma once

#include "cli/cli.h"

typedef struct {
    kb_setup setup; // of a game that has features
    const char *out;
    double minutes; // 0 if not given, as are the next two
    int games, threads;
    bool resume, all_rules;
} kb_train_flags;

// Self-play with a policy and a critic.
bool kb_train_selfplay(const kb_cli *cli, const kb_train_flags *flags, kb_error *error);
