// `kibitz puzzle`: deals a puzzle, and defends it at the terminal table.
#include "table/puzzle.h"
#include "cli/play/play.h"
#include "cli/prompt.h"
#include "requests/requests.h"
#include <inttypes.h>

static bool print_json(const kb_cli *cli, const char *difficulty, kb_error *error) {
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, cli->seed);
    json_t *request = json_pack("{ss ss ss ss}", "do", "puzzle", "game", cli->args[0], "seed", seed,
                                "difficulty", difficulty);
    kb_responder responder = {0};
    json_t *reply = kb_respond(&responder, request, error);
    bool printed = reply && kb_cli_print_json(reply, error);
    json_decref(reply);
    json_decref(request);
    kb_responder_free(&responder);
    return printed;
}

static bool run(kb_cli *cli, kb_error *error) {
    const char *typed = kb_difficulty_name(KB_MEDIUM);
    const kb_flag flags[] = {{"difficulty", KB_FLAG_TEXT, .value = &typed}, {0}};
    kb_difficulty difficulty;
    kb_setup setup;
    kb_puzzle puzzle;
    if (!kb_cli_parse(cli, flags, 1, error) || !kb_read_difficulty(typed, &difficulty, error))
        return false;
    if (!cli->arg_count)
        return kb_cli_missing(cli, "a game", error);
    if (cli->json)
        return print_json(cli, kb_difficulty_name(difficulty), error);
    if (!kb_read_game(cli->args[0], &setup, error))
        return false;
    bool ok = kb_puzzle_deal(&puzzle, &setup, cli->seed, difficulty, error);
    if (ok) {
        printf(kb_tr(cli->lang, "Puzzle %llu: find the only move that wins, and go on to win.\n\n"),
               (unsigned long long)cli->seed);
        ok = kb_play_puzzle(cli, &puzzle.record, error);
    }
    kb_record_free(&puzzle.record);
    return ok;
}

const kb_command kb_puzzle_command = {
    .name = "puzzle",
    .summary = "find the only winning move in an endgame",
    .help = "Usage: kibitz puzzle GAME [FLAGS]\n\n"
            "Deals an endgame for two, with all cards open, in which exactly one first move wins.\n"
            "You play it out against perfect defence, at the same prompt as in `kibitz play`.\n\n"
            "  --difficulty D   easy, medium or hard (medium)\n"
            "  --seed N         which puzzle (default: a new one)\n"
            "  --json           print the puzzle's record, and do not play\n"
            "  --lang L         en, ru or zh\n\n"
            "Examples:\n"
            "  kibitz puzzle doudizhu\n"
            "  kibitz puzzle durak --difficulty hard --seed 7\n"
            "  kibitz puzzle connect4 --difficulty easy --json\n",
    .takes = KB_TAKES_SEED | KB_TAKES_JSON | KB_TAKES_LANG,
    .run = run,
};
