// The folder of `arena --save` or `selfplay --save`. Its games count as one output under the rule
// of cli/output.h, so those of two runs never lie side by side. Other files in it are left alone.
#pragma once

#include "cli/output.h"

// The names of the files: an arena's, by the two bots, the deal and the game; and self-play's, by
// the first of the games that they hold.
#define KB_GAME_FILE "%dv%d-deal%04d-game%d.txt"
#define KB_SELFPLAY_FILE "selfplay-%010d.txt"

// Start it as {0}, and free it in any case.
typedef struct {
    const char *path;
    bool replaces;   // an earlier run's games, once this run is complete
    kb_text current; // where the games go: `path`, or a new folder inside it if that has games
} kb_games_folder;

// Makes the folder if need be.
bool kb_games_folder_claim(kb_games_folder *folder, const char *path, bool force, kb_error *error);
bool kb_games_folder_add(kb_games_folder *folder, const char *name, const kb_text *record,
                         kb_error *error);
bool kb_games_folder_finish(kb_games_folder *folder, bool complete, kb_error *error);
void kb_games_folder_free(kb_games_folder *folder);
