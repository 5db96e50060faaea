// `kibitz play`: sets up the table, the seats and the bot.
#include "cli/play/play.h"

#include "games/registry.h"
#include "host/exec.h"
#include "host/files.h"
#include <stdlib.h>

#define NAME_BYTES 32
#define RECALLED_MOVES 6 // of a saved game, the last so many are told again

typedef struct {
    kb_sitting sitting;
    kb_outside outside;
    const char *bot_spec;
    kb_bot *bot;
    bool invented; // cards that were `?`
    int seat;      // from 1, as typed; 0 if it is not
    char names[KB_MAX_SEATS][NAME_BYTES];
} session;

bool kb_read_game(const char *typed, kb_setup *setup, kb_error *error) {
    for (int i = 0; kb_game_at(i); i++) {
        const char *rest = kb_prompt_match(typed, kb_game_at(i)->name);
        if (rest && !*rest)
            return kb_setup_from_spec(kb_game_at(i)->name, setup, error);
    }
    return kb_setup_from_spec(typed, setup, error);
}

// Sets `leaving` if the person names no game.
static void ask_game(kb_sitting *sitting, kb_setup *setup, kb_error *error) {
    kb_text names = {0};
    uint64_t count = 0, number;
    for (const kb_game *game; (game = kb_game_at((int)count));) {
        printf("  %d  %s\n", (int)++count, kb_tr(sitting->lang, game->name));
        kb_text_add(&names, "%s\n", kb_tr(sitting->lang, game->name));
    }
    for (;;) {
        const char *line =
            kb_prompt_read(sitting->prompt, kb_tr(sitting->lang, "Which game? (Enter for 1) "),
                           (const char *[]){kb_text_string(&names), NULL});
        sitting->leaving = !line || kb_prompt_match(line, KB_QUIT);
        if (sitting->leaving)
            break;
        char *folded = kb_fold(*line ? line : "1", error);
        if (folded && kb_read_number(folded, &number) && number >= 1 && number <= count)
            line = kb_game_at((int)number - 1)->name;
        free(folded);
        if (kb_read_game(line, setup, error))
            break;
        puts(error->message);
    }
    putchar('\n');
    kb_text_free(&names);
}

static bool open_new(session *s, const kb_cli *cli, kb_error *error) {
    kb_sitting *sitting = &s->sitting;
    kb_setup setup;
    // A name that is taken is refused before any question.
    if (cli->arg_count == 0 && !kb_sitting_claim(sitting, cli, error))
        return false;
    if (cli->arg_count == 0)
        ask_game(sitting, &setup, error);
    else if (!kb_read_game(cli->args[0], &setup, error))
        return false;
    return sitting->leaving || kb_table_open(&sitting->table, &setup, cli->seed, error);
}

static bool open_record(session *s, const char *text, uint64_t seed, kb_error *error) {
    kb_record record;
    if (!kb_record_read(&record, text, error))
        return false;
    int seat = kb_saved_seat(text);
    if (seat == KB_NOBODY || seat >= record.setup.options.seats)
        seat = kb_record_turn(&record);
    s->sitting.viewer.seat = kb_max(seat, 0);
    bool opened = kb_table_open_from(&s->sitting.table, &record, seed, error);
    s->invented = record.filled.loose != 0;
    s->sitting.from_is_view = s->invented || strstr(text, KB_FOLLOWED_COMMENT);
    kb_record_free(&record);
    return opened;
}

static bool open_table(session *s, const kb_cli *cli, kb_error *error) {
    const char *from = s->sitting.from;
    if ((cli->arg_count > 0) + (from != NULL) + (cli->text != NULL) > 1)
        return kb_refuse(error, "give only one of a game, --from FILE and -e TEXT");
    if (!from)
        return cli->text ? open_record(s, cli->text, cli->seed, error) : open_new(s, cli, error);
    char *text = kb_read_text(from, KB_MAX_RECORD_BYTES, error);
    bool opened = text && open_record(s, text, cli->seed, error);
    free(text);
    return opened;
}

static bool take_seats(session *s, kb_error *error) {
    kb_sitting *sitting = &s->sitting;
    const kb_setup *setup = &sitting->table.record.setup;
    int seats = setup->options.seats;
    if (s->seat > seats)
        return kb_refuse(error, "--seat takes a number from 1 to %d in this game", seats);
    if (s->seat)
        sitting->viewer.seat = s->seat - 1;
    kb_host host = kb_cli_host();
    host.outside = &s->outside.kind;
    s->bot = kb_bot_open(s->bot_spec, setup, &host, error);
    for (int seat = 0; seat < seats; seat++) {
        bool own = seat == sitting->viewer.seat;
        snprintf(s->names[seat], NAME_BYTES, kb_tr(sitting->lang, "Bot %d"), seat + 1);
        sitting->viewer.names[seat] = own          ? kb_tr(sitting->lang, "You")
                                      : seats == 2 ? kb_tr(sitting->lang, "Bot")
                                                   : s->names[seat];
        kb_table_seat(&sitting->table, seat, own ? NULL : s->bot);
    }
    return s->bot != NULL;
}

static bool sit_down(kb_sitting *sitting, const kb_cli *cli, kb_error *error) {
    sitting->lang = cli->lang;
    sitting->viewer.style = kb_prompt_style(cli->lang);
    sitting->stop = kb_cli_catch_stop();
    sitting->prompt = kb_prompt_open(sitting->stop, error);
    return sitting->prompt != NULL;
}

static bool run_session(session *s, kb_cli *cli, kb_error *error) {
    kb_sitting *sitting = &s->sitting;
    const kb_flag flags[] = {
        {"bot", KB_FLAG_TEXT, .value = &s->bot_spec},
        {"seat", KB_FLAG_INT, &s->seat, .min = 1, .max = KB_MAX_SEATS},
        {"from", KB_FLAG_TEXT, .value = &sitting->from},
        {"save", KB_FLAG_TEXT, .value = &sitting->kept},
        {"tutor", KB_FLAG_SWITCH, .value = &sitting->tutor},
        {"timeout", KB_FLAG_REAL, &s->outside.timeout, .min = 0.001, .max = KB_MAX_TIMEOUT},
        {0}};
    if (!kb_cli_parse(cli, flags, 1, error))
        return false;
    if (!sit_down(sitting, cli, error) || !open_table(s, cli, error))
        return false;
    if (sitting->leaving)
        return true;
    if (!take_seats(s, error) || !kb_sitting_claim(sitting, cli, error) ||
        !kb_sitting_keep(sitting, error))
        return false;
    if (s->invented)
        fputs(kb_tr(sitting->lang, "The cards that the record gives as ? are dealt at random.\n"),
              stderr);
    sitting->told = kb_max(sitting->table.record.count - RECALLED_MOVES, 0);
    return kb_sitting_run(sitting, error);
}

static bool run_puzzle(session *s, const kb_cli *cli, const kb_record *puzzle, kb_error *error) {
    kb_sitting *sitting = &s->sitting;
    sitting->puzzle = true;
    sitting->viewer.seat = kb_record_turn(puzzle);
    sitting->told = puzzle->count;
    return sit_down(sitting, cli, error) &&
           kb_table_open_from(&sitting->table, puzzle, cli->seed, error) && take_seats(s, error) &&
           kb_sitting_run(sitting, error);
}

static bool run(kb_cli *cli, const kb_record *puzzle, kb_error *error) {
    session s = {.outside = kb_exec_bot, .bot_spec = puzzle ? "minimax" : "expert"};
    bool ok = puzzle ? run_puzzle(&s, cli, puzzle, error) : run_session(&s, cli, error);
    ok = ok && kb_prompt_check(s.sitting.prompt, error);
    kb_bot_close(s.bot);
    kb_bot_close(s.sitting.coach);
    kb_prompt_close(s.sitting.prompt);
    kb_table_free(&s.sitting.table);
    kb_output_free(&s.sitting.kept_file);
    kb_output_free(&s.sitting.saved_file);
    kb_text_free(&s.sitting.last_path);
    return ok;
}

static bool run_play(kb_cli *cli, kb_error *error) {
    return run(cli, NULL, error);
}

bool kb_play_puzzle(kb_cli *cli, const kb_record *puzzle, kb_error *error) {
    return run(cli, puzzle, error);
}

const kb_command kb_play_command = {
    .name = "play",
    .summary = "play against a bot in the terminal",
    .help = "Usage: kibitz play [GAME | --from FILE | -e TEXT] [FLAGS]\n\n"
            "Plays a new game, or goes on from a saved game or a puzzle. With no game, it asks.\n"
            "At the prompt type a move (Tab completes it), or moves, hint, cards, undo, save,\n"
            "help or quit. After a game, review judges each of your choices.\n\n"
            "  --bot BOT      who plays the other seats (expert)\n"
            "  --seat N       your seat (1; in a record, the one that saved it or is to move)\n"
            "  --seed N       the deal (default: a new one)\n"
            "  --lang L       en, ru or zh (default: from LC_ALL, LC_MESSAGES or LANG)\n"
            "  --save FILE    write the game there after every move\n"
            "  --force        replace that file if it exists\n"
            "  --tutor        warn of a blunder, and offer to take it back\n"
            "  --timeout S    seconds that an exec: bot has for a move (10)\n\n"
            "Examples:\n"
            "  kibitz play durak --save game.txt\n"
            "  kibitz play durak:transfer=on,players=3 --lang ru --bot rules\n"
            "  kibitz play doudizhu --lang zh\n"
            "  kibitz play -e 'game: doudizhu:players=2; hand1: KK5543; hand2: 225543'\n",
    .takes = KB_TAKES_SEED | KB_TAKES_LANG | KB_TAKES_RECORD | KB_TAKES_FORCE,
    .run = run_play,
};
