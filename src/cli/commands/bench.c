// `kibitz bench`
#include "cli/cli.h"

#include "games/registry.h"
#include "interface/playout.h"

enum { GAMES_IN_A_BATCH = 256 };
static const double SECONDS_FOR_A_GAME = 0.33;

// Deals, and bids at random, until the first play is to be made.
static bool deal(const kb_setup *undealt, kb_rng *rng, kb_state *start, kb_error *error) {
    const kb_game *game = undealt->game;
    int turn = KB_NOBODY;
    while (turn == KB_NOBODY) { // everyone may pass
        kb_setup setup = *undealt;
        if (game->cards && !game->cards->deal(&setup, rng, error))
            return false;
        game->rules->begin(&setup, start);
        turn = game->rules->turn(start);
        while (turn != KB_NOBODY && kb_bidding(game->rules, start))
            turn = game->rules->playout(start, rng, 1);
    }
    return true;
}

// Before each game the cards that one seat cannot see are dealt again, as a search does it.
// The seats take turns, so no hand stays.
static void play_batch(const kb_setup *setup, kb_state *start, kb_rng *rng) {
    const kb_game *game = setup->game;
    for (int i = 0; i < GAMES_IN_A_BATCH; i++) {
        kb_state state;
        if (game->cards)
            game->hidden->redeal(start, i % setup->options.seats, rng);
        kb_state_copy(game->rules, &state, start);
        game->rules->playout(&state, rng, KB_TO_THE_END);
    }
}

static bool measure(const kb_game *game, double *per_second, kb_error *error) {
    kb_setup setup;
    if (!kb_setup_from_spec(game->name, &setup, error))
        return false;
    kb_rng rng = kb_rng_from(1);
    double started = kb_now(), seconds = 0;
    int64_t games = 0;
    do {
        kb_state start = {0};
        if (!deal(&setup, &rng, &start, error))
            return false;
        play_batch(&setup, &start, &rng);
        games += GAMES_IN_A_BATCH;
        seconds = kb_now() - started;
    } while (seconds < SECONDS_FOR_A_GAME);
    *per_second = (double)games / seconds;
    return true;
}

static bool measure_all(const kb_cli *cli, json_t *speeds, kb_error *error) {
    if (!cli->json)
        puts("Random games a second, on one thread:");
    const kb_game *game;
    for (int i = 0; (game = kb_game_at(i)); i++) {
        double speed;
        if (!measure(game, &speed, error))
            return false;
        if (json_object_set_new(speeds, game->name, json_integer((json_int_t)speed)) != 0)
            return kb_no_memory(error);
        if (!cli->json)
            printf("  %-10s %11.0f\n", game->name, speed);
    }
    return true;
}

static bool run(kb_cli *cli, kb_error *error) {
    if (!kb_cli_parse(cli, NULL, 0, error))
        return false;
    json_t *reply = json_pack("{s{}}", "playouts_per_second");
    bool done = measure_all(cli, json_object_get(reply, "playouts_per_second"), error) &&
                (!cli->json || kb_cli_print_json(reply, error));
    json_decref(reply);
    return done;
}

const kb_command kb_bench_command = {
    .name = "bench",
    .summary = "measure this machine's speed",
    .help = "Usage: kibitz bench [--json]\n\n"
            "Counts how many uniformly random games of each kind one thread plays in a second,\n"
            "from the first play to the end, dealing included. It takes two seconds.\n\n"
            "  --json        print one JSON object\n\n"
            "Examples:\n"
            "  kibitz bench\n",
    .takes = KB_TAKES_JSON,
    .run = run,
};
