#include "cli/train/classic.h"

#include "classic/fit.h"
#include "classic/imitate.h"
#include "host/files.h"
#include "host/log_read.h"
#include <stdio.h>
#include <stdlib.h>

#define DEFAULT_HIDDEN 128
#define DEFAULT_GAMES 100000 // of imitation

typedef struct {
    const kb_train_flags *flags;
    kb_classic_learner learner;
    kb_fit_dataset dataset;
    kb_output file;
    int64_t games;
} training;

static bool read_log(training *t, kb_error *error) {
    const kb_train_flags *flags = t->flags;
    if (!kb_note_input(flags->csv, error))
        return false;
    kb_log log = {0};
    char *text = kb_read_text(flags->csv, KB_MAX_LOG_BYTES, error);
    bool ok = text && (kb_log_read(&log, text, t->learner.net.board, flags->forks, error) ||
                       kb_at(error, "%.100s", flags->csv));
    free(text);
    ok = ok && kb_fit_dataset_from(&t->dataset, &log, flags->forks, error);
    t->games = log.games;
    kb_log_free(&log);
    return ok;
}

static bool save(training *t, kb_error *error) {
    const char *method = !t->flags->csv ? "imitate" : t->flags->forks ? "log --forks" : "log";
    size_t size;
    char *bytes = kb_sigmoid_write(&t->learner.net, method, t->games, &size, error);
    bool ok = bytes && kb_output_write(&t->file, bytes, size, error);
    free(bytes);
    return ok;
}

static double progress_of(const training *t, double seconds) {
    const kb_train_flags *flags = t->flags;
    double by_time = flags->minutes > 0 ? seconds / (flags->minutes * 60) : 0;
    int steps = flags->games;
    if (steps == 0 && flags->minutes == 0)
        steps = flags->csv ? kb_fit_batches(&t->dataset) : DEFAULT_GAMES;
    return fmax(by_time, steps ? (double)t->learner.steps / steps : 0);
}

static void teach(training *t, const atomic_bool *stop) {
    kb_progress bar = {0};
    double start = kb_now(), done;
    while ((done = progress_of(t, kb_now() - start)) < 1 && !*stop) {
        if (t->flags->csv) {
            kb_fit(&t->learner, &t->dataset, done);
        } else {
            kb_imitate(&t->learner, &t->flags->setup, done);
            t->games++;
        }
        kb_progress_show(&bar, done, "%lld games", (long long)t->games);
    }
    kb_progress_clear(&bar);
    if (done < 1) {
        fprintf(stderr, "kibitz: stopped early; the net is saved as it stands\n");
        kb_output_stopped(&t->file, KB_ENGLISH);
    }
}

static bool report(const kb_cli *cli, const training *t, double seconds, kb_error *error) {
    if (!cli->json) {
        printf("%lld games in %.1f s. The net is %s.\n", (long long)t->games, seconds,
               kb_text_string(&t->file.path));
        return true;
    }
    json_t *reply = json_pack("{sI sf}", "games", (json_int_t)t->games, "seconds", seconds);
    bool ok = kb_cli_print_json(reply, error);
    json_decref(reply);
    return ok;
}

bool kb_train_classic(const kb_cli *cli, const kb_train_flags *flags, kb_error *error) {
    double start = kb_now();
    training t = {.flags = flags};
    int hidden = flags->hidden ? flags->hidden : DEFAULT_HIDDEN;
    bool ok = kb_classic_learner_open(&t.learner, flags->setup.game, hidden, cli->seed, error) &&
              (!flags->csv || read_log(&t, error)) && kb_cli_claim(cli, &t.file, flags->out, error);
    if (ok)
        teach(&t, kb_cli_catch_stop());
    ok = ok && save(&t, error) && report(cli, &t, kb_now() - start, error);
    kb_output_free(&t.file);
    kb_fit_dataset_free(&t.dataset);
    kb_classic_learner_free(&t.learner);
    return ok;
}
