// What each kind of request fills in, and the helpers that they share. requests.c lists the kinds.
#pragma once

#include "coach/reason.h"
#include "requests/responder.h"
#include <jansson.h>

typedef struct {
    kb_responder *responder;
    const json_t *fields;
    kb_record record; // already read, if the kind has a `record` field
    json_t *reply;
    bool out_of_memory; // set by kb_reply_set, and checked once at the end
} kb_request;

typedef struct {
    const char *name;
    const char *fields[12]; // besides `id`, `do` and `lang`; the rest are NULL
    bool (*answer)(kb_request *request, kb_error *error);
} kb_request_kind;

extern const kb_request_kind kb_moves_request, kb_view_request, kb_analyse_request,
    kb_solve_request, kb_new_request, kb_play_request, kb_state_request, kb_hint_request,
    kb_review_request, kb_follow_request, kb_puzzle_request;
extern const kb_request_kind kb_pack_request, kb_rewind_request, kb_games_request, kb_rate_request,
    kb_import_request;

bool kb_kind_has_field(const kb_request_kind *kind, const char *key);

// Reading fields. One that is null counts as missing, and a missing one leaves *value alone.

// Sets error->lang from `lang`.
bool kb_request_lang(const kb_request *request, kb_error *error);
// Refuses a field that the kind does not list.
bool kb_request_check_fields(const kb_request *request, const kb_request_kind *kind,
                             kb_error *error);
// The field, or NULL.
const json_t *kb_request_field(const kb_request *request, const char *key);
// Refuses if the field is missing and *value is NULL.
bool kb_request_text(const kb_request *request, const char *key, const char **value,
                     kb_error *error);
bool kb_request_int(const kb_request *request, const char *key, int min, int max, int *value,
                    kb_error *error);
bool kb_request_flag(const kb_request *request, const char *key, bool *value, kb_error *error);
// `seed`, or a fresh one.
bool kb_request_seed(const kb_request *request, uint64_t *seed, kb_error *error);
// The same, passed through kb_seed_for_bot.
bool kb_request_bot_seed(const kb_request *request, uint64_t *seed, kb_error *error);
// `seat` in the record's game, counted from 0.
bool kb_request_seat(const kb_request *request, int *seat, kb_error *error);
// The bot that `bot` names, for the record's game. The responder owns it.
kb_bot *kb_request_bot(const kb_request *request, kb_error *error);

// Writing the reply. Each takes over its `value`; NULL is taken for a lack of memory.

void kb_reply_set(kb_request *request, json_t *object, const char *key, json_t *value);
void kb_reply_append(kb_request *request, json_t *array, json_t *value);
// Sets `record`.
void kb_reply_record(kb_request *request, const kb_record *record);
// Sets `turn`, `actors` and `moves`. Only if `listed` does that list any: those of the request's
// `seat`, or else of the turn. When the request's game is over, sets `scores` and `points` too.
bool kb_reply_position(kb_request *request, const kb_state *state, bool listed, kb_error *error);

// New values.

// Frees the text.
json_t *kb_json_text(kb_text *text);
json_t *kb_json_record(const kb_record *record);
json_t *kb_json_move(const kb_game *game, const kb_state *state, kb_move move);
// A list of moves that are played one after another from `start`.
json_t *kb_json_variation(kb_request *request, const kb_game *game, const kb_state *start,
                          const kb_move *moves, int length);
json_t *kb_json_card(const kb_game *game, int face);
json_t *kb_json_cards(kb_request *request, const kb_game *game, const uint8_t *faces, int count);
// From 1, or null for KB_NOBODY.
json_t *kb_json_seat(int seat);
// Rounded to six places, or null for NAN.
json_t *kb_json_figure(double figure);
// Null if it is negative.
json_t *kb_json_count(int64_t count);
// An object with the chance of each card, from a list by face.
json_t *kb_json_chances(kb_request *request, const float *chances);
// Its text, or null if there is no reason.
json_t *kb_json_reason(const kb_game *game, const kb_reason *reason, kb_lang lang);
// "win", "draw" or "loss", or null if it is not known.
json_t *kb_json_value(kb_value value);
