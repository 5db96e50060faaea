// Asking a person for a line. On a terminal it has editing, history and completion; from a pipe
// the line is echoed, so that the output reads as a dialogue. The text is UTF-8 in any locale.
#pragma once

#include "interface/game.h"
#include "interface/notation.h"
#include <stdatomic.h>

#define KB_MAX_LINE_BYTES 4096        // of a longer line, so much is kept
#define KB_MAX_ANSWER_BYTES (1 << 20) // with the empty lines before it; past that, reading ends

// Spellings for kb_prompt_match.
#define KB_YES KB_TR("yes|y")
#define KB_NO KB_TR("no|n")
#define KB_QUIT KB_TR("quit|exit")
#define KB_UNDO KB_TR("undo|back")

typedef struct kb_prompt kb_prompt;

// Once `stop` is set, reading ends as it does at the end of input.
kb_prompt *kb_prompt_open(const atomic_bool *stop, kb_error *error);
void kb_prompt_close(kb_prompt *prompt);

// Refuses if reading has ended because of KB_MAX_ANSWER_BYTES.
bool kb_prompt_check(const kb_prompt *prompt, kb_error *error);

// The next line, trimmed, which the caller may change until the next call; NULL if there is none.
// An empty line is returned only from a terminal, where it is an answer.
// `choices` ends with NULL, and each holds lines. Tab completes from the first that has a match.
char *kb_prompt_read(kb_prompt *prompt, const char *question, const char *const *choices);

// If the line's first word is one of `spellings`, such as KB_TR("quit|exit"), in any language
// and letter case, returns the rest of the line. Otherwise NULL.
const char *kb_prompt_match(const char *line, const char *spellings);

// Reads a game's name in any language, or else a spec.
bool kb_read_game(const char *typed, kb_setup *setup, kb_error *error);

// Adds the first of the spellings in that language.
void kb_prompt_spell(const char *spellings, kb_lang lang, kb_text *out);

// The style for standard output: colour only on a terminal, and not under NO_COLOR.
kb_style kb_prompt_style(kb_lang lang);

// Adds `lines`, each of which has a line end, as a paragraph with commas between them.
void kb_write_list(const char *lines, kb_lang lang, kb_text *out);
