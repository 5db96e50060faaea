// The loop of `train`: batches, the running score, checkpoints and the progress bar.
#pragma once

#include "cli/train/flags.h"

// Self-play with a policy and a critic.
bool kb_train_selfplay(const kb_cli *cli, const kb_train_flags *flags, kb_error *error);
