// The course of a followed game: its opening questions, each line, and taking lines back.
#include "follow/follow.h"
#include "follow/events.h"
#include <stdio.h>
#include <stdlib.h>

#define PENDING_COMMENT "# out of turn: "

static bool check_seat(const kb_setup *setup, int seat, kb_error *error) {
    return seat < setup->options.seats || kb_refuse(error, "there is no player %d", seat + 1);
}

bool kb_follow_open(kb_follower *follower, const kb_setup *setup, int seat, kb_error *error) {
    *follower = (kb_follower){.setup = *setup, .seat = seat, .lang = error->lang};
    if (!check_seat(setup, seat, error))
        return false;
    if (setup->game->following)
        return !setup->options.open ||
               kb_refuse(error, "with open cards, start from a record that gives every hand");
    follower->now.started = true;
    return kb_record_begin(&follower->now.record, setup, error);
}

static int likely_seat(const kb_record *record) {
    uint64_t shown = 0;
    for (int seat = 0; seat < record->setup.options.seats; seat++) {
        const kb_deal *deal = &record->setup.deal;
        uint64_t slots = kb_deal_slots(deal, seat);
        shown |= slots && !(slots & kb_deal_unseen(deal)) ? kb_bit(seat) : 0;
    }
    int turn = kb_max(kb_record_turn(record), 0);
    return !shown || shown >> turn & 1 ? turn : kb_lowest(shown);
}

static bool read_pending_comment(kb_follower *follower, const char *text, kb_error *error) {
    const char *comment = strstr(text, PENDING_COMMENT);
    if (!comment)
        return true;
    comment += strlen(PENDING_COMMENT);
    char *line = strndup(comment, strcspn(comment, "\r\n"));
    bool ok = line ? kb_follow_input(follower, line, error) : kb_no_memory(error);
    free(line);
    return ok;
}

bool kb_follow_next_part(const char **cursor, kb_text *part) {
    const char *comment = strstr(*cursor, KB_EARLIER_COMMENT);
    if (!comment)
        return false;
    comment += strlen(KB_EARLIER_COMMENT);
    *cursor = comment + strcspn(comment, "\r\n");
    kb_text_clear(part);
    kb_text_add(part, "%.*s", (int)(*cursor - comment), comment);
    return true;
}

static bool keep_parts(kb_follower *follower, const char *text, kb_error *error) {
    kb_text part = {0};
    while (kb_follow_next_part(&text, &part) && !part.failed)
        kb_text_add(&follower->earlier, KB_EARLIER_COMMENT "%s\n", kb_text_string(&part));
    bool complete = !part.failed && !follower->earlier.failed;
    kb_text_free(&part);
    follower->now.earlier = follower->earlier.length;
    return complete || kb_no_memory(error);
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
    follower->setup = (kb_setup){.game = record.setup.game, .options = record.setup.options};
    follower->seat = seat == KB_NOBODY ? likely_seat(&record) : seat;
    bool ok = check_seat(&record.setup, follower->seat, error) &&
              kb_view_of(&view, &record, follower->seat, error);
    kb_record_free(&record);
    if (!ok)
        return false;
    follower->now =
        (kb_follow_state){.started = true, .record = view.seen, .round_start = view.seen.count};
    return check_named(follower, error) && keep_parts(follower, text, error) &&
           read_pending_comment(follower, text, error);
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

kb_follow_question kb_follow_ask(const kb_follower *follower) {
    const kb_follow_state *now = &follower->now;
    kb_lang lang = follower->lang;
    kb_follow_question asked = {0};
    if (!now->started) {
        kb_dialog dialog;
        ask_start(follower, now, &dialog, &(kb_error){.lang = lang});
        kb_text_free(&dialog.record);
        asked.key = dialog.key;
        snprintf(asked.text, sizeof asked.text, "%s", dialog.question);
        return asked;
    }
    int turn = kb_record_turn(&now->record), drawn = kb_follow_unnamed_draws(now, follower->seat);
    bool kitty = kb_follow_needs_kitty(now, follower->seat);
    if (turn == KB_NOBODY)
        return asked;
    asked.key = drawn ? "draw" : kitty ? "kitty" : "move";
    if (drawn)
        snprintf(asked.text, sizeof asked.text, kb_tr(lang, "What did you draw (%d)?"), drawn);
    else if (kitty || turn == follower->seat)
        snprintf(asked.text, sizeof asked.text, "%s",
                 kitty ? kb_tr(lang, "The kitty?") : kb_tr(lang, "Your move?"));
    else
        snprintf(asked.text, sizeof asked.text, kb_tr(lang, "Player %d?"), turn + 1);
    return asked;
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
    const char *parts = follower->earlier.chars;
    size_t start = follower->now.earlier - 1;
    while (start && parts[start - 1] != '\n')
        start--;
    kb_text part = {0};
    kb_follower then = {0};
    kb_follow_next_part(&(const char *){parts + start}, &part);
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
        !(next.started
              ? kb_follow_apply_line(&next, follower->seat, line, &follower->earlier, error)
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
    return kb_record_turn(&now->record) == follower->seat &&
           !kb_follow_unnamed_draws(now, follower->seat) &&
           !kb_follow_needs_kitty(now, follower->seat);
}

bool kb_follow_position(const kb_follower *follower, kb_record *position, kb_error *error) {
    const kb_follow_state *now = &follower->now;
    if (!now->pending || kb_follow_unnamed_draws(now, follower->seat))
        return kb_record_copy(position, &now->record, now->record.count, error);
    return kb_follow_real_table(now, follower->seat, position, error);
}

// Such as "3: 7D, 1: 7D/9D".
static void write_pending(const kb_follow_state *game, const kb_style *style, kb_text *out) {
    for (uint64_t pending = game->pending; pending;) {
        kb_follow_event event = game->events[kb_pop_lowest(&pending)];
        kb_text_add(out, "%d: ", event.seat + 1);
        game->record.setup.game->notation->write_move(&game->record.state, event.move, style, out);
        kb_text_add(out, pending ? ", " : "\n");
    }
}

void kb_follow_write(const kb_follower *follower, kb_text *out) {
    kb_record_write(&follower->now.record, out);
    kb_text_add(out, "%s", follower->now.pending ? PENDING_COMMENT : "");
    write_pending(&follower->now, &(kb_style){0}, out);
    kb_text_add(out, "%.*s", (int)follower->now.earlier, kb_text_string(&follower->earlier));
}

void kb_follow_name_seats(const kb_follower *follower, const kb_style *style,
                          kb_follow_viewer *named) {
    named->viewer = (kb_viewer){.seat = follower->seat, .style = *style};
    for (int seat = 0; seat < KB_MAX_SEATS; seat++) {
        snprintf(named->names[seat], sizeof named->names[seat], kb_tr(style->lang, "Player %d"),
                 seat + 1);
        named->viewer.names[seat] =
            seat == follower->seat ? kb_tr(style->lang, "You") : named->names[seat];
    }
}

bool kb_follow_story(const kb_follower *follower, const kb_style *style, kb_text *out,
                     kb_error *error) {
    if (!follower->lines || !follower->now.started)
        return true;
    const kb_record *now = &follower->now.record;
    const kb_record *before = &follower->before[follower->lines - 1].record;
    bool restarted = follower->now.earlier > follower->before[follower->lines - 1].earlier;
    if (restarted)
        kb_text_add(out, "%s",
                    kb_tr(style->lang,
                          "The rules allow no order in which these cards were laid, so the record "
                          "goes on from this table. The earlier moves are kept with it.\n"));
    int same = 0;
    while (!restarted && same < kb_min(now->count, before->count) &&
           now->moves[same] == before->moves[same])
        same++;
    kb_follow_viewer named;
    kb_follow_name_seats(follower, style, &named);
    if (!kb_show_story(now, same, &named.viewer, out, error))
        return false;
    kb_text_add(out, "%s",
                follower->now.pending ? kb_tr(style->lang, "Also on the table, by player: ") : "");
    write_pending(&follower->now, style, out);
    return true;
}
