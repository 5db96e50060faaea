// `kibitz analyse`
#include "cli/commands/request.h"

#include "base/decimal.h"
#include "cli/commands/position.h"
#include "search/mcts/inspect.h"
#include <strings.h>

enum { MOST_ROWS = 20, CARDS_IN_A_ROW = 9 };

static bool has(const json_t *object, const char *key) {
    return json_is_number(json_object_get(object, key));
}

static bool any_has(const json_t *rows, const char *key) {
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (has(json_array_get(rows, i), key))
            return true;
    return false;
}

static bool is_estimate(const json_t *row) {
    return json_is_true(json_object_get(row, "estimate"));
}

// Columns in which the bot has no figure are left out. No row is the heading.
static void print_row(const json_t *moves, const json_t *row, int width) {
    static const struct {
        const char *key, *unit;
        int width, places;
        double scale;
    } columns[] = {{"win", "%", 7, 1, 100},
                   {"error", "%", 6, 1, 100},
                   {"points", "", 7, 2, 1},
                   {"beaten", "%", 7, 0, 100},
                   {"visits", "", 10, 0, 1}};
    printf("%-*s", width, row ? kb_string_at(row, "move") : "move");
    for (int c = 0; c < KB_COUNT(columns); c++) {
        char cell[40] = "-";
        bool rough = c == 0 && is_estimate(row);
        kb_decimal figure = kb_decimal_of(columns[c].scale * kb_number_at(row, columns[c].key),
                                          rough ? 0 : columns[c].places, KB_ENGLISH);
        if (has(row, columns[c].key))
            snprintf(cell, sizeof cell, "%s%s%s", rough ? "~" : "", figure.chars, columns[c].unit);
        if (any_has(moves, columns[c].key))
            printf(" %*s", columns[c].width, row ? cell : columns[c].key);
    }
    if (kb_string_at(row, "value"))
        printf("  proved %s", kb_string_at(row, "value"));
    else if (has(row, "error") && kb_number_at(row, "error") == 0)
        printf("  solved in every deal");
    putchar('\n');
}

static void print_table(const json_t *moves) {
    int total = (int)json_array_size(moves), rows = kb_min(total, MOST_ROWS);
    int width = kb_cli_move_width(moves, (size_t)rows);
    bool estimates = false;
    print_row(moves, NULL, width);
    for (int i = 0; i < rows; i++) {
        print_row(moves, json_array_get(moves, (size_t)i), width);
        estimates |= is_estimate(json_array_get(moves, (size_t)i));
    }
    if (rows < total)
        printf("... and %d more, which --json lists\n", total - rows);
    if (estimates)
        printf("~ is an estimate, with no error to go by\n");
    printf("win is the win chance%s%s%s\n",
           any_has(moves, "error") ? ", with its standard error" : "",
           any_has(moves, "points") ? "; points is the average result" : "",
           any_has(moves, "beaten") ? "\nbeaten is the chance that an opponent can beat the move"
                                    : "");
}

// A copy of the moves in which each has its chance of being beaten.
static json_t *with_beaten(const json_t *moves, const json_t *counter) {
    json_t *rows = json_deep_copy(moves), *row;
    size_t i;
    json_array_foreach(rows, i, row) {
        json_t *odds =
            json_object_get(json_object_get(counter, "beaten"), kb_string_at(row, "move"));
        if (odds)
            json_object_set(row, "beaten", json_object_get(odds, "chance"));
    }
    return rows;
}

static void print_counter(const json_t *counter) {
    const json_t *plan = json_object_get(counter, "plan"), *it;
    size_t i;
    if (json_is_object(counter))
        putchar('\n');
    json_array_foreach(json_object_get(counter, "bombs"), i, it) {
        if (json_is_object(it))
            printf("Seat %zu: chance of a bomb %.0f%%, of the rocket %.0f%%\n", i + 1,
                   100 * kb_number_at(it, "bomb"), 100 * kb_number_at(it, "rocket"));
    }
    json_array_foreach(json_object_get(counter, "trumps"), i, it) {
        if (json_is_object(it))
            printf("Trumps that seat %zu holds: %.1f on average, from %.0f to %.0f\n", i + 1,
                   kb_number_at(it, "mean"), kb_number_at(it, "least"), kb_number_at(it, "most"));
    }
    if (!json_is_object(plan))
        return;
    printf("Plan (turns: %.0f):", kb_number_at(plan, "turns"));
    json_array_foreach(json_object_get(plan, "groups"), i, it) {
        printf(" %s", json_string_value(it));
    }
    json_array_foreach(json_object_get(plan, "spare"), i, it) {
        printf("%s%s", i ? "" : "; may keep ", json_string_value(it));
    }
    putchar('\n');
}

static void print_cards(json_t *chances, size_t seat) {
    const char *card;
    json_t *chance;
    int shown = 0;
    json_object_foreach(chances, card, chance) {
        if (json_number_value(chance) == 0)
            continue;
        if (shown == 0)
            printf("\nThe chance that seat %zu holds:", seat + 1);
        printf("%s%3s %3.0f%%", shown++ % CARDS_IN_A_ROW ? " " : "\n", card,
               100 * json_number_value(chance));
    }
    if (shown > 0)
        putchar('\n');
}

static void print(const json_t *reply) {
    const json_t *moves = json_object_get(reply, "moves"), *cards = json_object_get(reply, "cards");
    const char *reason = kb_string_at(reply, "reason");
    printf("Best for seat %.0f: %s%s%s\n", kb_number_at(reply, "seat"), kb_string_at(reply, "best"),
           reason ? " — " : "", reason ? reason : "");
    if (kb_string_at(reply, "tradeoff"))
        puts(kb_string_at(reply, "tradeoff"));
    if (any_has(moves, "win") || any_has(moves, "visits")) {
        putchar('\n');
        json_t *rows = with_beaten(moves, json_object_get(reply, "counter"));
        print_table(rows);
        json_decref(rows);
    }
    print_counter(json_object_get(reply, "counter"));
    for (size_t seat = 0; seat < json_array_size(cards); seat++)
        print_cards(json_array_get(cards, seat), seat);
    kb_cli_print_position(reply);
    if (has(reply, "iterations"))
        printf("\n%.0f iterations in %.1f ms\n", kb_number_at(reply, "iterations"),
               1000 * kb_number_at(reply, "seconds"));
}

static bool read_tree_format(const char *path, kb_tree_format *format, kb_error *error) {
    const char *ending = strrchr(path, '.');
    if (ending && strcasecmp(ending, ".html") == 0)
        *format = KB_TREE_HTML;
    else if (ending && strcasecmp(ending, ".dot") == 0)
        *format = KB_TREE_DOT;
    else
        return kb_refuse(error, "--tree takes a file that ends in .html or .dot");
    return true;
}

static bool claim_tree(const kb_cli *cli, kb_output *file, const char *path, kb_error *error) {
    return (cli->arg_count == 0 || kb_note_input(cli->args[0], error)) &&
           kb_cli_claim(cli, file, path, error);
}

static bool save_tree(const kb_inspect *inspect, kb_output *file, kb_error *error) {
    if (*kb_cli_catch_stop())
        kb_output_stopped(file, error->lang);
    // The bot's net has been read since the claim.
    return kb_check_not_input(kb_text_string(&file->path), error) &&
           kb_output_write_text(file, &inspect->tree, error);
}

static bool show_search(const kb_cli *cli, const kb_inspect *inspect, kb_output *file,
                        kb_error *error) {
    if (!inspect->searched)
        return kb_refuse(error, "--tree and --trace need a bot that grows a tree: uct or ismcts");
    if (file->path.length && !save_tree(inspect, file, error))
        return false;
    fputs(kb_text_string(&inspect->trace), cli->json ? stderr : stdout);
    return true;
}

static bool run(kb_cli *cli, kb_error *error) {
    const char *bot = NULL, *tree = NULL;
    kb_inspect inspect = {0};
    int seat = 0;
    const kb_flag flags[] = {
        {"bot", KB_FLAG_TEXT, .value = &bot},
        {"seat", KB_FLAG_INT, &seat, 1, KB_MAX_SEATS, NULL},
        {"tree", KB_FLAG_TEXT, .value = &tree},
        {"trace", KB_FLAG_INT, &inspect.trace_iterations, 1, KB_MAX_TRACE, NULL},
        {0},
    };
    if (!kb_cli_parse(cli, flags, 1, error) ||
        (tree && !read_tree_format(tree, &inspect.format, error)))
        return false;
    kb_output file = {0};
    if (tree && !claim_tree(cli, &file, tree, error)) {
        kb_output_free(&file);
        return false;
    }
    bool inspected = tree || inspect.trace_iterations;
    json_t *fields = json_pack("{sb so? so?}", "counter", !cli->json, "bot",
                               json_string_nocheck(bot || !inspected ? bot : "ismcts"), "seat",
                               seat ? json_integer(seat) : NULL);
    kb_responder responder = {.inspect = inspected ? &inspect : NULL};
    json_t *reply = kb_cli_request(cli, fields, &responder, error);
    if (reply && inspected && !show_search(cli, &inspect, &file, error)) {
        json_decref(reply);
        reply = NULL;
    }
    if (reply && responder.ignored_hidden)
        kb_cli_note_hidden();
    kb_output_free(&file);
    kb_text_free(&inspect.tree);
    kb_text_free(&inspect.trace);
    return kb_cli_show(cli, reply, print, error);
}

static const char help[] =
    "Usage: kibitz analyse RECORD [FLAGS]\n\n"
    "Ranks the moves of the seat to move, using only what that seat can see.\n" KB_RECORD_HELP
    "  --bot B       who advises (default: expert; ismcts with --tree or --trace)\n"
    "  --seed N      repeats a run exactly, if the bot is limited by iterations=\n"
    "  --seat N      advise this seat, which may be out of turn; the advice may be to wait\n"
    "  --tree FILE   save the search tree as a page (.html) or for Graphviz (.dot)\n"
    "  --force       replace that file if it exists\n"
    "  --trace N     print the four phases of the first N iterations\n" KB_SHARED_FLAGS_HELP
    "\nExamples:\n"
    "  kibitz analyse -e 'game: durak; seed: 7'\n"
    "  kibitz analyse -e 'game: doudizhu:bidding=off; seed: 7' --bot expert:ms=100\n"
    "  kibitz analyse -e 'game: tictactoe; moves: 4' --bot uct:iterations=3000 --seed 1\n"
    "  kibitz analyse -e 'game: connect4' --bot uct --tree tree.html --trace 3\n";

const kb_command kb_analyse_command = {
    .name = "analyse",
    .summary = "advise the seat to move, from what it can see",
    .help = help,
    .takes = KB_TAKES_RECORD | KB_TAKES_SEED | KB_TAKES_JSON | KB_TAKES_LANG | KB_TAKES_FORCE,
    .run = run,
};
