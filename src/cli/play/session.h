// The state of `kibitz play`, shared by the files of this folder.
#pragma once

#include "cli/cli.h"
#include "cli/prompt.h"
#include "table/show.h"
#include "table/table.h"

typedef struct {
    kb_table table;
    kb_viewer viewer;
    kb_lang lang;
    struct kb_attempt *puzzle; // NULL in a game; the moves before its start are not the person's
    kb_prompt *prompt;
    const atomic_bool *stop;
    const char *from;          // the file that the first game came from, or NULL
    const char *autosave_path; // the name given to --save, or NULL
    bool from_is_view; // it has what a save would lose: cards that are `?`, or a followed game
    bool from_is_log;  // another program's, which a save would turn into a record
    kb_output autosave_file; // where this game is written after every move, under --save
    kb_output saved_file;    // another file of this game: `from`, or the last that `save` wrote
    kb_text last_path;       // where `save` last wrote this game
    int printed_moves;       // how many of the moves have been printed
    bool drawn;              // the table on the screen is up to date
    bool reviewed;           // the game is over, and its review has been shown
    bool quitting;
    bool tutor;    // blunders are pointed out before they count
    kb_bot *coach; // gives hints; NULL until the first is asked for
} kb_play_session;
