// The one rule for the files that commands write:
// - A file is replaced only if this run wrote it, or was told to go on with it or to replace it.
// - An input is never replaced.
// - Partial output, from a run that was stopped, never replaces a file of another run.
// A command claims each file once it has read its inputs and before it works. If the name is no
// longer its to use when it writes, it takes the next free one and says so: no work is lost.
// An empty file, a pipe and a device hold nothing, and are always written to.
#pragma once

#include "base/text.h"

typedef enum {
    KB_CREATE,   // the name must be free
    KB_CONTINUE, // the run goes on with this file, and may overwrite it while nobody else has
    KB_REPLACE,  // --force, or a yes at a prompt
} kb_claim;

// Start it as {0}, and free it in any case.
typedef struct {
    kb_text path;
    kb_claim claim; // KB_REPLACE only while another's file is there; KB_CONTINUE after a write
    size_t size;    // with `hash`, what the file holds under KB_CONTINUE
    uint64_t hash;
} kb_output;

// Notes that the command reads this file. Any thread may call it.
bool kb_note_input(const char *path, kb_error *error);
// Refuses if the command reads it.
bool kb_check_not_input(const char *path, kb_error *error);

// Refuses what the rule forbids, and a path that cannot be written. It writes nothing.
bool kb_output_claim(kb_output *output, const char *path, kb_claim claim, kb_error *error);
// Takes the first free name of game.txt, game-2.txt, game-3.txt...
void kb_output_take_free(kb_output *output, const char *path);
// Whether the next write would go to the output's present name.
bool kb_output_is_own(const kb_output *output);

// Each replaces the file in one step, and may change `path`.
bool kb_output_write(kb_output *output, const void *bytes, size_t size, kb_error *error);
bool kb_output_write_text(kb_output *output, const kb_text *text, kb_error *error);
// Says that what is written next is partial output, which may change `path`.
void kb_output_stopped(kb_output *output, kb_lang lang);

void kb_output_free(kb_output *output);

// For outputs of several files.

// Sets `out` to game.txt for 1, game-2.txt for 2, and so on.
void kb_write_numbered_name(const char *path, int number, kb_text *out);
// Says on standard error that `other` is written instead of `path`.
void kb_tell_other_name(const char *path, const char *other, kb_lang lang);
// Refuses, naming the file and --force. Always false.
bool kb_refuse_to_replace(const char *path, kb_error *error);
