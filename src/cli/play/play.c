// `kibitz play`: sets up the table, the seats and the bot.
#include "cli/play/play.h"

#include "bots/bot.h"
#include "cli/play/files.h"
#include "cli/play/loop.h"
#include "cli/record_comments.h"
#include "games/registry.h"
#include "host/exec.h"
#include "host/files.h"
#include "record/log_text.h"
#include <stdlib.h>

#define NAME_BYTES 32
#define RECALLED_MOVES 6 // of a saved game, the last so many are printed again

// A session, with what is needed only to set it up and free it.
typedef struct {
    kb_play_session session;
    kb_outside outside;
    const char *bot_spec;
    kb_bot *bot;
    bool dealt_unknown; // the record had cards that were `?`, which are now dealt at random
    int seat;           // from 1, as typed; 0 if it is not
    char names[KB_MAX_SEATS][NAME_BYTES];
} launch;

// Sets `quitting` if the person names no game.
static void ask_game(kb_play_session *session, kb_setup *setup, kb_error *error) {
    kb_text names = {0};
    uint64_t count = 0, number;
    for (const kb_game *game; (game = kb_game_at((int)count));) {
        printf("  %d  %s\n", (int)++count, kb_tr(session->lang, game->name));
        kb_text_add(&names, "%s\n", kb_tr(session->lang, game->name));
    }
    for (;;) {
        const char *line =
            kb_prompt_read(session->prompt, kb_tr(session->lang, "Which game? (Enter for 1) "),
                           (const char *[]){kb_text_string(&names), NULL});
        session->quitting = !line || kb_prompt_match(line, KB_QUIT);
        if (session->quitting)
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

static bool open_new(launch *l, const kb_cli *cli, kb_error *error) {
    kb_play_session *session = &l->session;
    kb_setup setup;
    // A name that is taken is refused before any question.
    if (cli->arg_count == 0 && !kb_play_claim_files(session, cli, error))
        return false;
    if (cli->arg_count == 0)
        ask_game(session, &setup, error);
    else if (!kb_read_game(cli->args[0], &setup, error))
        return false;
    return session->quitting || kb_table_open(&session->table, &setup, cli->seed, error);
}

static bool open_record(launch *l, const char *text, uint64_t seed, kb_error *error) {
    kb_record record;
    if (!kb_record_read(&record, text, error))
        return false;
    int seat = kb_seat_from_comment(text);
    if (seat == KB_NOBODY || seat >= record.setup.options.seats)
        seat = kb_record_turn(&record);
    l->session.viewer.seat = kb_max(seat, 0);
    bool opened = kb_table_open_from(&l->session.table, &record, seed, error);
    l->dealt_unknown = record.filled.loose != 0;
    l->session.from_is_view = l->dealt_unknown || strstr(text, KB_FOLLOWED_COMMENT);
    l->session.from_is_log = kb_log_start(text);
    kb_record_free(&record);
    return opened;
}

static bool open_table(launch *l, const kb_cli *cli, kb_error *error) {
    const char *from = l->session.from;
    if ((cli->arg_count > 0) + (from != NULL) + (cli->text != NULL) > 1)
        return kb_refuse(error, "give only one of a game, --from FILE and -e TEXT");
    if (!from)
        return cli->text ? open_record(l, cli->text, cli->seed, error) : open_new(l, cli, error);
    char *text = kb_read_text(from, KB_MAX_RECORD_BYTES, error);
    bool opened = text && open_record(l, text, cli->seed, error);
    free(text);
    return opened;
}

static bool take_seats(launch *l, kb_error *error) {
    kb_play_session *session = &l->session;
    const kb_setup *setup = &session->table.record.setup;
    int seats = setup->options.seats;
    if (l->seat > seats)
        return kb_refuse(error, "--seat takes a number from 1 to %d in this game", seats);
    if (l->seat)
        session->viewer.seat = l->seat - 1;
    kb_host host = kb_cli_host();
    host.outside = &l->outside.kind;
    l->bot = kb_bot_open(l->bot_spec, setup, &host, error);
    for (int seat = 0; seat < seats; seat++) {
        bool own = seat == session->viewer.seat;
        snprintf(l->names[seat], NAME_BYTES, kb_tr(session->lang, "Bot %d"), seat + 1);
        session->viewer.names[seat] = own          ? kb_tr(session->lang, "You")
                                      : seats == 2 ? kb_tr(session->lang, "Bot")
                                                   : l->names[seat];
        kb_table_seat(&session->table, seat, own ? NULL : l->bot);
    }
    return l->bot != NULL;
}

static bool open_prompt(kb_play_session *session, const kb_cli *cli, kb_error *error) {
    session->lang = cli->lang;
    session->viewer.style = kb_prompt_style(cli->lang);
    session->stop = kb_cli_catch_stop();
    session->prompt = kb_prompt_open(session->stop, error);
    return session->prompt != NULL;
}

static bool run_game(launch *l, kb_cli *cli, kb_error *error) {
    kb_play_session *session = &l->session;
    const kb_flag flags[] = {
        {"bot", KB_FLAG_TEXT, .value = &l->bot_spec},
        {"seat", KB_FLAG_INT, &l->seat, .min = 1, .max = KB_MAX_SEATS},
        {"from", KB_FLAG_TEXT, .value = &session->from},
        {"save", KB_FLAG_TEXT, .value = &session->autosave_path},
        {"tutor", KB_FLAG_SWITCH, .value = &session->tutor},
        {"timeout", KB_FLAG_REAL, &l->outside.timeout, .min = 0.001, .max = KB_MAX_TIMEOUT},
        {0}};
    if (!kb_cli_parse(cli, flags, 1, error))
        return false;
    if (!open_prompt(session, cli, error) || !open_table(l, cli, error))
        return false;
    if (session->quitting)
        return true;
    if (!take_seats(l, error) || !kb_play_claim_files(session, cli, error) ||
        !kb_play_autosave(session, error))
        return false;
    if (l->dealt_unknown)
        fputs(kb_tr(session->lang, "The cards that the record gives as ? are dealt at random.\n"),
              stderr);
    session->printed_moves = kb_max(session->table.record.count - RECALLED_MOVES, 0);
    return kb_play_loop(session, error);
}

static bool run_puzzle(launch *l, const kb_cli *cli, kb_attempt *puzzle, kb_error *error) {
    kb_play_session *session = &l->session;
    session->puzzle = puzzle;
    session->viewer.seat = kb_record_turn(&puzzle->puzzle.record);
    session->printed_moves = puzzle->puzzle.record.count;
    return open_prompt(session, cli, error) &&
           kb_table_open_from(&session->table, &puzzle->puzzle.record, cli->seed, error) &&
           take_seats(l, error) && kb_play_loop(session, error);
}

static bool run(kb_cli *cli, kb_attempt *puzzle, kb_error *error) {
    launch l = {.outside = kb_exec_bot, .bot_spec = puzzle ? "minimax" : "expert"};
    bool ok = puzzle ? run_puzzle(&l, cli, puzzle, error) : run_game(&l, cli, error);
    ok = ok && kb_prompt_check(l.session.prompt, error);
    kb_bot_close(l.bot);
    kb_bot_close(l.session.coach);
    kb_prompt_close(l.session.prompt);
    kb_table_free(&l.session.table);
    kb_output_free(&l.session.autosave_file);
    kb_output_free(&l.session.saved_file);
    kb_text_free(&l.session.last_path);
    return ok;
}

static bool run_play(kb_cli *cli, kb_error *error) {
    return run(cli, NULL, error);
}

bool kb_play_puzzle(kb_cli *cli, kb_attempt *puzzle, kb_error *error) {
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
