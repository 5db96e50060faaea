#include "train/run_files.h"

#include "host/chart.h"
#include "host/files.h"
#include "train/checkpoint.h"
#include <stdio.h>
#include <stdlib.h>

#define TABLE_HEADER "seconds,games,score,error"
#define CHART_AXIS "games of training"
#define MAX_CURVE_BYTES (1 << 20)

kb_file_name kb_run_name(const char *path, kb_run_file file) {
    static const char *const endings[KB_RUN_FILES] = {"", ".checkpoint", ".csv", ".svg"};
    kb_file_name name;
    snprintf(name.chars, sizeof name.chars, "%s%s", path, endings[file]);
    return name;
}

bool kb_run_exists(const kb_run *run) {
    return kb_rank(run->trainer.options.cluster) == 0 &&
           kb_bytes_held(kb_run_name(run->path, KB_RUN_CHECKPOINT).chars) > 0;
}

static bool read_net(kb_run *run, const char *bytes, size_t size, kb_error *error) {
    kb_trainer *trainer = &run->trainer;
    kb_tensor_file file;
    bool ok = kb_tensors_open(&file, bytes, size, KB_NET_FORMAT, KB_PACKED_NET_VERSION, error) &&
              kb_model_read(&trainer->model, trainer->options.setup.game, &file, error) &&
              kb_trainer_open(trainer, error);
    kb_text_add(&run->commands, "%s", kb_tensors_note(&file, "commands"));
    kb_tensors_close(&file);
    return ok;
}

bool kb_run_resume(kb_run *run, kb_error *error) {
    const kb_train_options *options = &run->trainer.options;
    bool whole = kb_run_exists(run);
    if (!kb_cluster_broadcast(options->cluster, &whole, sizeof whole, error))
        return false;
    kb_file_name name = kb_run_name(run->path, whole ? KB_RUN_CHECKPOINT : KB_RUN_NET);
    size_t size;
    size_t limit = whole ? KB_MAX_CHECKPOINT_BYTES : KB_MAX_NET_BYTES;
    // Not through the host, whose files are inputs and may not be replaced.
    char *bytes = (options->cluster ? options->cluster->read_file : kb_read_file)(name.chars, limit,
                                                                                  &size, error);
    bool ok = bytes && ((whole ? kb_checkpoint_read : read_net)(run, bytes, size, error) ||
                        kb_at(error, "%s", name.chars));
    free(bytes);
    return ok;
}

static char *write_net(const kb_run *run, size_t *size, kb_error *error) {
    json_t *metadata = kb_run_metadata(run, KB_NET_FORMAT, KB_NET_VERSION);
    char *bytes = kb_model_write(&run->trainer.model, metadata, size, error);
    json_decref(metadata);
    return bytes;
}

static char *bytes_of(kb_text *text, size_t *size, kb_error *error) {
    *size = text->length;
    if (text->failed) {
        kb_text_free(text);
        kb_no_memory(error);
    }
    return text->chars;
}

static char *write_table(const kb_run *run, size_t *size, kb_error *error) {
    kb_text text = {0};
    kb_text_add(&text, TABLE_HEADER "\n");
    for (const kb_curve_point *p = run->curve; p < run->curve + run->curve_count; p++)
        kb_text_add(&text, "%.1f,%.0f,%.4f,%.4f\n", p->seconds, p->games, p->score, p->error);
    return bytes_of(&text, size, error);
}

static char *write_chart(const kb_run *run, size_t *size, kb_error *error) {
    kb_chart_point points[KB_MAX_CURVE];
    kb_text text = {0};
    char y_name[80];
    snprintf(y_name, sizeof y_name, "score against %s", kb_opponent_spec(&run->trainer.options));
    for (int i = 0; i < run->curve_count; i++)
        points[i] =
            (kb_chart_point){run->curve[i].games, run->curve[i].score, run->curve[i].error, NULL};
    kb_chart chart = {.title = run->trainer.model.game->name,
                      .x_name = CHART_AXIS,
                      .y_name = y_name,
                      .points = points,
                      .count = run->curve_count};
    kb_chart_write(&chart, &text);
    return bytes_of(&text, size, error);
}

bool kb_run_is_foreign(const kb_run *run, kb_run_file file) {
    kb_file_name name = kb_run_name(run->path, file);
    if (file == KB_RUN_NET || file == KB_RUN_CHECKPOINT || kb_bytes_held(name.chars) == 0)
        return false;
    char *text = kb_read_text(name.chars, MAX_CURVE_BYTES, &(kb_error){0});
    bool foreign = !text || !strstr(text, file == KB_RUN_TABLE ? TABLE_HEADER : CHART_AXIS);
    free(text);
    return foreign;
}

char *kb_run_write(const kb_run *run, kb_run_file file, size_t *size, kb_error *error) {
    static char *(*const writers[KB_RUN_FILES])(const kb_run *, size_t *, kb_error *) = {
        write_net, kb_checkpoint_write, write_table, write_chart};
    return writers[file](run, size, error);
}
