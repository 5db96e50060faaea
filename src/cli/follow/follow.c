// `kibitz follow`: sets up the game, the adviser and the file.
#include "cli/follow/loop.h"
#include "cli/record_comments.h"
#include "host/files.h"
#include <stdlib.h>

enum { ADVICE_STREAM = 0xf0110 };

typedef struct {
    const char *bot, *from, *save;
    int seat; // from 1, as typed; 0 if it is not
} follow_flags;

static bool open_record(kb_follow_session *session, const char *text, const follow_flags *chosen,
                        kb_error *error) {
    int seat = chosen->seat ? chosen->seat - 1 : kb_seat_from_comment(text);
    bool own_file = chosen->from && strcmp(chosen->from, "-") != 0 &&
                    (!chosen->save || kb_same_file(chosen->save, chosen->from)) &&
                    seat == kb_seat_from_comment(text) && strstr(text, KB_FOLLOWED_COMMENT);
    if (!kb_follow_open_from(&session->follower, text, seat, error))
        return false;
    return own_file ? kb_output_claim(&session->file, chosen->from, KB_CONTINUE, error)
                    : !chosen->from || kb_note_input(chosen->from, error);
}

static bool open_game(kb_follow_session *session, const kb_cli *cli, const follow_flags *chosen,
                      kb_error *error) {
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
               kb_follow_open(&session->follower, &setup, kb_max(chosen->seat - 1, 0), error);
    if (cli->text)
        return open_record(session, cli->text, chosen, error);
    char *text = kb_read_text(chosen->from, KB_MAX_RECORD_BYTES, error);
    bool opened = text && open_record(session, text, chosen, error);
    free(text);
    return opened;
}

static bool claim_file(kb_follow_session *session, const kb_cli *cli, const char *save,
                       kb_error *error) {
    if (session->file.path.length)
        return true;
    if (save && cli->force)
        return kb_cli_claim(cli, &session->file, save, error);
    char default_name[64];
    snprintf(default_name, sizeof default_name, "%s.txt", session->follower.setup.game->name);
    kb_output_take_free(&session->file, save ? save : default_name);
    return kb_check_writable(kb_text_string(&session->file.path), error);
}

static bool run_session(kb_follow_session *session, kb_cli *cli, kb_error *error) {
    follow_flags chosen = {.bot = "expert"};
    const kb_flag flags[] = {{"bot", KB_FLAG_TEXT, .value = &chosen.bot},
                             {"seat", KB_FLAG_INT, &chosen.seat, .min = 1, .max = KB_MAX_SEATS},
                             {"from", KB_FLAG_TEXT, .value = &chosen.from},
                             {"save", KB_FLAG_TEXT, .value = &chosen.save},
                             {0}};
    if (!kb_cli_parse(cli, flags, 1, error) || !open_game(session, cli, &chosen, error))
        return false;
    kb_host host = kb_cli_host();
    session->seed = kb_seed_child(cli->seed, ADVICE_STREAM);
    session->style = kb_prompt_style(cli->lang);
    session->stop = kb_cli_catch_stop();
    session->bot = kb_bot_open(chosen.bot, &session->follower.setup, &host, error);
    session->prompt = session->bot ? kb_prompt_open(session->stop, error) : NULL;
    return session->prompt && claim_file(session, cli, chosen.save, error) &&
           kb_follow_autosave(session, error) && kb_follow_loop(session, error);
}

static bool run(kb_cli *cli, kb_error *error) {
    kb_follow_session session = {0};
    bool ok = run_session(&session, cli, error) && kb_prompt_check(session.prompt, error);
    kb_bot_close(session.bot);
    kb_prompt_close(session.prompt);
    kb_follow_free(&session.follower);
    kb_text_free(&session.advised);
    kb_output_free(&session.file);
    return ok;
}

const kb_command kb_follow_command = {
    .name = "follow",
    .summary = "get advice on a game that you play elsewhere",
    .help =
        "Usage: kibitz follow [GAME | --from FILE | -e TEXT] [FLAGS]\n\n"
        "You type your cards and each move as it happens, and get advice whenever you may act.\n"
        "You are player 1, and the others are numbered in the order of play.\n"
        "At the prompt you can also type undo, redo, cards, table, help or quit.\n"
        "`list` numbers what you have entered, and `mend N LINE` changes an earlier entry.\n\n"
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
