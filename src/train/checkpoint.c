#include "train/checkpoint.h"

#include <stdio.h>
#include <stdlib.h>

#define FORMAT "checkpoint"
#define VERSION 1
#define TENSORS (3 * KB_MAX_NETS)

static int list_tensors(const kb_trainer *trainer, kb_tensor *tensors) {
    static const char *const parts[] = {"weights", "mean", "square"};
    int count = 3 * kb_trainer_nets(trainer);
    for (int i = 0; i < count; i++) {
        const kb_parameters *parameters = &trainer->parameters[i / 3];
        float *const data[] = {parameters->exact, parameters->mean, parameters->square};
        tensors[i] =
            (kb_tensor){"", sizeof(float), 1, kb_trainer_net(trainer, i / 3)->size, data[i % 3]};
        snprintf(tensors[i].name, sizeof tensors[i].name, "%s.%s", kb_net_name(i / 3),
                 parts[i % 3]);
    }
    return count;
}

json_t *kb_run_metadata(const kb_run *run, const char *format, int version) {
    json_t *metadata = kb_tensors_metadata(format, version);
    json_t *more = json_pack("{ss so so}", "commands", kb_text_string(&run->commands), "games",
                             json_sprintf("%lld", (long long)run->trainer.games), "seconds",
                             json_sprintf("%.3f", run->seconds));
    if (json_object_update_new(metadata, more) == 0)
        return metadata;
    json_decref(metadata);
    return NULL;
}

static bool add_progress(const kb_run *run, json_t *metadata) {
    kb_text curve = {0};
    for (const kb_curve_point *p = run->curve; p < run->curve + run->curve_count; p++)
        kb_text_add(&curve, "%.3f %.0f %.5f %.5f\n", p->seconds, p->games, p->score, p->error);
    json_t *more = json_pack("{ss so so}", "curve", kb_text_string(&curve), "steps",
                             json_sprintf("%lld", (long long)run->trainer.steps), "seed",
                             json_sprintf("%llu", (unsigned long long)run->trainer.options.seed));
    bool ok = json_object_update_new(metadata, more) == 0 && !curve.failed;
    kb_text_free(&curve);
    return ok;
}

char *kb_checkpoint_write(const kb_run *run, size_t *size, kb_error *error) {
    kb_tensor tensors[TENSORS];
    char *bytes = NULL;
    json_t *metadata = kb_run_metadata(run, FORMAT, VERSION);
    int count = list_tensors(&run->trainer, tensors);
    if (add_progress(run, metadata) && kb_model_describe(&run->trainer.model, metadata))
        bytes = kb_tensors_write(tensors, count, metadata, size, error);
    else
        kb_no_memory(error);
    json_decref(metadata);
    return bytes;
}

static void read_curve(kb_run *run, const char *text) {
    for (char *end; run->curve_count < KB_MAX_CURVE; text = end) {
        kb_curve_point point = {.seconds = strtod(text, &end)};
        if (end == text)
            return;
        point.games = strtod(end, &end);
        point.score = strtod(end, &end);
        point.error = strtod(end, &end);
        run->curve[run->curve_count++] = point;
    }
}

static bool read_progress(kb_run *run, const kb_tensor_file *file, kb_error *error) {
    uint64_t games, steps;
    run->seconds = strtod(kb_tensors_note(file, "seconds"), NULL);
    if (!kb_read_number(kb_tensors_note(file, "games"), &games) ||
        !kb_read_number(kb_tensors_note(file, "steps"), &steps) || (games | steps) >> 62 ||
        !kb_read_number(kb_tensors_note(file, "seed"), &run->trainer.options.seed) ||
        !(run->seconds >= 0))
        return kb_refuse(error, "the checkpoint's counts are damaged");
    run->trainer.games = (int64_t)games;
    run->trainer.steps = (int64_t)steps;
    kb_text_add(&run->commands, "%s", kb_tensors_note(file, "commands"));
    read_curve(run, kb_tensors_note(file, "curve"));
    return true;
}

static bool read_parameters(kb_trainer *trainer, const kb_tensor_file *file, kb_error *error) {
    kb_tensor tensors[TENSORS];
    int count = list_tensors(trainer, tensors);
    for (int i = 0; i < count; i++)
        if (!kb_tensors_read(file, &tensors[i], error))
            return false;
    for (int net = 0; net < kb_trainer_nets(trainer); net++) {
        const kb_parameters *parameters = &trainer->parameters[net];
        for (size_t i = 0; i < kb_trainer_net(trainer, net)->size; i++)
            parameters->rounded[i] = kb_half_from_float(parameters->exact[i]);
    }
    kb_model_prepare(&trainer->model);
    return true;
}

bool kb_checkpoint_read(kb_run *run, const char *bytes, size_t size, kb_error *error) {
    kb_trainer *trainer = &run->trainer;
    kb_tensor_file file;
    bool ok = kb_tensors_open(&file, bytes, size, FORMAT, VERSION, error) &&
              kb_model_create_for(&trainer->model, trainer->options.setup.game, &file, error) &&
              kb_trainer_open(trainer, error) && read_parameters(trainer, &file, error) &&
              read_progress(run, &file, error);
    kb_tensors_close(&file);
    return ok;
}
