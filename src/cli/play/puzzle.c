// `kibitz puzzle`: deals a puzzle, and defends it at the terminal table.
#include "cli/play/play.h"
#include "cli/prompt.h"
#include "requests/requests.h"
#include <inttypes.h>

typedef struct {
    const char *difficulty, *theme;
    int rating;
} puzzle_flags;

static bool print_json(const kb_cli *cli, const puzzle_flags *chosen, kb_error *error) {
    static const char *const languages[] = {
        [KB_ENGLISH] = "en", [KB_RUSSIAN] = "ru", [KB_CHINESE] = "zh"};
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, cli->seed);
    json_t *request = json_pack("{ss ss ss ss ss? ss? so}", "do", "puzzle", "game", cli->args[0],
                                "seed", seed, "lang", languages[cli->lang], "difficulty",
                                chosen->difficulty, "theme", chosen->theme, "rating",
                                chosen->rating ? json_integer(chosen->rating) : json_null());
    kb_responder responder = {0};
    json_t *reply = kb_respond(&responder, request, error);
    bool printed = reply && kb_cli_print_json(reply, error);
    json_decref(reply);
    json_decref(request);
    kb_responder_free(&responder);
    return printed;
}

static bool run(kb_cli *cli, kb_error *error) {
    puzzle_flags chosen = {0};
    const kb_flag flags[] = {
        {"difficulty", KB_FLAG_TEXT, .value = &chosen.difficulty},
        {"rating", KB_FLAG_INT, &chosen.rating, .min = 1, .max = KB_MAX_PUZZLE_RATING},
        {"theme", KB_FLAG_TEXT, .value = &chosen.theme},
        {0}};
    kb_attempt attempt = {.wish.difficulty = KB_MEDIUM};
    if (!kb_cli_parse(cli, flags, 1, error) ||
        (chosen.difficulty &&
         !kb_read_difficulty(chosen.difficulty, &attempt.wish.difficulty, error)))
        return false;
    if (!cli->arg_count)
        return kb_cli_missing(cli, "a game", error);
    if (chosen.difficulty && chosen.rating)
        return kb_refuse(error, "give only one of --difficulty and --rating");
    if (cli->json)
        return print_json(cli, &chosen, error);
    // A seed alone names the same puzzle for everybody.
    attempt.follows_rating = !cli->seeded && !chosen.difficulty && !chosen.rating;
    attempt.wish.seed = cli->seeded ? cli->seed : cli->seed % KB_PUZZLE_SEEDS;
    attempt.wish.rating = chosen.rating;
    bool ok = kb_read_game(cli->args[0], &attempt.setup, error) &&
              (!chosen.theme ||
               kb_read_theme(attempt.setup.game, chosen.theme, &attempt.wish.themes, error)) &&
              kb_attempt_deal(&attempt, error) && kb_play_puzzle(cli, &attempt, error);
    kb_attempt_free(&attempt);
    return ok;
}

const kb_command kb_puzzle_command = {
    .name = "puzzle",
    .summary = "find the only winning move in an endgame",
    .help = "Usage: kibitz puzzle GAME [FLAGS]\n\n"
            "Deals an endgame for two, with all cards open, in which exactly one first move wins.\n"
            "You play it out against perfect defence, at the same prompt as in `kibitz play`.\n"
            "Your rating and streak are kept, and puzzles are dealt near your rating.\n\n"
            "  --difficulty D   easy, medium or hard (medium, with --seed or --json)\n"
            "  --rating N       near this rating instead, from 1 to 3000\n"
            "  --theme T        with this theme; an unknown one lists them\n"
            "  --seed N         which puzzle (default: a new one)\n"
            "  --json           print the puzzle and its solution, and do not play\n"
            "  --lang L         en, ru or zh\n\n"
            "Examples:\n"
            "  kibitz puzzle doudizhu\n"
            "  kibitz puzzle durak --difficulty hard --seed 7\n"
            "  kibitz puzzle durak --theme draw-trump --rating 1200\n"
            "  kibitz puzzle connect4 --difficulty easy --json\n",
    .takes = KB_TAKES_SEED | KB_TAKES_JSON | KB_TAKES_LANG,
    .run = run,
};
