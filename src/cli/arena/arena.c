// `kibitz arena`: plans the matches that the command line asks for, and plays them.
#include "base/threads.h"
#include "bots/bot.h"
#include "cli/arena/json.h"
#include "cli/arena/report.h"
#include "cli/games_folder.h"
#include "games/registry.h"
#include "host/exec.h"
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#define DEFAULT_SPRT_DEALS 100000
#define DEFAULT_MARGIN 0.02
#define LOG_SECONDS 10 // between lines of progress where there is no terminal to draw a bar on

typedef struct {
    kb_arena arena;
    kb_outside outside;
    const char *save, *plot, *sweep;
    char *sweep_pieces; // a copy of `sweep` that the arena's option and values point into
    kb_games_folder games;
    kb_output image;
    kb_progress progress;
    double logged;
} session;

// `spec` with the option set to `value`, in place of any value that it had.
static void write_variant(const char *spec, const char *option, const char *value, kb_text *out) {
    size_t length = strcspn(spec, ":");
    kb_text_add(out, "%.*s:", (int)length, spec);
    while (spec[length]) {
        spec += length + 1;
        spec += strspn(spec, " ");
        length = strcspn(spec, ",");
        size_t name = strcspn(spec, " =,");
        if (length > 0 && (name != strlen(option) || strncasecmp(spec, option, name) != 0))
            kb_text_add(out, "%.*s,", (int)length, spec);
    }
    kb_text_add(out, "%s=%s", option, value);
}

static bool list_variants(session *s, const char *spec, kb_error *error) {
    kb_arena *arena = &s->arena;
    if (kb_spec_is(spec, s->outside.kind.name))
        return kb_refuse(error, "--sweep changes the first bot, and an exec: bot has no options");
    char *rest = s->sweep_pieces = strdup(s->sweep);
    if (!rest)
        return kb_no_memory(error);
    arena->swept = kb_split(&rest, "=");
    while (rest) {
        const char *value = kb_split(&rest, ",");
        if (!*value)
            continue;
        if (arena->spec_count == KB_MAX_ARENA_BOTS)
            return kb_refuse(error, "--sweep takes at most %d values", KB_MAX_ARENA_BOTS);
        arena->values[arena->spec_count] = value;
        write_variant(spec, arena->swept, value, &arena->specs[arena->spec_count++]);
    }
    return (*arena->swept && arena->spec_count > 0) ||
           kb_refuse(error, "--sweep takes an option and its values, as in iterations=10,100,1000");
}

static bool list_bots(session *s, char **typed, int count, kb_error *error) {
    kb_arena *arena = &s->arena;
    arena->mode = s->sweep ? KB_SWEEP : count > 2 ? KB_ROUND_ROBIN : KB_SINGLE_MATCH;
    if (s->sweep && count > 2)
        return kb_refuse(error, "--sweep takes two bots: the one to vary, and its opponent");
    if (s->sweep && !list_variants(s, typed[0], error))
        return false;
    for (int i = s->sweep ? 1 : 0; i < count; i++)
        kb_text_add(&arena->specs[arena->spec_count++], "%s", typed[i]);
    // A wrong spec must not come to light only after hours of other matches.
    for (int i = 0; i < arena->spec_count; i++) {
        kb_bot *bot = kb_bot_open(kb_text_string(&arena->specs[i]), &arena->match.setup,
                                  &arena->match.host, error);
        if (!bot)
            return false;
        kb_bot_close(bot);
    }
    return true;
}

static bool pair_bots(kb_arena *arena, kb_error *error) {
    kb_seatings seatings;
    if (!kb_seatings_of(&arena->match.setup, &seatings, error))
        return false;
    int count = arena->spec_count;
    arena->pairings = calloc((size_t)count * count, sizeof *arena->pairings);
    if (!arena->pairings)
        return kb_no_memory(error);
    for (int a = 0; a < count; a++) {
        for (int b = 0; b < count; b++) {
            // With more than two sides, b among copies of a is another match than the reverse.
            bool wanted = arena->mode == KB_ROUND_ROBIN ? a < b || (a > b && seatings.count > 2)
                                                        : a < b && b == count - 1;
            if (wanted)
                arena->pairings[arena->pairing_count++] = (kb_pairing){.bots = {a, b}};
        }
    }
    return true;
}

// A comment ends with its line, and a spec may hold a line end.
static void write_comment(const char *what, int seat, const char *text, kb_text *out) {
    kb_text_add(out, "# %s %d: %.*s\n", what, seat + 1, (int)strcspn(text, "\r\n"), text);
}

static bool save_game(session *s, const kb_tally *tally, int game, const kb_outcome *outcome,
                      kb_error *error) {
    const int *bots = s->arena.pairings[s->arena.begun - 1].bots;
    kb_text text = {0};
    char name[64];
    snprintf(name, sizeof name, KB_GAME_FILE, bots[0] + 1, bots[1] + 1, tally->score.count,
             game + 1);
    kb_record_write(&outcome->record, &text);
    for (int seat = 0; seat < outcome->record.setup.options.seats; seat++) {
        int bot = tally->seatings.seats[game] >> seat & 1 ? 0 : 1;
        write_comment("seat", seat, kb_text_string(&tally->bots[bot].spec), &text);
    }
    if (outcome->forfeiter >= 0)
        write_comment("forfeited by seat", kb_record_turn(&outcome->record),
                      outcome->reason.message, &text);
    bool saved = kb_games_folder_add(&s->games, name, &text, error);
    kb_text_free(&text);
    return saved;
}

static void show_progress(session *s, const kb_tally *tally) {
    const kb_arena *arena = &s->arena;
    double done = (double)tally->score.count / arena->match.deals;
    if (arena->match.margin > 0)
        done = fmax(done,
                    fabs(kb_sprt_ratio(kb_tested_mean(&arena->match, tally), arena->match.margin)) /
                        kb_sprt_bound());
    done = (arena->begun - 1 + fmin(done, 1)) / arena->pairing_count;
    char line[80];
    snprintf(line, sizeof line, "deal %d, score %.3f", tally->score.count,
             kb_mean_value(&tally->score));
    kb_progress_show(&s->progress, done, "%s", line);
    if (kb_now() - s->logged >= LOG_SECONDS) {
        s->logged = kb_now();
        if (!isatty(STDERR_FILENO))
            fprintf(stderr, "%3.0f%%  %s\n", 100 * done, line);
    }
}

static bool on_deal(void *context, const kb_tally *tally, const kb_outcome *outcomes,
                    kb_error *error) {
    session *s = context;
    for (int i = 0; s->save && i < tally->seatings.count; i++)
        if (!save_game(s, tally, i, &outcomes[i], error))
            return false;
    show_progress(s, tally);
    return true;
}

static bool play_matches(session *s, kb_error *error) {
    kb_arena *arena = &s->arena;
    kb_match match = arena->match;
    match.stop = kb_cli_catch_stop();
    match.counted = on_deal;
    match.context = s;
    match.records = s->save != NULL;
    s->logged = kb_now();
    bool ok = true;
    while (ok && !arena->interrupted && arena->begun < arena->pairing_count) {
        kb_pairing *pairing = &arena->pairings[arena->begun++];
        for (int i = 0; i < 2; i++)
            match.specs[i] = kb_text_string(&arena->specs[pairing->bots[i]]);
        ok = kb_match_play(&match, &pairing->tally, error);
        arena->interrupted = pairing->tally.interrupted;
    }
    kb_progress_clear(&s->progress);
    return ok;
}

static bool read_command(session *s, kb_cli *cli, kb_error *error) {
    kb_match *match = &s->arena.match;
    bool sprt = false;
    const kb_flag flags[] = {
        {"deals", KB_FLAG_INT, &match->deals, .min = 1, .max = KB_MAX_DEALS},
        {"threads", KB_FLAG_INT, &match->threads, .min = 1, .max = KB_MAX_THREADS},
        {"sprt", KB_FLAG_SWITCH, .value = &sprt},
        {"adjust", KB_FLAG_SWITCH, .value = &match->adjust},
        {"margin", KB_FLAG_REAL, &match->margin, .min = 0.001, .max = 0.25},
        {"timeout", KB_FLAG_REAL, &s->outside.timeout, .min = 0.001, .max = KB_MAX_TIMEOUT},
        {"save", KB_FLAG_TEXT, .value = &s->save},
        {"sweep", KB_FLAG_TEXT, .value = &s->sweep},
        {"plot", KB_FLAG_TEXT, .value = &s->plot},
        {0}};
    if (!kb_cli_parse(cli, flags, 1 + KB_MAX_ARENA_BOTS, error))
        return false;
    if (cli->arg_count < 3)
        return kb_cli_missing(cli, "a game and at least two bots", error);
    if (s->plot && !s->sweep)
        return kb_refuse(error, "--plot needs --sweep, which says what to draw strength against");
    if (match->margin > 0 && !sprt)
        return kb_refuse(error, "--margin needs --sprt");
    if (sprt && (s->sweep || cli->arg_count > 3))
        return kb_refuse(error, "--sprt tests one match: it takes two bots and no --sweep");
    if (match->adjust && (s->sweep || cli->arg_count > 3))
        return kb_refuse(error, "--adjust is for one match: it takes two bots and no --sweep");
    if (sprt && match->margin == 0)
        match->margin = DEFAULT_MARGIN;
    if (match->deals == 0)
        match->deals = sprt ? DEFAULT_SPRT_DEALS : KB_DEFAULT_DEALS;
    match->seed = cli->seed;
    if (!kb_setup_from_spec(cli->args[0], &match->setup, error))
        return false;
    kb_write_game_spec(&match->setup, &s->arena.game);
    return list_bots(s, cli->args + 1, cli->arg_count - 1, error) && pair_bots(&s->arena, error);
}

static bool report(const session *s, bool json, kb_error *error) {
    if (!json) {
        kb_arena_print(&s->arena);
        return true;
    }
    json_t *object = kb_arena_json(&s->arena);
    bool printed = kb_cli_print_json(object, error);
    json_decref(object);
    return printed;
}

static bool claim_files(session *s, const kb_cli *cli, kb_error *error) {
    return (!s->save || kb_games_folder_claim(&s->games, s->save, cli->force, error)) &&
           (!s->plot || kb_cli_claim(cli, &s->image, s->plot, error));
}

static bool finish_files(session *s, const kb_cli *cli, kb_error *error) {
    if (s->arena.interrupted)
        kb_output_stopped(&s->image, cli->lang);
    return kb_games_folder_finish(&s->games, !s->arena.interrupted, error) &&
           (!s->plot || kb_arena_plot(&s->arena, cli->args[1], &s->image, error));
}

static bool run_session(session *s, kb_cli *cli, kb_error *error) {
    if (!read_command(s, cli, error))
        return false;
    if (kb_rank(cli->cluster) > 0)
        return play_matches(s, error);
    return claim_files(s, cli, error) && play_matches(s, error) && report(s, cli->json, error) &&
           finish_files(s, cli, error);
}

static bool run(kb_cli *cli, kb_error *error) {
    session s = {.outside = kb_exec_bot};
    s.arena.match = (kb_match){
        .host = kb_cli_shared_host(cli), .threads = kb_cli_cores(cli), .cluster = cli->cluster};
    s.arena.match.host.outside = &s.outside.kind;
    bool ok = run_session(&s, cli, error);
    for (int i = 0; i < s.arena.begun; i++)
        kb_tally_free(&s.arena.pairings[i].tally);
    for (int i = 0; i < s.arena.spec_count; i++)
        kb_text_free(&s.arena.specs[i]);
    kb_text_free(&s.arena.game);
    kb_games_folder_free(&s.games);
    kb_output_free(&s.image);
    free(s.arena.pairings);
    free(s.sweep_pieces);
    return ok;
}

const kb_command kb_arena_command = {
    .name = "arena",
    .summary = "measure bots against each other in duplicate matches",
    .help = "Usage: kibitz arena GAME BOT BOT [BOT...] [FLAGS]\n\n"
            "Plays each deal once from each side, or with the first bot in each seat, and gives\n"
            "the first bot's score with its standard error. Three or more bots play a round\n"
            "robin. Ctrl-C reports the deals that are finished.\n\n"
            "  --deals N      deals in each match (100; with --sprt, at most 100000)\n"
            "  --seed N       repeat a match (default: a new seed, which is reported)\n"
            "  --threads N    deals played at once (every core); the result is the same\n"
            "  --sprt         stop as soon as it is clear whether the first bot is better\n"
            "  --margin X     the gain in score that --sprt looks for (0.02)\n"
            "  --adjust       also give the score less the luck of the draws (Durak for two)\n"
            "  --sweep OPTION=V1,V2,...\n"
            "                 a match for each value of an option of the first bot\n"
            "  --plot FILE    draw the sweep as an SVG image\n"
            "  --save DIR     keep the record of every game\n"
            "  --force        replace an earlier plot or games, once the run is complete\n"
            "  --timeout S    seconds that an exec: bot has for a move (10)\n"
            "  --json         print one JSON object\n\n"
            "Examples:\n"
            "  kibitz arena durak rules lowest --deals 200 --seed 1\n"
            "  kibitz arena doudizhu:bidding=off,spring=off rules random --sprt\n"
            "  kibitz arena durak rules lowest random\n"
            "  kibitz arena tictactoe uct random --sweep iterations=3,30,300 --plot uct.svg\n",
    .takes = KB_TAKES_SEED | KB_TAKES_JSON | KB_TAKES_FORCE,
    .distributed = true,
    .run = run,
};
