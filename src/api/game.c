// The game that an engine holds.
#include "api/engine.h"

#include "games/registry.h"
#include "record/legal.h"

static bool check_game(const kb_engine *engine, kb_error *error) {
    return kb_seats(engine) ||
           kb_refuse(error, "there is no game yet: call kb_new_game or kb_load_game");
}

static bool check_seat(const kb_engine *engine, int seat, kb_error *error) {
    return check_game(engine, error) &&
           ((seat >= 1 && seat <= kb_seats(engine)) ||
            kb_refuse(error, "there is no seat %d: seats are 1 to %d", seat, kb_seats(engine)));
}

// Ends a call that has read a game.
static kb_code take_game(kb_engine *engine, bool ok, const kb_record *record) {
    if (ok) {
        kb_record_free(&engine->record);
        engine->record = *record;
    }
    return kb_call_end(engine, ok);
}

// Ends a call that has written `text`.
static kb_code return_text(kb_engine *engine, bool ok, const kb_text *text, const char **out) {
    ok = ok && (!text->failed || kb_no_memory(&engine->error));
    *out = ok ? kb_text_string(text) : NULL;
    return kb_call_end(engine, ok);
}

static void write_move(const kb_record *record, kb_move move, kb_text *out) {
    if (move == KB_WAIT)
        kb_text_add(out, KB_WAIT_WORD);
    else
        record->setup.game->notation->write_move(&record->state, move, &(kb_style){0}, out);
}

kb_code kb_new_game(kb_engine *engine, const char *spec, uint64_t seed) {
    kb_error *error = kb_call_begin(engine);
    kb_setup setup;
    kb_record record;
    bool ok =
        kb_setup_from_spec(spec, &setup, error) && kb_record_deal(&record, &setup, seed, error);
    return take_game(engine, ok, &record);
}

typedef struct {
    const char *text;
    kb_error *error;
    kb_record record;
    bool ok;
} loading;

static void load(void *context) {
    loading *own = context;
    own->ok = kb_record_read(&own->record, own->text, own->error);
}

kb_code kb_load_game(kb_engine *engine, const char *record) {
    loading own = {.text = record, .error = kb_call_begin(engine)};
    kb_run_sheltered(load, &own, own.error);
    return take_game(engine, own.ok, &own.record);
}

kb_code kb_save_game(kb_engine *engine, const char **record) {
    bool ok = check_game(engine, kb_call_begin(engine));
    kb_text_free(&engine->saved);
    if (ok)
        kb_record_write(&engine->record, &engine->saved);
    return return_text(engine, ok, &engine->saved, record);
}

kb_code kb_seat_view(kb_engine *engine, int seat, const char **record) {
    kb_error *error = kb_call_begin(engine);
    kb_view view;
    bool ok =
        check_seat(engine, seat, error) && kb_view_of(&view, &engine->record, seat - 1, error);
    kb_text_free(&engine->view);
    if (ok) {
        kb_record_write(&view.seen, &engine->view);
        kb_view_free(&view);
    }
    return return_text(engine, ok, &engine->view, record);
}

int kb_seats(const kb_engine *engine) {
    return engine->record.setup.options.seats;
}

int kb_turn(const kb_engine *engine) {
    return kb_seats(engine) ? kb_record_turn(&engine->record) + 1 : 0;
}

unsigned kb_actors(const kb_engine *engine) {
    const kb_record *record = &engine->record;
    return kb_seats(engine) ? kb_actors_in(record->setup.game->rules, &record->state) : 0;
}

// Writes the moves as the lines of one text, and then cuts it up.
static bool list_moves(const kb_record *record, int seat, kb_move_list *list, kb_error *error) {
    const kb_rules *rules = record->setup.game->rules;
    if (kb_is_actor(rules, &record->state, seat) && !kb_record_check_hand(record, seat, error))
        return false;
    kb_legal legal;
    bool listed = kb_legal_list(&legal, rules, &record->state, seat);
    int count = legal.count;
    kb_text_free(&list->lines);
    for (int i = 0; i < count; i++) {
        write_move(record, legal.moves[i], &list->lines);
        kb_text_add(&list->lines, "\n");
    }
    kb_legal_free(&legal);
    if (!listed || list->lines.failed)
        return kb_no_memory(error);
    char *rest = list->lines.chars;
    for (int i = 0; i < count; i++)
        list->moves[i] = kb_split(&rest, "\n");
    list->moves[count] = NULL;
    return true;
}

kb_code kb_legal_moves(kb_engine *engine, const char *const **moves) {
    kb_error *error = kb_call_begin(engine);
    bool ok = check_game(engine, error) &&
              list_moves(&engine->record, kb_turn(engine) - 1, &engine->listed, error);
    *moves = ok ? engine->listed.moves : NULL;
    return kb_call_end(engine, ok);
}

kb_code kb_legal_moves_for(kb_engine *engine, int seat, const char *const **moves) {
    kb_error *error = kb_call_begin(engine);
    bool ok = check_seat(engine, seat, error) &&
              list_moves(&engine->record, seat - 1, &engine->listed_for, error);
    *moves = ok ? engine->listed_for.moves : NULL;
    return kb_call_end(engine, ok);
}

kb_code kb_play_for(kb_engine *engine, int seat, const char *move) {
    kb_error *error = kb_call_begin(engine);
    bool ok = check_seat(engine, seat, error) &&
              kb_record_append_by(&engine->record, seat - 1, move, &(kb_style){0}, error);
    return kb_call_end(engine, ok);
}

kb_code kb_play(kb_engine *engine, const char *move) {
    kb_error *error = kb_call_begin(engine);
    return kb_call_end(engine, check_game(engine, error) &&
                                   kb_record_append(&engine->record, move, &(kb_style){0}, error));
}

kb_code kb_score(kb_engine *engine, int seat, double *score, double *points) {
    kb_error *error = kb_call_begin(engine);
    kb_result result;
    bool ok = check_seat(engine, seat, error) &&
              (!kb_turn(engine) || kb_refuse(error, "the game is not over")) &&
              kb_record_result(&engine->record, &result, error);
    if (ok && score)
        *score = result.score[seat - 1];
    if (ok && points)
        *points = result.points[seat - 1];
    return kb_call_end(engine, ok);
}

typedef struct {
    kb_engine *engine;
    int seat;
    const char *spec;
    uint64_t seed;
    kb_move move;
    bool ok;
} asking;

static void ask_bot(void *context) {
    asking *own = context;
    kb_engine *engine = own->engine;
    const kb_record *record = &engine->record;
    kb_bot *bot = kb_responder_bot(&engine->responder, own->spec, &record->setup, &engine->error);
    own->ok = bot && kb_bot_act(bot, record, own->seat, own->seed, &engine->stop, &own->move,
                                &engine->error);
}

// Writes to `out` what the bot does in a seat, counted from 0.
static bool choose(kb_engine *engine, int seat, const char *spec, uint64_t seed, kb_text *out) {
    const kb_record *record = &engine->record;
    kb_error *error = &engine->error;
    if (!kb_record_check_turn(record, error))
        return false;
    // The caller's seed may be the deal's, and the same at every move.
    seed = kb_seed_child(kb_seed_for_bot(seed), (uint64_t)record->count);
    asking own = {.engine = engine, .seat = seat, .spec = spec, .seed = seed};
    if (!kb_run_sheltered(ask_bot, &own, error) || !own.ok)
        return false;
    kb_text_free(out);
    write_move(record, own.move, out);
    return true;
}

kb_code kb_bot_move(kb_engine *engine, const char *bot, uint64_t seed, const char **move) {
    bool ok = check_game(engine, kb_call_begin(engine)) &&
              choose(engine, kb_turn(engine) - 1, bot, seed, &engine->chosen);
    return return_text(engine, ok, &engine->chosen, move);
}

kb_code kb_bot_move_for(kb_engine *engine, int seat, const char *bot, uint64_t seed,
                        const char **move) {
    bool ok = check_seat(engine, seat, kb_call_begin(engine)) &&
              choose(engine, seat - 1, bot, seed, &engine->chosen_for);
    return return_text(engine, ok, &engine->chosen_for, move);
}
