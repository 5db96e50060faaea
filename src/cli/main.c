// The `kibitz` program: finds the command, runs it, and turns its error into an exit status.
#include "cli/cli.h"

#include "games/registry.h"
#include <strings.h>

extern const kb_command kb_moves_command, kb_view_command, kb_analyse_command, kb_solve_command,
    kb_bench_command, kb_engine_command, kb_play_command, kb_arena_command, kb_train_command,
    kb_selfplay_command, kb_review_command, kb_follow_command, kb_puzzle_command, kb_serve_command,
    kb_import_command, kb_botzone_command;

static const kb_command *const commands[] = {
    &kb_play_command,     &kb_puzzle_command, &kb_follow_command,  &kb_analyse_command,
    &kb_solve_command,    &kb_review_command, &kb_moves_command,   &kb_view_command,
    &kb_import_command,   &kb_arena_command,  &kb_bench_command,   &kb_train_command,
    &kb_selfplay_command, &kb_engine_command, &kb_botzone_command, &kb_serve_command,
};

static void print_help(void) {
    puts("Kibitz plays, solves and explains Durak and Dou Dizhu.\n\n"
         "Usage: kibitz COMMAND [ARGUMENTS]\n\n"
         "Commands:");
    for (int i = 0; i < KB_COUNT(commands); i++)
        printf("  %-9s %s\n", commands[i]->name, commands[i]->summary);
    printf("\nGames:");
    for (int i = 0; kb_game_at(i); i++)
        printf("%s %s", i ? "," : "", kb_game_at(i)->name);
    puts("\n\nExamples:\n"
         "  kibitz play durak\n"
         "  kibitz analyse -e 'game: durak; seed: 7'\n"
         "  kibitz solve -e 'game: doudizhu:players=2; hand1: KK5543; hand2: 225543'\n\n"
         "`kibitz COMMAND --help` describes a command, and `kibitz --version` gives the version.");
}

static bool is_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static const kb_command *find_command(const char *typed, kb_error *error) {
    const char *name = strcasecmp(typed, "analyze") == 0 ? "analyse" : typed;
    for (int i = 0; i < KB_COUNT(commands); i++)
        if (strcasecmp(commands[i]->name, name) == 0)
            return commands[i];
    kb_refuse(error, "unknown command \"%.40s\"; see `kibitz --help`", typed);
    return NULL;
}

static bool run(const kb_cluster *cluster, int count, char **words, kb_error *error) {
    if (count > 0 && strcmp(words[0], "--version") == 0) {
        puts("kibitz " KB_VERSION);
        return true;
    }
    bool help = count <= 0 || is_help(words[0]) || strcmp(words[0], "help") == 0;
    if (help && count <= 1) {
        print_help();
        return true;
    }
    const kb_command *command = find_command(words[help ? 1 : 0], error);
    if (!command)
        return false;
    for (int i = 1; i < count && strcmp(words[i], "--") != 0; i++)
        help = help || is_help(words[i]);
    if (help) {
        fputs(command->help, stdout);
        return true;
    }
    if (kb_rank(cluster) > 0 && !command->distributed)
        return true;
    kb_cli cli = {.command = command,
                  .cluster = command->distributed ? cluster : NULL,
                  .args = words + 1,
                  .arg_count = count - 1};
    return command->run(&cli, error);
}

int main(int argc, char **argv) {
    kb_error error = {0};
    const kb_cluster *cluster = kb_cluster_join();
    bool is_rank_zero = kb_rank(cluster) == 0;
    bool ok = (is_rank_zero || freopen("/dev/null", "w", stdout) ||
               kb_fail(&error, "cannot open /dev/null")) &&
              run(cluster, argc - 1, argv + 1, &error) && kb_cli_flush(&error);
    // A launcher kills the job once a rank exits with an error, so only the one that reports it
    // does.
    if (kb_cluster_leave(ok, &error) || !is_rank_zero)
        return 0;
    fflush(stdout); // so that the message comes last
    fprintf(stderr, "kibitz: %s\n", error.message);
    return error.status == KB_BAD_INPUT ? 2 : 1;
}
