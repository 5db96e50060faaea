#include "cli/cli.h"

#include "base/threads.h"
#include "host/exec.h"
#include "host/files.h"
#include "requests/requests.h"
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

bool kb_cli_missing(const kb_cli *cli, const char *what, kb_error *error) {
    const char *name = cli->command->name;
    return kb_refuse(error, "%s needs %s; see `kibitz %s --help`", name, what, name);
}

char *kb_cli_record(const kb_cli *cli, kb_error *error) {
    if (cli->text && cli->arg_count > 0) {
        kb_refuse(error, "there are two records, -e and \"%.40s\"; put the text after -e in quotes",
                  cli->args[0]);
        return NULL;
    }
    if (cli->text) {
        char *copy = strdup(cli->text);
        if (!copy)
            kb_no_memory(error);
        return copy;
    }
    if (cli->arg_count == 0) {
        kb_cli_missing(cli, "a record: a file, - for standard input, or -e 'TEXT'", error);
        return NULL;
    }
    const char *path = cli->args[0];
    if (strchr(path, ':') && access(path, F_OK) != 0) {
        kb_refuse(error, "there is no file \"%.100s\"; to type a record, put -e before it", path);
        return NULL;
    }
    return kb_note_input(path, error) ? kb_read_text(path, KB_MAX_RECORD_BYTES, error) : NULL;
}

bool kb_cli_claim(const kb_cli *cli, kb_output *output, const char *path, kb_error *error) {
    return kb_output_claim(output, path, cli->force ? KB_REPLACE : KB_CREATE, error);
}

static char *read_input(const char *path, size_t limit, size_t *size, kb_error *error) {
    return kb_note_input(path, error) ? kb_read_file(path, limit, size, error) : NULL;
}

static const kb_cluster *shared_cluster; // a host's functions take no context

static char *read_shared_input(const char *path, size_t limit, size_t *size, kb_error *error) {
    return kb_note_input(path, error) ? shared_cluster->read_file(path, limit, size, error) : NULL;
}

kb_host kb_cli_host(void) {
    return (kb_host){.read_file = read_input, .outside = &kb_exec_bot.kind};
}

kb_host kb_cli_shared_host(const kb_cli *cli) {
    kb_host host = kb_cli_host();
    shared_cluster = cli->cluster;
    if (shared_cluster)
        host.read_file = read_shared_input;
    return host;
}

int kb_cli_cores(const kb_cli *cli) {
    return cli->cluster ? cli->cluster->cores : kb_cores();
}

void kb_cli_print_text(kb_text *text) {
    fputs(kb_text_string(text), stdout);
    kb_text_free(text);
}

bool kb_cli_print_json(const json_t *object, kb_error *error) {
    char *line = kb_json_line(object);
    if (!line)
        return kb_no_memory(error);
    puts(line);
    free(line);
    return true;
}

bool kb_cli_flush(kb_error *error) {
    if (fflush(stdout) != 0)
        return kb_fail(error, "cannot write to standard output: %s", strerror(errno));
    return !ferror(stdout) || kb_fail(error, "cannot write to standard output");
}

static atomic_bool stop;

static void on_stop(int number) {
    if (atomic_exchange(&stop, true) && number == SIGINT) {
        signal(SIGINT, SIG_DFL);
        raise(SIGINT);
    }
}

atomic_bool *kb_cli_catch_stop(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction action = {.sa_handler = on_stop};
    for (int i = 0; i < KB_COUNT(numbers); i++) {
        struct sigaction old;
        sigaction(numbers[i], NULL, &old);
        if (numbers[i] != SIGHUP || old.sa_handler != SIG_IGN) // as under nohup
            sigaction(numbers[i], &action, NULL);
    }
    return &stop;
}
