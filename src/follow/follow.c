// The course of a followed game: its opening questions, each line, and taking lines back.
#include "follow/follow.h"
#include "follow/earlier.h"
#include "follow/events.h"
#include "follow/naming.h"
#include "record/view.h"
#include <stdio.h>
#include <stdlib.h>

// In a file of 0.1.0, the cards on the table that had not entered the record, as a typed line.
#define OUT_OF_TURN_COMMENT "# out of turn: "

static bool check_seat(const kb_setup *setup, int seat, kb_error *error) {
    return seat < setup->options.seats || kb_refuse(error, "there is no player %d", seat + 1);
}

// The game and its options, under free order if it has that.
static kb_setup followed_game(const kb_setup *setup) {
    kb_setup followed = {.game = setup->game, .options = setup->options};
    const kb_following *following = setup->game->following;
    if (following && following->free_the_order)
        following->free_the_order(&followed.options);
    return followed;
}

bool kb_follow_open(kb_follower *follower, const kb_setup *setup, int seat, kb_error *error) {
    *follower = (kb_follower){.setup = followed_game(setup), .seat = seat, .lang = error->lang};
    if (!check_seat(setup, seat, error))
        return false;
    if (setup->game->following)
        return !setup->options.open ||
               kb_refuse(error, "with open cards, start from a record that gives every hand");
    follower->now.started = true;
    return kb_record_begin(&follower->now.record, setup, error);
}

// The seat whose hand the record gives although it is not public; of several, the one to move.
static int likely_seat(const kb_record *record) {
    const kb_deal *deal = &record->setup.deal;
    uint64_t named = 0, secret = 0, public = kb_trace_public(&record->trace, deal);
    for (int seat = 0; seat < record->setup.options.seats; seat++) {
        uint64_t slots = kb_deal_slots(deal, seat);
        named |= slots && !(slots & kb_deal_unseen(deal)) ? kb_bit(seat) : 0;
        secret |= slots & ~public ? kb_bit(seat) : 0;
    }
    named = named & secret && kb_deal_unseen(deal) ? named & secret : named;
    int turn = kb_max(kb_record_turn(record), 0);
    return !named || named >> turn & 1 ? turn : kb_lowest(named);
}

// Reads a record again under the options of `followed`. Every strict record is also a free one.
static bool adopt_options(kb_record *record, const kb_setup *followed, kb_error *error) {
    if (memcmp(&record->setup.options, &followed->options, sizeof followed->options) == 0)
        return true;
    kb_text strict = {0}, text = {0};
    kb_record_write(record, &strict);
    kb_record_free(record);
    kb_write_game_line(followed, &text);
    if (!strict.failed)
        kb_text_add(&text, "%s", strchr(strstr(strict.chars, "game:"), '\n'));
    bool ok = strict.failed || text.failed ? kb_no_memory(error)
                                           : kb_record_read(record, text.chars, error);
    kb_text_free(&strict);
    kb_text_free(&text);
    return ok;
}

static bool read_out_of_turn(kb_follower *follower, const char *text, kb_error *error) {
    const char *comment = strstr(text, OUT_OF_TURN_COMMENT);
    if (!comment)
        return true;
    comment += strlen(OUT_OF_TURN_COMMENT);
    char *line = strndup(comment, strcspn(comment, "\r\n"));
    bool ok = line ? kb_follow_input(follower, line, error) : kb_no_memory(error);
    free(line);
    return ok;
}

// The user can be asked for the cards of his last draw; any other `?` in his hand is an error.
static bool check_named(const kb_follower *follower, kb_error *error) {
    const kb_record *record = &follower->now.record;
    const kb_deal *deal = &record->setup.deal;
    uint64_t held = kb_trace_held(&record->trace, deal, follower->seat, record->count);
    uint64_t unnamed = held & record->filled.loose;
    return !unnamed || kb_record_turn(record) == KB_NOBODY ||
           (record->trace.since[kb_lowest(unnamed)] > 0 &&
            record->trace.since[kb_lowest(unnamed)] == record->trace.since[kb_highest(held)]) ||
           kb_record_check_hand(record, follower->seat, error);
}

bool kb_follow_open_from(kb_follower *follower, const char *text, int seat, kb_error *error) {
    kb_record record;
    kb_view view;
    *follower = (kb_follower){.lang = error->lang};
    if (!kb_record_read(&record, text, error))
        return false;
    follower->setup = followed_game(&record.setup);
    follower->seat = seat == KB_NOBODY ? likely_seat(&record) : seat;
    bool ok = check_seat(&record.setup, follower->seat, error) &&
              adopt_options(&record, &follower->setup, error) &&
              kb_view_of(&view, &record, follower->seat, error);
    kb_record_free(&record);
    if (!ok)
        return false;
    bool kept = kb_follow_keep_parts(text, &follower->earlier);
    follower->now = (kb_follow_state){
        .started = true, .record = view.seen, .earlier = follower->earlier.length};
    return (kept || kb_no_memory(error)) && check_named(follower, error) &&
           read_out_of_turn(follower, text, error);
}

void kb_follow_free(kb_follower *follower) {
    for (int i = 0; i < KB_MAX_ANSWERS; i++)
        free(follower->answers[i]);
    for (int i = 0; i < follower->lines; i++)
        kb_record_free(&follower->before[i].record);
    free(follower->before);
    kb_text_free(&follower->earlier);
    kb_record_free(&follower->now.record);
    *follower = (kb_follower){0};
}

// True if every question is answered. The caller frees dialog->record.
static bool ask_start(const kb_follower *follower, const kb_follow_state *game, kb_dialog *dialog,
                      kb_error *error) {
    *dialog = (kb_dialog){.setup = &follower->setup,
                          .seat = follower->seat,
                          .midway = game->midway,
                          .answers = follower->answers,
                          .count = game->answers,
                          .error = error};
    kb_write_game_line(&follower->setup, &dialog->record);
    return follower->setup.game->following->ask_start(dialog);
}

static kb_follow_question ask_opening(const kb_follower *follower) {
    kb_dialog dialog;
    ask_start(follower, &follower->now, &dialog, &(kb_error){.lang = follower->lang});
    kb_text_free(&dialog.record);
    kb_follow_question asked = {
        .key = dialog.key, .numbers = dialog.numbers, .readings = dialog.readings};
    snprintf(asked.text, sizeof asked.text, "%s", dialog.question);
    return asked;
}

// `english` is marked with KB_TR, and may have a place for the number.
static kb_follow_question question(const kb_follower *follower, const char *key,
                                   const char *english, int number) {
    kb_follow_question asked = {.key = key, .readings = follower->now.readings};
    snprintf(asked.text, sizeof asked.text, kb_tr(follower->lang, english), number);
    return asked;
}

kb_follow_question kb_follow_ask(const kb_follower *follower) {
    const kb_follow_state *now = &follower->now;
    const kb_following *following = follower->setup.game->following;
    if (!now->started)
        return ask_opening(follower);
    int turn = kb_record_turn(&now->record);
    if (turn == KB_NOBODY)
        return (kb_follow_question){0};
    if (now->readings.count)
        return question(follower, "reading", KB_WHICH_READING, 0);
    switch (kb_follow_unnamed(now, follower->seat)) {
    case KB_UNNAMED_DRAW:
        return question(follower, "draw", KB_TR("What did you draw (%d)?"),
                        kb_follow_unnamed_draws(now, follower->seat));
    case KB_UNNAMED_KITTY:
        return question(follower, "kitty", KB_TR("The kitty?"), 0);
    case KB_UNNAMED_FACT:
        return question(follower, following->fact, following->fact_question, 0);
    case KB_UNNAMED_HAND:
        return question(follower, "open", KB_TR("The open cards of player %d?"), turn + 1);
    default:
        return question(follower, "move",
                        turn == follower->seat ? KB_TR("Your move?") : KB_TR("Player %d?"),
                        turn + 1);
    }
}

static bool answer(kb_follower *follower, kb_follow_state *next, const char *line,
                   kb_error *error) {
    if (strcmp(line, "midway") == 0) {
        *next = (kb_follow_state){.midway = true, .answers = kb_min(next->answers, 1)};
        return true;
    }
    char **slot = &follower->answers[next->answers++];
    free(*slot);
    *slot = strdup(line);
    if (!*slot)
        return kb_no_memory(error);
    kb_dialog dialog;
    next->started = ask_start(follower, next, &dialog, error);
    bool ok = next->started ? kb_record_read(&next->record, kb_text_string(&dialog.record), error)
                            : dialog.key != NULL;
    kb_text_free(&dialog.record);
    return ok;
}

static bool copy(kb_follow_state *to, const kb_follow_state *from, kb_error *error) {
    *to = *from;
    return !from->started || kb_record_copy(&to->record, &from->record, from->record.count, error);
}

// Goes back to the end of the record before this one.
static bool reopen_part(const kb_follower *follower, kb_follow_state *game, kb_error *error) {
    kb_text part = {0};
    kb_follower then = {0};
    size_t start = kb_follow_last_part(&follower->earlier, follower->now.earlier, &part);
    bool ok = kb_follow_open_from(&then, kb_text_string(&part), follower->seat, error) &&
              (then.setup.game == follower->setup.game ||
               kb_refuse(error, "there is nothing to take back")) &&
              copy(game, &then.now, error);
    game->earlier = start;
    kb_follow_free(&then);
    kb_text_free(&part);
    return ok;
}

static bool take_back(const kb_follower *follower, kb_follow_state *game, kb_error *error) {
    if (follower->now.earlier && !follower->now.record.count)
        return reopen_part(follower, game, error);
    return copy(game, &follower->now, error) && kb_follow_take_back(game, follower->seat, error);
}

// Undoes the last typed line or, if there is none, the last move of the record that was loaded.
static bool undo(kb_follower *follower, kb_error *error) {
    kb_follow_state earlier = {0};
    if (follower->lines) {
        earlier = follower->before[--follower->lines];
    } else if (!take_back(follower, &earlier, error)) {
        kb_record_free(&earlier.record);
        return false;
    }
    kb_record_free(&follower->now.record);
    follower->now = earlier;
    return true;
}

static bool step(kb_follower *follower, char *line, kb_error *error) {
    if (follower->lines == KB_MAX_FOLLOWED_LINES)
        return kb_refuse(error, "a game is followed for at most %d lines", KB_MAX_FOLLOWED_LINES);
    kb_follow_state *before = realloc(follower->before, (follower->lines + 1U) * sizeof *before);
    if (!before)
        return kb_no_memory(error);
    follower->before = before;
    kb_follow_state next;
    if (!copy(&next, &follower->now, error) ||
        !(next.started ? kb_follow_apply_line(&next, follower->seat, line, error)
                       : answer(follower, &next, line, error))) {
        kb_record_free(&next.record);
        return false;
    }
    before[follower->lines++] = follower->now;
    follower->now = next;
    return true;
}

bool kb_follow_input(kb_follower *follower, const char *line, kb_error *error) {
    char *folded = kb_fold(line, error);
    if (!folded)
        return false;
    char *trimmed = kb_trim(folded);
    bool ok = strcmp(trimmed, "undo") == 0 ? undo(follower, error) : step(follower, trimmed, error);
    free(folded);
    return ok;
}

bool kb_follow_wants_advice(const kb_follower *follower) {
    const kb_follow_state *now = &follower->now;
    return kb_is_actor(follower->setup.game->rules, &now->record.state, follower->seat) &&
           kb_follow_unnamed(now, follower->seat) == KB_ALL_NAMED && !now->readings.count;
}

void kb_follow_write(const kb_follower *follower, kb_text *out) {
    kb_record_write(&follower->now.record, out);
    kb_text_add(out, "%.*s", (int)follower->now.earlier, kb_text_string(&follower->earlier));
}
