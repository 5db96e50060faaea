#include "train/run.h"

#include "train/running_score.h"
#include "train/weight_init.h"

bool kb_run_start(kb_run *run, const int *widths, kb_error *error) {
    kb_trainer *trainer = &run->trainer;
    const kb_game *game = trainer->options.setup.game;
    if (!kb_model_create(&trainer->model, game, widths, error) || !kb_trainer_open(trainer, error))
        return false;
    kb_weights_randomise(&trainer->model, trainer->parameters, trainer->options.seed);
    return true;
}

bool kb_run_widen(kb_run *run, const int *widths, kb_error *error) {
    const int *had = run->trainer.model.policy.shape.widths;
    // A new run takes up the latest features; one under way keeps its own.
    const kb_model *model = &run->trainer.model;
    bool outdated = model->version < model->game->features->version && run->trainer.steps == 0;
    if (!outdated && memcmp(widths, had, KB_STACK_LAYERS * sizeof *had) == 0)
        return true;
    if (widths[0] < had[0] || widths[1] < had[1] || widths[2] < had[2])
        return kb_refuse(error, "a net cannot shrink, and this one has first=%d,second=%d,third=%d",
                         had[0], had[1], had[2]);
    if (run->trainer.steps > 0)
        return kb_refuse(error, "a run under way cannot grow: widen a copy of %s", run->path);
    kb_trainer narrow = run->trainer;
    run->trainer = (kb_trainer){.options = narrow.options};
    bool ok = kb_run_start(run, widths, error);
    if (ok)
        kb_weights_inherit(&run->trainer.model, run->trainer.parameters, &narrow.model);
    kb_trainer_free(&narrow);
    return ok;
}

bool kb_run_measure(kb_run *run, kb_error *error) {
    kb_mean score;
    if (!kb_running_score(&run->trainer, &score, error))
        return false;
    if (score.count < 2)
        return true;
    if (run->curve_count == KB_MAX_CURVE) {
        run->curve_count /= 2;
        for (int i = 0; i < run->curve_count; i++)
            run->curve[i] = run->curve[2 * i];
    }
    run->curve[run->curve_count++] = (kb_curve_point){run->seconds, (double)run->trainer.games,
                                                      kb_mean_value(&score), kb_mean_error(&score)};
    return true;
}

void kb_run_free(kb_run *run) {
    kb_trainer_free(&run->trainer);
    kb_text_free(&run->commands);
}
