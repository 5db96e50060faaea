// What `train` hands to each of its methods.
#pragma once

#include "cli/cli.h"

typedef struct {
    kb_setup setup;        // of a game that has features
    const char *out, *csv; // `csv` is NULL unless the method reads a log
    double minutes;        // 0 if not given, as are the next three
    int games, threads, hidden;
    const char *against, *layers; // NULL if not given
    double rate;                  // 0 if not given
    int muon;                     // the choice of --optimiser; below 0 if not given
    double sparring;              // below 0 if not given
    bool resume, all_rules, forks;
} kb_train_flags;
