// `follow`: a game played elsewhere, from all the lines that its player has typed so far.
#include "follow/entries.h"
#include "follow/events.h"
#include "follow/saving.h"
#include "follow/story.h"
#include "games/registry.h"
#include "requests/state.h"

static bool open_game(const kb_request *request, kb_follower *follower, kb_error *error) {
    const char *text = NULL;
    int seat = 0;
    kb_setup setup;
    bool resumed = kb_request_field(request, "from");
    if (resumed && kb_request_field(request, "game"))
        return kb_refuse(error, "give only one of \"game\" and \"from\"");
    if (!kb_request_int(request, "seat", 1, KB_MAX_SEATS, &seat, error) ||
        !kb_request_text(request, resumed ? "from" : "game", &text, error))
        return false;
    if (resumed)
        return kb_follow_open_from(follower, text, seat - 1, error);
    return kb_setup_from_spec(text, &setup, error) &&
           kb_follow_open(follower, &setup, kb_max(seat - 1, 0), error);
}

static bool apply_lines(const kb_request *request, kb_follower *follower, kb_error *error) {
    const json_t *lines = kb_request_field(request, "lines");
    if (lines && (!json_is_array(lines) || json_array_size(lines) > KB_MAX_FOLLOWED_LINES))
        return kb_refuse(error, "\"lines\" must be a list of at most %d strings",
                         KB_MAX_FOLLOWED_LINES);
    int legacy = 0;
    if (!kb_request_int(request, "legacy", 0, (int)json_array_size(lines), &legacy, error))
        return false;
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const char *line = json_string_value(json_array_get(lines, i));
        if (!line)
            return kb_refuse(error, "the items of \"lines\" must be strings");
        // The last line is the one just typed, and its error is for the player.
        if (!((int)i < legacy ? kb_follow_restore : kb_follow_input)(follower, line, error))
            return i + 1 < json_array_size(lines) && kb_at(error, "line %d", (int)i + 1);
    }
    return true;
}

static json_t *word_of(kb_text *line, kb_text *text) {
    return json_pack("{so so}", "line", kb_json_text(line), "text", kb_json_text(text));
}

// The moves that may be entered next, for a page that offers buttons. A move that is not announced
// at a real table is entered as an empty line.
static json_t *offered_moves(kb_request *request, const kb_follower *follower,
                             const kb_style *style) {
    const kb_game *game = follower->setup.game;
    const kb_following *following = game->following;
    const kb_follow_context context = kb_follow_context_of(&follower->now, follower->seat);
    const char *asked = kb_follow_ask(follower).key;
    kb_move moves[KB_MAX_MOVES];
    int count = following && asked && strcmp(asked, "move") == 0
                    ? following->word_moves(&context, moves)
                    : 0;
    json_t *words = json_array();
    for (int i = 0; i < count; i++) {
        kb_text line = {0}, text = {0};
        if (!game->rules->free_order || moves[i] != game->rules->free_order->decline)
            game->notation->write_move(context.state, moves[i], &(kb_style){0}, &line);
        game->notation->write_move(context.state, moves[i], style, &text);
        kb_reply_append(request, words, word_of(&line, &text));
    }
    return words;
}

static json_t *offered_readings(kb_request *request, const kb_follower *follower,
                                const kb_readings *readings) {
    json_t *words = json_array();
    for (int i = 0; i < readings->count; i++) {
        kb_text line = {0}, text = {0};
        kb_text_add(&line, "%d", i + 1);
        kb_follow_write_reading(follower, readings->moves[i], &follower->style, &text);
        json_t *word = word_of(&line, &text);
        kb_reply_set(request, word, "move",
                     kb_json_move_facts(request, follower->setup.game, &follower->now.record.state,
                                        readings->moves[i], follower->style.lang));
        kb_reply_append(request, words, word);
    }
    return words;
}

static json_t *offered_numbers(kb_request *request, uint64_t numbers) {
    json_t *words = json_array();
    while (numbers) {
        json_t *number = json_sprintf("%d", kb_pop_lowest(&numbers));
        kb_reply_append(request, words, json_pack("{sO so}", "line", number, "text", number));
    }
    return words;
}

static bool describe_game(kb_request *request, const kb_follower *follower, kb_error *error) {
    kb_text record = {0}, position = {0}, story = {0}, outcome = {0};
    const kb_style style = {.screen = true, .lang = error->lang};
    bool ok = kb_follow_story(follower, &style, &story, error);
    kb_follow_write(follower, &record);
    kb_record_write(&follower->now.record, &position);
    kb_follow_write_outcome(follower, &style, &outcome);
    json_t *reply = request->reply;
    kb_reply_set(request, reply, "record", kb_json_text(&record));
    kb_reply_set(request, reply, "position", kb_json_text(&position));
    kb_reply_set(request, reply, "story", kb_json_text(&story));
    kb_reply_set(request, reply, "words", offered_moves(request, follower, &style));
    kb_reply_set(request, reply, "outcome", kb_json_text(&outcome));
    kb_reply_set(request, reply, "singly", json_boolean(follower->setup.game->rules->free_order));
    kb_reply_set(request, reply, "advise", json_boolean(kb_follow_wants_advice(follower)));
    kb_reply_set(request, reply, "turn", kb_json_seat(kb_record_turn(&follower->now.record)));
    return ok;
}

static bool describe(kb_request *request, const kb_follower *follower, kb_error *error) {
    kb_follow_question asked = kb_follow_ask(follower);
    json_t *reply = request->reply;
    kb_reply_set(request, reply, "ask", asked.key ? json_string(asked.key) : json_null());
    kb_reply_set(request, reply, "question", asked.key ? json_string(asked.text) : json_null());
    kb_reply_set(request, reply, "seat", kb_json_seat(follower->seat));
    if (follower->now.started && !describe_game(request, follower, error))
        return false;
    if (asked.numbers)
        kb_reply_set(request, reply, "words", offered_numbers(request, asked.numbers));
    if (asked.readings.count)
        kb_reply_set(request, reply, "words", offered_readings(request, follower, &asked.readings));
    return true;
}

static void describe_entries(kb_request *request, kb_follower *follower) {
    json_t *reply = request->reply, *entries = json_array();
    for (int i = 0; i < kb_follow_listed(follower); i++) {
        const kb_follow_entry *entry = &follower->entries.items[i];
        kb_reply_append(request, entries,
                        json_pack("{ss ss}", "line", kb_follow_string(follower, entry->line),
                                  "text", kb_follow_string(follower, entry->text)));
    }
    kb_error misfit = {.lang = follower->style.lang};
    bool fits = !follower->entries.waiting || kb_follow_check_waiting(follower, &misfit);
    kb_reply_set(request, reply, "entries", entries);
    kb_reply_set(request, reply, "waiting",
                 json_integer(kb_follow_listed(follower) - follower->entries.made));
    kb_reply_set(request, reply, "misfit", fits ? json_null() : json_string(misfit.message));
    kb_reply_set(request, reply, "undo", json_boolean(kb_follow_can_undo(follower)));
    kb_reply_set(request, reply, "redo", json_boolean(kb_follow_can_redo(follower)));
}

static bool answer(kb_request *request, kb_error *error) {
    kb_follower follower = {0};
    int before = KB_MAX_FOLLOWED_LINES + 1;
    bool ok = kb_request_int(request, "before", 1, KB_MAX_FOLLOWED_LINES, &before, error) &&
              open_game(request, &follower, error) && apply_lines(request, &follower, error);
    if (ok) {
        describe_entries(request, &follower);
        kb_follow_rewind(&follower, before - 1);
    }
    ok = ok && describe(request, &follower, error);
    kb_follow_free(&follower);
    return ok;
}

const kb_request_kind kb_follow_request = {
    "follow", {"game", "from", "seat", "lines", "legacy", "before"}, answer};
