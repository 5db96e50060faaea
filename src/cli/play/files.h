// Saving the terminal table's games.
#pragma once

#include "cli/play/session.h"

// Claims the file of --save, if there is one, and that of --from.
bool kb_play_claim_files(kb_play_session *session, const kb_cli *cli, kb_error *error);
// Writes the game to `autosave_file`, if there is one.
bool kb_play_autosave(kb_play_session *session, kb_error *error);
// Leaves this game's files alone from now on: the next game gets a name of its own.
void kb_play_next_file(kb_play_session *session);
// Writes the game to the file that the person typed or, if that is empty, to the default one.
bool kb_play_save(kb_play_session *session, const char *typed, kb_error *error);
