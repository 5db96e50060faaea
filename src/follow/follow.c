// The course of a followed game: opening it, its questions, and reading a line.
#include "follow/follow.h"
#include "follow/earlier.h"
#include "follow/events.h"
#include "follow/naming.h"
#include "record/view.h"
#include <stdio.h>
#include <stdlib.h>

#define MAX_ANSWERS 32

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
    *follower = (kb_follower){.setup = followed_game(setup),
                              .seat = seat,
                              .style = {.screen = true, .lang = error->lang}};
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

bool kb_follow_open_record(kb_follower *follower, const char *text, int seat, kb_error *error) {
    kb_record record;
    kb_view view;
    *follower = (kb_follower){.style = {.screen = true, .lang = error->lang}};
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
    return (kept || kb_no_memory(error)) && check_named(follower, error);
}

void kb_follow_rewind(kb_follower *follower, int count) {
    while (follower->entries.made > count) {
        kb_record_free(&follower->now.record);
        follower->now = follower->before[--follower->entries.made];
    }
}

void kb_follow_free(kb_follower *follower) {
    kb_follow_rewind(follower, 0);
    for (int i = 0; i < follower->undone_count; i++)
        kb_record_free(&follower->undone[i].record);
    free(follower->undone);
    free(follower->before);
    free(follower->entries.items);
    free(follower->other.items);
    kb_text_free(&follower->strings);
    kb_text_free(&follower->earlier);
    kb_record_free(&follower->now.record);
    *follower = (kb_follower){0};
}

// Puts the opening questions to the first `count` entries, and then to `line` unless it is NULL.
// True if all are answered. The caller frees dialog->record.
static bool ask_start(const kb_follower *follower, int count, char *line, kb_dialog *dialog,
                      kb_error *error) {
    const kb_follow_state *game = kb_follow_after(follower, count);
    char *answers[MAX_ANSWERS];
    // `midway` adds no answer, and drops all but the first.
    for (int i = 0; i < count; i++)
        answers[follower->before[i].answers] =
            follower->strings.chars + follower->entries.items[i].line;
    answers[game->answers] = line;
    *dialog = (kb_dialog){.setup = &follower->setup,
                          .seat = follower->seat,
                          .midway = game->midway,
                          .answers = answers,
                          .count = game->answers + (line != NULL),
                          .error = error};
    kb_write_game_line(&follower->setup, &dialog->record);
    bool complete = follower->setup.game->following->ask_start(dialog);
    dialog->answers = NULL;
    return complete;
}

static kb_follow_question ask_opening(const kb_follower *follower, int count) {
    kb_dialog dialog;
    ask_start(follower, count, NULL, &dialog, &(kb_error){.lang = follower->style.lang});
    kb_text_free(&dialog.record);
    kb_follow_question asked = {
        .key = dialog.key, .numbers = dialog.numbers, .readings = dialog.readings};
    snprintf(asked.text, sizeof asked.text, "%s", dialog.question);
    return asked;
}

// `english` is marked with KB_TR, and may have a place for the number.
static kb_follow_question question(const kb_follower *follower, const char *key,
                                   const char *english, int number) {
    kb_follow_question asked = {.key = key};
    snprintf(asked.text, sizeof asked.text, kb_tr(follower->style.lang, english), number);
    return asked;
}

kb_follow_question kb_follow_ask_after(const kb_follower *follower, int count) {
    const kb_follow_state *now = kb_follow_after(follower, count);
    const kb_following *following = follower->setup.game->following;
    if (!now->started)
        return ask_opening(follower, count);
    int turn = kb_record_turn(&now->record);
    if (turn == KB_NOBODY)
        return (kb_follow_question){0};
    if (now->readings.count) {
        kb_follow_question asked = question(follower, "reading", KB_WHICH_READING, 0);
        asked.readings = now->readings;
        return asked;
    }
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

static bool answer(const kb_follower *follower, int count, char *line, kb_follow_state *next,
                   kb_error *error) {
    if (strcmp(line, "midway") == 0) {
        *next = (kb_follow_state){.midway = true, .answers = kb_min(next->answers, 1)};
        return true;
    }
    kb_dialog dialog;
    next->answers++;
    next->started = ask_start(follower, count, line, &dialog, error);
    bool ok = next->started ? kb_record_read(&next->record, kb_text_string(&dialog.record), error)
                            : dialog.key != NULL;
    kb_text_free(&dialog.record);
    return ok;
}

static bool copy(kb_follow_state *to, const kb_follow_state *from, kb_error *error) {
    *to = *from;
    return !from->started || kb_record_copy(&to->record, &from->record, from->record.count, error);
}

bool kb_follow_read(const kb_follower *follower, int count, const kb_follow_entry *entry,
                    kb_follow_state *next, kb_error *error) {
    if (!copy(next, kb_follow_after(follower, count), error))
        return false;
    char *line = strdup(kb_follow_string(follower, entry->line));
    if (!line)
        return kb_no_memory(error);
    next->legacy = entry->legacy;
    bool ok = next->started ? kb_follow_apply_line(next, follower->seat, line, error)
                            : answer(follower, count, line, next, error);
    free(line);
    return ok;
}

// Goes back to the end of the record before this one.
static bool reopen_part(const kb_follower *follower, kb_follow_state *game, kb_error *error) {
    kb_text part = {0};
    kb_follower then = {0};
    size_t start = kb_follow_last_part(&follower->earlier, follower->now.earlier, &part);
    bool ok = kb_follow_open_record(&then, kb_text_string(&part), follower->seat, error) &&
              (then.setup.game == follower->setup.game ||
               kb_refuse(error, "there is nothing to take back")) &&
              copy(game, &then.now, error);
    game->earlier = start;
    kb_follow_free(&then);
    kb_text_free(&part);
    return ok;
}

bool kb_follow_shorten(const kb_follower *follower, kb_follow_state *shorter, kb_error *error) {
    if (follower->now.earlier && !follower->now.record.count)
        return reopen_part(follower, shorter, error);
    return copy(shorter, &follower->now, error) &&
           kb_follow_take_back(shorter, follower->seat, error);
}

bool kb_follow_wants_advice(const kb_follower *follower) {
    const kb_follow_state *now = &follower->now;
    return kb_is_actor(follower->setup.game->rules, &now->record.state, follower->seat) &&
           kb_follow_unnamed(now, follower->seat) == KB_ALL_NAMED && !now->readings.count;
}
