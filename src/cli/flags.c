// Command lines, read by getopt_long from a table.
#include "cli/cli.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/random.h>

enum { MAX_FLAGS = 32, FIRST_CODE = 256, NOT_A_FLAG = 1 };

static const char languages[] = "en|ru|zh"; // in the order of kb_lang

typedef struct {
    kb_flag flags[MAX_FLAGS];
    struct option options[MAX_FLAGS + 1];
    int count;
} flag_table;

static void add_flag(flag_table *table, kb_flag flag) {
    int has_value = flag.kind == KB_FLAG_SWITCH ? no_argument : required_argument;
    table->flags[table->count] = flag;
    table->options[table->count] =
        (struct option){flag.name, has_value, NULL, FIRST_CODE + table->count};
    table->count++;
}

// The index in `words` of the first `length` characters of `typed`, or -1.
static int find_word(const char *words, const char *typed, size_t length) {
    for (int index = 0; *words; index++) {
        size_t size = strcspn(words, "|");
        if (size == length && strncasecmp(words, typed, size) == 0)
            return index;
        words += size + (words[size] == '|');
    }
    return -1;
}

static bool read_number(const kb_flag *flag, const char *typed, kb_error *error) {
    bool whole = flag->kind == KB_FLAG_INT;
    char *end;
    double number = whole ? (double)strtoll(typed, &end, 10) : strtod(typed, &end);
    if (end == typed || *end || !(number >= flag->min && number <= flag->max))
        return kb_refuse(error, "--%s takes a %s from %.10g to %.10g, not \"%.40s\"", flag->name,
                         whole ? "whole number" : "number", flag->min, flag->max, typed);
    if (whole)
        *(int *)flag->value = (int)number;
    else
        *(double *)flag->value = number;
    return true;
}

static bool read_value(const kb_flag *flag, const char *typed, kb_error *error) {
    switch (flag->kind) {
    case KB_FLAG_SWITCH:
        *(bool *)flag->value = true;
        return true;
    case KB_FLAG_TEXT:
        *(const char **)flag->value = typed;
        return true;
    case KB_FLAG_CHOICE:
        *(int *)flag->value = find_word(flag->words, typed, strlen(typed));
        return *(int *)flag->value >= 0 ||
               kb_refuse(error, "--%s takes %s, not \"%.40s\"", flag->name, flag->words, typed);
    default:
        return read_number(flag, typed, error);
    }
}

static bool refuse_flag(const kb_cli *cli, const flag_table *table, int code, const char *typed,
                        kb_error *error) {
    if (code == ':')
        return kb_refuse(error, "%.40s needs a value", typed);
    if (optopt >= FIRST_CODE)
        return kb_refuse(error, "--%s takes no value", table->flags[optopt - FIRST_CODE].name);
    return kb_refuse(error, "unknown flag %.40s; see `kibitz %s --help`", typed,
                     cli->command->name);
}

static bool read_flags(kb_cli *cli, const flag_table *table, kb_error *error) {
    // getopt_long skips argv[0], which is the command's name. With "-" it keeps the words in
    // order whatever the environment says, and with ":" it prints nothing.
    char **argv = cli->args - 1;
    int argc = cli->arg_count + 1;
    const char *letters = cli->command->takes & KB_TAKES_RECORD ? "-:e:" : "-:";
    cli->arg_count = 0;
    for (;;) {
        const char *typed = argv[optind];
        int code = getopt_long(argc, argv, letters, table->options, NULL);
        if (code == -1)
            break;
        if (code == NOT_A_FLAG)
            cli->args[cli->arg_count++] = optarg;
        else if (code == 'e' && cli->text)
            return kb_refuse(error, "-e is given twice; join the lines of a record with \";\"");
        else if (code == 'e')
            cli->text = optarg;
        else if (code < FIRST_CODE || code >= FIRST_CODE + table->count)
            return refuse_flag(cli, table, code, typed, error);
        else if (!read_value(&table->flags[code - FIRST_CODE], optarg, error))
            return false;
    }
    while (optind < argc) // those after "--"
        cli->args[cli->arg_count++] = argv[optind++];
    return true;
}

// Read from the variables, because the locale that they name need not be installed.
static int locale_language(void) {
    static const char *const variables[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
    for (int i = 0; i < KB_COUNT(variables); i++) {
        const char *locale = getenv(variables[i]);
        if (locale && *locale)
            return kb_max(find_word(languages, locale, strcspn(locale, "_.-@")), KB_ENGLISH);
    }
    return KB_ENGLISH;
}

static bool read_seed(kb_cli *cli, const char *typed, kb_error *error) {
    cli->seeded = typed != NULL;
    if (typed)
        return kb_read_number(typed, &cli->seed) ||
               kb_refuse(error, "--seed takes a whole number below 2^64, not \"%.40s\"", typed);
    if (getentropy(&cli->seed, sizeof cli->seed) != 0)
        return kb_fail(error, "the system gives no random seed: %s", strerror(errno));
    cli->seed >>= 11; // 53 bits, which JSON carries whole
    return true;
}

bool kb_cli_parse(kb_cli *cli, const kb_flag *flags, int most_args, kb_error *error) {
    unsigned takes = cli->command->takes;
    const char *seed = NULL;
    int lang = takes & KB_TAKES_LANG ? locale_language() : KB_ENGLISH;
    flag_table table = {0};
    for (; flags && flags->name; flags++)
        add_flag(&table, *flags);
    if (takes & KB_TAKES_SEED)
        add_flag(&table, (kb_flag){"seed", KB_FLAG_TEXT, .value = &seed});
    if (takes & KB_TAKES_JSON)
        add_flag(&table, (kb_flag){"json", KB_FLAG_SWITCH, .value = &cli->json});
    if (takes & KB_TAKES_FORCE)
        add_flag(&table, (kb_flag){"force", KB_FLAG_SWITCH, .value = &cli->force});
    if (takes & KB_TAKES_LANG)
        add_flag(&table, (kb_flag){"lang", KB_FLAG_CHOICE, &lang, .words = languages});
    if (!read_flags(cli, &table, error))
        return false;
    cli->lang = error->lang = (kb_lang)lang;
    if (cli->arg_count > most_args)
        return kb_refuse(error, "unexpected \"%.40s\"; see `kibitz %s --help`",
                         cli->args[most_args], cli->command->name);
    return read_seed(cli, seed, error) &&
           kb_cluster_broadcast(cli->cluster, &cli->seed, sizeof cli->seed, error);
}
