// `kibitz train`: its flags, and the choice of method.
#include "cli/train.h"

#include "base/threads.h"
#include "game/features.h"
#include "games/registry.h"
#include <limits.h>

static bool run(kb_cli *cli, kb_error *error) {
    kb_train_flags chosen = {0};
    int method = 0;
    const kb_flag flags[] = {
        {"out", KB_FLAG_TEXT, &chosen.out, 0, 0, NULL},
        {"minutes", KB_FLAG_REAL, &chosen.minutes, 0.001, 1e6, NULL},
        {"games", KB_FLAG_INT, &chosen.games, 1, INT_MAX, NULL},
        {"threads", KB_FLAG_INT, &chosen.threads, 1, KB_MAX_THREADS, NULL},
        {"resume", KB_FLAG_SWITCH, &chosen.resume, 0, 0, NULL},
        {"all-rules", KB_FLAG_SWITCH, &chosen.all_rules, 0, 0, NULL},
        {"method", KB_FLAG_CHOICE, &method, 0, 0, "selfplay"},
        {0},
    };
    if (!kb_cli_parse(cli, flags, 1, error))
        return false;
    if (cli->arg_count == 0)
        return kb_cli_missing(cli, "a game", error);
    if (!kb_setup_from_spec(cli->args[0], &chosen.setup, error))
        return false;
    if (!chosen.setup.game->features)
        return kb_refuse(error, "%s has no nets to train", chosen.setup.game->name);
    if (!chosen.out)
        return kb_cli_missing(cli, "--out FILE", error);
    return kb_train_selfplay(cli, &chosen, error);
}

const kb_command kb_train_command = {
    .name = "train",
    .summary = "train a net by self-play",
    .help = "Usage: kibitz train GAME --out FILE [FLAGS]\n"
            "\n"
            "Trains a net from random weights. Play with it as the bot net:file=FILE.\n"
            "\n"
            "  --out FILE     the net; FILE.checkpoint, FILE.csv and FILE.svg go beside it\n"
            "  --minutes M    how long the whole run takes (default: what the game needs)\n"
            "  --games N      or how many games it has\n"
            "  --threads N    default: every core\n"
            "  --resume       go on from the checkpoint or, if there is none, from the net\n"
            "  --all-rules    train under all of the game's options, not just those of GAME\n"
            "  --seed N       with --games and the same threads, repeats a run exactly\n"
            "  --json         print the result as JSON\n"
            "\n"
            "Examples:\n"
            "  kibitz train doudizhu:bidding=off --games 500 --out first.safetensors\n"
            "  kibitz train durak --all-rules --minutes 0.01 --out durak.safetensors\n",
    .takes = KB_TAKES_SEED | KB_TAKES_JSON,
    .run = run,
};
