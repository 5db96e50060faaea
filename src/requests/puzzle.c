// `puzzle`: a position in which exactly one move wins, and the verdict on an attempt at it.
#include "coach/puzzle_judge.h"
#include "games/registry.h"
#include "requests/kind.h"
#include "table/rating.h"

static bool read_difficulty(const kb_request *request, kb_difficulty *difficulty, kb_error *error) {
    const char *name = kb_difficulty_name(KB_MEDIUM);
    int number = 0;
    if (json_is_number(kb_request_field(request, "difficulty"))) {
        if (!kb_request_int(request, "difficulty", 1, KB_DIFFICULTIES, &number, error))
            return false;
        name = kb_difficulty_name((kb_difficulty)(number - 1));
    }
    return (number || kb_request_text(request, "difficulty", &name, error)) &&
           kb_read_difficulty(name, difficulty, error);
}

static bool deal(const kb_request *request, kb_puzzle *puzzle, kb_error *error) {
    const char *spec = NULL, *theme = "";
    kb_puzzle_wish wish = {0};
    kb_setup setup;
    if (kb_request_field(request, "difficulty") && kb_request_field(request, "rating"))
        return kb_refuse(error, "give only one of \"difficulty\" and \"rating\"");
    return kb_request_text(request, "game", &spec, error) &&
           kb_request_seed(request, &wish.seed, error) &&
           read_difficulty(request, &wish.difficulty, error) &&
           kb_request_int(request, "rating", 1, KB_MAX_PUZZLE_RATING, &wish.rating, error) &&
           kb_request_text(request, "theme", &theme, error) &&
           kb_setup_from_spec(spec, &setup, error) &&
           (!*theme || kb_read_theme(setup.game, theme, &wish.themes, error)) &&
           kb_puzzle_deal(puzzle, &setup, &wish, error);
}

static bool open_puzzle(const kb_request *request, kb_puzzle *puzzle, kb_error *error) {
    static const char *const dealing[] = {"game", "seed", "difficulty", "rating", "theme"};
    const char *text = NULL;
    if (!kb_request_field(request, "from"))
        return deal(request, puzzle, error);
    for (int i = 0; i < KB_COUNT(dealing); i++)
        if (kb_request_field(request, dealing[i]))
            return kb_refuse(error, "\"from\" goes without \"%s\"", dealing[i]);
    return kb_request_text(request, "from", &text, error) && kb_puzzle_read(puzzle, text, error);
}

static void describe(kb_request *request, const kb_puzzle *puzzle, const kb_style *style) {
    const kb_record *record = &puzzle->record;
    const kb_game *game = record->setup.game;
    json_t *reply = request->reply, *themes = json_array();
    kb_text reason = {0};
    kb_puzzle_write_reason(puzzle, style, &reason);
    for (uint64_t bits = puzzle->themes; bits;)
        kb_reply_append(request, themes,
                        json_string(kb_theme_at(game, kb_pop_lowest(&bits))->name));
    kb_reply_record(request, record);
    kb_reply_set(request, reply, "turn", kb_json_seat(kb_record_turn(record)));
    kb_reply_set(request, reply, "rating", json_integer(puzzle->rating));
    kb_reply_set(request, reply, "themes", themes);
    kb_reply_set(request, reply, "solution",
                 kb_json_variation(request, game, &record->state, puzzle->line, puzzle->length));
    kb_reply_set(request, reply, "reason", kb_json_text(&reason));
}

static json_t *rating_after(kb_rating player, const kb_puzzle *puzzle, bool solved) {
    kb_rating after = kb_rate_puzzle(player, puzzle->rating, solved);
    return json_pack("{so so}", "points", kb_json_figure(after.points), "deviation",
                     kb_json_figure(after.deviation));
}

static bool rate(kb_request *request, const kb_puzzle *puzzle, kb_error *error) {
    json_t *sent = (json_t *)kb_request_field(request, "player");
    kb_rating player = KB_NEW_RATING;
    if (!sent)
        return true;
    if (json_unpack(sent, "{s?F s?F !}", "points", &player.points, "deviation",
                    &player.deviation) != 0 ||
        !kb_is_rating(player))
        return kb_refuse(error, "\"player\" must be an object with any of points and deviation");
    kb_reply_set(request, request->reply, "player",
                 json_pack("{so so}", "solved", rating_after(player, puzzle, true), "failed",
                           rating_after(player, puzzle, false)));
    return true;
}

// Makes the request's record that of the attempt.
static bool play_moves(kb_request *request, const kb_puzzle *puzzle, const json_t *moves,
                       const kb_style *style, kb_error *error) {
    if (!json_is_array(moves) || json_array_size(moves) > KB_MAX_LINE)
        return kb_refuse(error, "\"moves\" must be a list of at most %d strings", KB_MAX_LINE);
    if (!kb_record_copy(&request->record, &puzzle->record, puzzle->record.count, error))
        return false;
    for (size_t i = 0; i < json_array_size(moves); i++) {
        const char *move = json_string_value(json_array_get(moves, i));
        if (!move)
            return kb_refuse(error, "the items of \"moves\" must be strings");
        if (!kb_record_play_typed(&request->record, KB_NOBODY, move, style, error))
            return kb_at(error, "move %d", (int)i + 1);
    }
    return true;
}

static bool judge(kb_request *request, const kb_puzzle *puzzle, const kb_style *style,
                  kb_error *error) {
    static const char *const statuses[] = {
        [KB_PLAYING] = "playing", [KB_SOLVED] = "solved", [KB_SLIPPED] = "failed"};
    const json_t *moves = kb_request_field(request, "moves");
    const kb_record *attempt = &request->record;
    kb_judgement it;
    if (!moves)
        return true;
    if (!play_moves(request, puzzle, moves, style, error) ||
        !kb_puzzle_judge(&it, puzzle, attempt, style, error))
        return false;
    json_t *reply = request->reply;
    kb_reply_set(request, reply, "status", json_string(statuses[it.status]));
    kb_reply_set(request, reply, "fault", it.fault.length ? kb_json_text(&it.fault) : json_null());
    kb_reply_set(
        request, reply, "line",
        kb_json_variation(request, attempt->setup.game, &attempt->state, it.line, it.length));
    return true;
}

static bool answer(kb_request *request, kb_error *error) {
    const kb_style style = {.screen = true, .lang = error->lang};
    kb_puzzle puzzle = {0};
    bool ok = open_puzzle(request, &puzzle, error);
    if (ok)
        describe(request, &puzzle, &style);
    ok = ok && rate(request, &puzzle, error) && judge(request, &puzzle, &style, error);
    kb_record_free(&puzzle.record);
    return ok;
}

const kb_request_kind kb_puzzle_request = {
    "puzzle", {"game", "seed", "difficulty", "rating", "theme", "from", "moves", "player"}, answer};
