// What the commands share: flags, records, output, progress and Ctrl-C.
// A command that fails returns false. main then prints its error as one line, and exits with 2
// for KB_BAD_INPUT and 1 otherwise. main also answers --help, and checks standard output.
#pragma once

#include "bots/bot.h"
#include "cli/output.h"
#include "host/cluster.h"
#include <jansson.h>

typedef struct kb_cli kb_cli;

// The flags that several commands have.
enum {
    KB_TAKES_SEED = 1,   // --seed N
    KB_TAKES_JSON = 2,   // --json
    KB_TAKES_LANG = 4,   // --lang en|ru|zh
    KB_TAKES_RECORD = 8, // -e TEXT; see kb_cli_record
    KB_TAKES_FORCE = 16, // --force; see kb_cli_claim
};

typedef struct {
    const char *name;
    const char *summary; // for the list of commands: lower case, no full stop
    const char *help;    // "Usage: ...", the flags, then "Examples:" with lines "  kibitz ..."
    unsigned takes;      // KB_TAKES_ bits
    bool distributed;    // every rank of kibitz-mpi runs it, but only rank 0's output is kept
    bool (*run)(kb_cli *cli, kb_error *error);
} kb_command;

struct kb_cli {
    const kb_command *command;
    const kb_cluster *cluster; // NULL unless the command runs on several ranks
    // The words after the command's name. kb_cli_parse leaves those that are not flags.
    char **args;
    int arg_count;
    // The rest is set by kb_cli_parse.
    uint64_t seed; // from the system unless `seeded`
    bool seeded, json, force;
    kb_lang lang;     // from the locale's variables unless --lang is given; error->lang too
    const char *text; // after -e, or NULL
};

typedef enum {
    KB_FLAG_SWITCH, // bool; takes no value
    KB_FLAG_INT,    // int, from min to max
    KB_FLAG_REAL,   // double, from min to max
    KB_FLAG_CHOICE, // int: the index of one of `words`
    KB_FLAG_TEXT,   // const char *
} kb_flag_kind;

// A table ends with {0}. A flag that is not typed leaves its value alone.
typedef struct {
    const char *name; // without the dashes
    kb_flag_kind kind;
    void *value;
    double min, max;
    const char *words; // such as "en|ru|zh"
} kb_flag;

// Reads `flags` (NULL for none) and the shared ones that the command takes, in any order.
// Refuses more than `most_args` other words.
bool kb_cli_parse(kb_cli *cli, const kb_flag *flags, int most_args, kb_error *error);

// Refuses a command line that lacks `what`, such as "a game", pointing to --help. Always false.
bool kb_cli_missing(const kb_cli *cli, const char *what, kb_error *error);

// The text of RECORD: that after -e, or the file (or `-`) in args[0]. The caller frees it.
char *kb_cli_record(const kb_cli *cli, kb_error *error);

// Claims a file that a flag names: it must be new, unless --force is given.
bool kb_cli_claim(const kb_cli *cli, kb_output *output, const char *path, kb_error *error);

// Files, which are noted as inputs, and `exec:` bots. A bot with a time limit uses every core.
kb_host kb_cli_host(void);

// For a distributed command: that host, but reading rank 0's files; and the default number of
// threads for a rank.
kb_host kb_cli_shared_host(const kb_cli *cli);
int kb_cli_cores(const kb_cli *cli);

// Prints the text, and frees it.
void kb_cli_print_text(kb_text *text);

// Prints the object on one line. NULL, as json_pack gives when it fails, is "out of memory".
bool kb_cli_print_json(const json_t *object, kb_error *error);

// Flushes standard output, and fails if any of it could not be written.
bool kb_cli_flush(kb_error *error);

// From now on Ctrl-C, SIGTERM and SIGHUP set the returned flag and interrupt a blocked read.
// The caller may clear it. Ctrl-C while it is still set ends the program.
atomic_bool *kb_cli_catch_stop(void);

// A bar on standard error, drawn only on a terminal. Start it as {0}; one thread at a time.
typedef struct {
    double started, drawn;
} kb_progress;

// `done` runs from 0 to 1, and the text follows the bar. Cheap: it draws ten times a second.
__attribute__((format(printf, 3, 4))) void kb_progress_show(kb_progress *progress, double done,
                                                            const char *format, ...);

// Wipes the bar, so that other text may be printed. It may be shown again.
void kb_progress_clear(kb_progress *progress);
