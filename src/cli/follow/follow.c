// `kibitz follow`: sets up the game, the adviser and the file.
#include "cli/follow/follow.h"

#include "host/files.h"
#include <stdlib.h>

// Only a file with this comment is written to again: another may hold more than one seat saw.
#define FOLLOWED_COMMENT KB_FOLLOWED_COMMENT " `kibitz follow --from FILE` goes on\n"

enum { ADVICE_STREAM = 0xf0110 };

typedef struct {
    const char *bot, *from, *save;
    int seat; // from 1, as typed; 0 if it is not
} choices;

bool kb_watch_keep(kb_watch *watch, kb_error *error) {
    if (!watch->follower.now.started)
        return true;
    kb_text text = {0};
    kb_follow_write(&watch->follower, &text);
    kb_text_add(&text, KB_SEAT_COMMENT "%d\n" FOLLOWED_COMMENT, watch->follower.seat + 1);
    bool written = kb_output_write_text(&watch->file, &text, error);
    kb_text_free(&text);
    return written;
}

static bool open_record(kb_watch *watch, const char *text, const choices *chosen, kb_error *error) {
    int seat = chosen->seat ? chosen->seat - 1 : kb_saved_seat(text);
    bool own_file = chosen->from && strcmp(chosen->from, "-") != 0 &&
                    (!chosen->save || kb_same_file(chosen->save, chosen->from)) &&
                    seat == kb_saved_seat(text) && strstr(text, KB_FOLLOWED_COMMENT);
    if (!kb_follow_open_from(&watch->follower, text, seat, error))
        return false;
    return own_file ? kb_output_claim(&watch->file, chosen->from, KB_GO_ON, error)
                    : !chosen->from || kb_note_input(chosen->from, error);
}

static bool open_game(kb_watch *watch, const kb_cli *cli, const choices *chosen, kb_error *error) {
    int sources = cli->arg_count + (chosen->from != NULL) + (cli->text != NULL);
    kb_setup setup;
    if (sources == 0) {
        kb_cli_missing(cli, "a game", error);
        return false;
    }
    if (sources > 1)
        return kb_refuse(error, "give only one of a game, --from FILE and -e TEXT");
    if (cli->arg_count)
        return kb_read_game(cli->args[0], &setup, error) &&
               kb_follow_open(&watch->follower, &setup, kb_max(chosen->seat - 1, 0), error);
    if (cli->text)
        return open_record(watch, cli->text, chosen, error);
    char *text = kb_read_text(chosen->from, KB_MAX_RECORD_BYTES, error);
    bool opened = text && open_record(watch, text, chosen, error);
    free(text);
    return opened;
}

static bool claim_file(kb_watch *watch, const kb_cli *cli, const char *save, kb_error *error) {
    if (watch->file.path.length)
        return true;
    if (save && cli->force)
        return kb_cli_claim(cli, &watch->file, save, error);
    char usual[64];
    snprintf(usual, sizeof usual, "%s.txt", watch->follower.setup.game->name);
    kb_output_take_free(&watch->file, save ? save : usual);
    return kb_check_writable(kb_text_string(&watch->file.path), error);
}

static bool run_watch(kb_watch *watch, kb_cli *cli, kb_error *error) {
    choices chosen = {.bot = "expert"};
    const kb_flag flags[] = {{"bot", KB_FLAG_TEXT, .value = &chosen.bot},
                             {"seat", KB_FLAG_INT, &chosen.seat, .min = 1, .max = KB_MAX_SEATS},
                             {"from", KB_FLAG_TEXT, .value = &chosen.from},
                             {"save", KB_FLAG_TEXT, .value = &chosen.save},
                             {0}};
    if (!kb_cli_parse(cli, flags, 1, error) || !open_game(watch, cli, &chosen, error))
        return false;
    kb_host host = kb_cli_host();
    watch->seed = kb_seed_child(cli->seed, ADVICE_STREAM);
    watch->style = kb_prompt_style(cli->lang);
    watch->stop = kb_cli_catch_stop();
    watch->bot = kb_bot_open(chosen.bot, &watch->follower.setup, &host, error);
    watch->prompt = watch->bot ? kb_prompt_open(watch->stop, error) : NULL;
    return watch->prompt && claim_file(watch, cli, chosen.save, error) &&
           kb_watch_keep(watch, error) && kb_watch_run(watch, error);
}

static bool run(kb_cli *cli, kb_error *error) {
    kb_watch watch = {0};
    bool ok = run_watch(&watch, cli, error) && kb_prompt_check(watch.prompt, error);
    kb_bot_close(watch.bot);
    kb_prompt_close(watch.prompt);
    kb_follow_free(&watch.follower);
    kb_text_free(&watch.advised);
    kb_output_free(&watch.file);
    return ok;
}

const kb_command kb_follow_command = {
    .name = "follow",
    .summary = "get advice on a game that you play elsewhere",
    .help = "Usage: kibitz follow [GAME | --from FILE | -e TEXT] [FLAGS]\n\n"
            "You type your cards and each move as it happens, and get advice on your turns.\n"
            "You are player 1, and the others are numbered in the order of play.\n"
            "At the prompt you can also type undo, cards, table, help or quit.\n\n"
            "  --from FILE    go on from a saved game or a position\n"
            "  --save FILE    where the game is written after every move (GAME.txt); if that\n"
            "                 holds an earlier game, a number is added to the name\n"
            "  --force        replace the file that --save names instead\n"
            "  --seat N       your seat (1; in a record, the one whose hand it shows)\n"
            "  --bot BOT      who advises (expert)\n"
            "  --seed N       for the bot\n"
            "  --lang L       en, ru or zh\n\n"
            "Examples:\n"
            "  kibitz follow durak:players=3,transfer=on\n"
            "  kibitz follow doudizhu --lang zh --save tonight.txt\n"
            "  kibitz follow -e 'game: durak; hand1: 7S 9D AH; hand2: ?3; trump: H; turn: 1'\n",
    .takes = KB_TAKES_SEED | KB_TAKES_LANG | KB_TAKES_RECORD | KB_TAKES_FORCE,
    .run = run,
};
