// `kibitz train`: its flags, and the choice of method.
#include "base/threads.h"
#include "cli/train/classic.h"
#include "cli/train/selfplay.h"
#include "games/registry.h"
#include "interface/features.h"
#include "nn/net.h"
#include <limits.h>

enum { SELFPLAY, IMITATE, LOG };
static const char *const method_names[] = {"selfplay", "imitate", "log"};

static bool check_flags(const kb_train_flags *flags, int method, kb_error *error) {
    const struct {
        const char *name;
        bool given, fits;
    } uses[] = {
        {"csv", flags->csv != NULL, method == LOG},
        {"forks", flags->forks, method == LOG},
        {"games", flags->games > 0, method != LOG},
        {"hidden", flags->hidden > 0, method != SELFPLAY},
        {"resume", flags->resume, method == SELFPLAY},
        {"sparring", flags->sparring >= 0, method == SELFPLAY},
        {"against", flags->against != NULL, method == SELFPLAY},
        {"layers", flags->layers != NULL, method == SELFPLAY},
        {"rate", flags->rate > 0, method == SELFPLAY},
        {"optimiser", flags->muon >= 0, method == SELFPLAY},
        {"all-rules", flags->all_rules, method == SELFPLAY},
    };
    for (int i = 0; i < KB_COUNT(uses); i++)
        if (uses[i].given && !uses[i].fits)
            return kb_refuse(error, "--%s does not go with --method %s; see `kibitz train --help`",
                             uses[i].name, method_names[method]);
    return true;
}

static bool run(kb_cli *cli, kb_error *error) {
    kb_train_flags chosen = {.sparring = -1, .muon = -1};
    int method = SELFPLAY;
    const kb_flag flags[] = {
        {"out", KB_FLAG_TEXT, &chosen.out, 0, 0, NULL},
        {"minutes", KB_FLAG_REAL, &chosen.minutes, 0.001, 1e6, NULL},
        {"games", KB_FLAG_INT, &chosen.games, 1, INT_MAX, NULL},
        {"threads", KB_FLAG_INT, &chosen.threads, 1, KB_MAX_THREADS, NULL},
        {"resume", KB_FLAG_SWITCH, &chosen.resume, 0, 0, NULL},
        {"all-rules", KB_FLAG_SWITCH, &chosen.all_rules, 0, 0, NULL},
        {"sparring", KB_FLAG_REAL, &chosen.sparring, 0, 1, NULL},
        {"against", KB_FLAG_TEXT, &chosen.against, 0, 0, NULL},
        {"layers", KB_FLAG_TEXT, &chosen.layers, 0, 0, NULL},
        {"rate", KB_FLAG_REAL, &chosen.rate, 1e-7, 0.1, NULL},
        {"optimiser", KB_FLAG_CHOICE, &chosen.muon, 0, 0, "adam|muon"},
        {"method", KB_FLAG_CHOICE, &method, 0, 0, "selfplay|imitate|log"},
        {"hidden", KB_FLAG_INT, &chosen.hidden, 1, KB_MAX_WIDTH, NULL},
        {"csv", KB_FLAG_TEXT, &chosen.csv, 0, 0, NULL},
        {"forks", KB_FLAG_SWITCH, &chosen.forks, 0, 0, NULL},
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
    if (method == LOG && !chosen.csv)
        return kb_cli_missing(cli, "--csv FILE", error);
    if (!check_flags(&chosen, method, error))
        return false;
    if (method == SELFPLAY)
        return kb_train_selfplay(cli, &chosen, error);
    return kb_rank(cli->cluster) > 0 || kb_train_classic(cli, &chosen, error);
}

const kb_command kb_train_command = {
    .name = "train",
    .summary = "train a net by self-play",
    .help =
        "Usage: kibitz train GAME --out FILE [FLAGS]\n"
        "\n"
        "Trains a net from random weights. Play with it as the bot net:file=FILE.\n"
        "\n"
        "  --out FILE     the net\n"
        "  --force        replace files that exist, once the run is complete\n"
        "  --method M     selfplay (the default), imitate or log\n"
        "  --minutes M    how long the whole run takes (default: what the game needs)\n"
        "  --games N      or how many games it plays\n"
        "  --threads N    default: every core; imitate and log use only one\n"
        "  --seed N       without a time limit, and with the same threads, repeats a run\n"
        "  --json         print the result as JSON\n"
        "\n"
        "selfplay keeps FILE.checkpoint, FILE.csv and FILE.svg beside the net:\n"
        "  --resume       go on from the checkpoint or, if there is none, from the net\n"
        "  --all-rules    each game draws its own options, among those of GAME's kind\n"
        "  --against BOT  learn a best reply to this bot, and keep score against it\n"
        "  --sparring S   play this share of the games, 0 to 1, against that bot or `rules`\n"
        "                 (default: 1 with --against, otherwise 0)\n"
        "  --layers L     the widths of a new or wider net, as in first=512,second=96,third=32\n"
        "  --rate R       the learning rate at the start (default: 0.0015)\n"
        "  --optimiser O  adam (the default), or muon, which gets more out of a trained net\n"
        "\n"
        "imitate (copy the winner) and log (fit a log of `kibitz selfplay`) are classic\n"
        "learners for games on a board:\n"
        "  --hidden N     the size of the hidden layer (default: 128)\n"
        "  --csv FILE     the log to learn from\n"
        "  --forks        reweight the log's moves by the wins and forks that it shows\n"
        "\n"
        "Examples:\n"
        "  kibitz train doudizhu:bidding=off --games 500 --out first.safetensors\n"
        "  kibitz train durak --all-rules --minutes 0.01 --out durak.safetensors\n"
        "  kibitz train durak --against lowest --games 500 --out reply.safetensors\n"
        "  kibitz train tictactoe --method imitate --games 5000 --out copycat.safetensors\n",
    .takes = KB_TAKES_SEED | KB_TAKES_JSON | KB_TAKES_FORCE,
    .distributed = true,
    .run = run,
};
