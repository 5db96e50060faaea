// The loop of `train --method imitate` and `train --method log`.
#pragma once

#include "cli/train/flags.h"

// The two classic learners: from the log if there is one, and otherwise by imitation.
bool kb_train_classic(const kb_cli *cli, const kb_train_flags *flags, kb_error *error);
