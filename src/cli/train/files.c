#include "cli/train/files.h"

#include "host/files.h"
#include <stdlib.h>
#include <unistd.h>

static bool are_all_free(const char *net) {
    for (kb_run_file file = 0; file < KB_RUN_FILES; file++)
        if (kb_bytes_held(kb_run_name(net, file).chars) > 0)
            return false;
    return true;
}

// Switches all four files to the same numbered name, so that --resume finds them together.
static void switch_to_free_name(kb_train_files *files, const char *path) {
    kb_text net = {0};
    int number = 2;
    do
        kb_write_numbered_name(path, number++, &net);
    while (!net.failed && !are_all_free(kb_text_string(&net)));
    for (kb_run_file file = 0; file < KB_RUN_FILES; file++)
        kb_output_take_free(&files->current[file], kb_run_name(kb_text_string(&net), file).chars);
    kb_text_free(&net);
}

bool kb_train_files_claim(kb_train_files *files, const kb_run *run, bool resume, bool force,
                          kb_error *error) {
    if (!kb_check_not_input(run->path, error))
        return false;
    if (!resume && !force && kb_run_exists(run))
        return kb_refuse(error,
                         "%.200s.checkpoint holds an earlier run: add --resume to go on with it, "
                         "or --force to replace it",
                         run->path);
    bool waits = !resume && !are_all_free(run->path);
    for (kb_run_file file = 0; file < KB_RUN_FILES; file++) {
        bool goes_on = resume && !kb_run_is_foreign(run, file);
        if (!kb_output_claim(waits ? &files->replaced[file] : &files->current[file],
                             kb_run_name(run->path, file).chars,
                             goes_on ? KB_CONTINUE
                             : force ? KB_REPLACE
                                     : KB_CREATE,
                             error))
            return false;
    }
    if (waits)
        switch_to_free_name(files, run->path);
    return true;
}

static bool write_files(kb_output *outputs, const kb_run *run, bool complete, kb_error *error) {
    bool ok = true;
    for (kb_run_file file = 0; ok && file < KB_RUN_FILES; file++) {
        if (!complete && outputs[file].claim == KB_REPLACE)
            continue; // a curve, which the checkpoint holds too
        size_t size;
        char *bytes = kb_run_write(run, file, &size, error);
        ok = bytes && kb_output_write(&outputs[file], bytes, size, error);
        free(bytes);
    }
    return ok;
}

static bool replace_earlier_run(kb_train_files *files, const kb_run *run, kb_error *error) {
    if (!write_files(files->replaced, run, true, error))
        return false;
    for (kb_run_file file = 0; file < KB_RUN_FILES; file++) {
        kb_output *interim = &files->current[file];
        if (interim->claim == KB_CONTINUE && kb_output_is_own(interim))
            unlink(kb_text_string(&interim->path));
        kb_output_free(interim);
        *interim = files->replaced[file];
        files->replaced[file] = (kb_output){0};
    }
    return true;
}

bool kb_train_files_save(kb_train_files *files, const kb_run *run, bool complete, kb_error *error) {
    const kb_output *net = &files->current[KB_RUN_NET];
    if (complete && files->replaced[KB_RUN_NET].path.length)
        return replace_earlier_run(files, run, error);
    if (!kb_output_is_own(net) || !kb_output_is_own(&files->current[KB_RUN_CHECKPOINT])) {
        kb_file_name taken = kb_run_name(kb_text_string(&net->path), KB_RUN_NET);
        switch_to_free_name(files, run->path);
        kb_tell_other_name(taken.chars, kb_text_string(&net->path), error->lang);
    }
    return write_files(files->current, run, complete, error);
}

void kb_train_files_free(kb_train_files *files) {
    for (kb_run_file file = 0; file < KB_RUN_FILES; file++) {
        kb_output_free(&files->current[file]);
        kb_output_free(&files->replaced[file]);
    }
}
