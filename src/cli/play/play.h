// A person's sitting at the terminal table. play.c sets it up, play_loop.c runs the games,
// play_words.c has what may be typed besides a move, play_files.c saves and play_coach.c advises.
#pragma once

#include "cli/cli.h"
#include "cli/prompt.h"
#include "table/show.h"
#include "table/table.h"

typedef struct {
    kb_table table;
    kb_viewer viewer;
    kb_lang lang;
    bool puzzle; // only a win counts, and the moves before the start are not the person's
    kb_prompt *prompt;
    const atomic_bool *stop;
    const char *from;     // the file that the first game came from, or NULL
    const char *kept;     // the name given to --save, or NULL
    bool from_is_view;    // it has what a save would lose: cards that are `?`, or a followed game
    kb_output kept_file;  // where this game is written after every move, under --save
    kb_output saved_file; // another file of this game: `from`, or the last that `save` wrote
    kb_text last_path;    // where `save` last wrote this game
    int told;             // the moves that have been narrated
    bool drawn;           // the table on the screen is up to date
    bool summed_up;       // the game is over, and its review has been shown
    bool leaving;
    bool tutor;    // blunders are pointed out before they count
    kb_bot *coach; // gives hints; NULL until the first is asked for
} kb_sitting;

// A game's name in any language, or else a spec.
bool kb_read_game(const char *typed, kb_setup *setup, kb_error *error);

// Seats the person as the mover of a puzzle, against perfect defence.
bool kb_play_puzzle(kb_cli *cli, const kb_record *puzzle, kb_error *error);

// Plays games until the person leaves or the input ends.
bool kb_sitting_run(kb_sitting *sitting, kb_error *error);

// If the line is one of the prompt's words, acts on it and returns true.
bool kb_sitting_obey(kb_sitting *sitting, const char *line);
// The words in the person's language, each followed by a line end.
void kb_sitting_words(const kb_sitting *sitting, kb_text *out);

#define KB_YES KB_TR("yes|y")
#define KB_NO KB_TR("no|n")
#define KB_QUIT KB_TR("quit|exit")
#define KB_UNDO KB_TR("undo|back")

// Without this comment, a game left on a bot's turn would go on from the bot's seat.
#define KB_SEAT_COMMENT "# played from seat "
#define KB_FOLLOWED_COMMENT "# followed:"

// Claims the file of --save, if there is one, and that of --from.
bool kb_sitting_claim(kb_sitting *sitting, const kb_cli *cli, kb_error *error);
// Writes the game to `kept_file`, if there is one.
bool kb_sitting_keep(kb_sitting *sitting, kb_error *error);
// Leaves this game's files alone from now on: the next game gets a name of its own.
void kb_sitting_next_file(kb_sitting *sitting);
// Writes the game to the file that the person typed or, if that is empty, to the usual one.
bool kb_sitting_save(kb_sitting *sitting, const char *typed, kb_error *error);
// The seat that a file saved here was played from, or KB_NOBODY.
int kb_saved_seat(const char *text);

// The prompt's words `hint`, `cards` and `review`.
bool kb_sitting_hint(kb_sitting *sitting, const char *argument, kb_error *error);
bool kb_sitting_cards(kb_sitting *sitting, const char *argument, kb_error *error);
bool kb_sitting_review(kb_sitting *sitting, const char *argument, kb_error *error);
// Prints the marked moves and the summary of the game that has just ended.
bool kb_sitting_sum_up(kb_sitting *sitting, kb_error *error);
// If the person's move, made but not yet told, is a blunder, offers to take it back and may do so.
bool kb_sitting_tutor(kb_sitting *sitting, kb_error *error);
