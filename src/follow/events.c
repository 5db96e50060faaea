#include "follow/events.h"

#include "follow/naming.h"

#define SEPARATORS " \t,;"
#define MAX_ROUND_MOVES (KB_MAX_CARDS + KB_MAX_SEATS) // since a seat has declined

kb_follow_context kb_follow_context_of(const kb_follow_state *game, int seat) {
    const kb_record *record = &game->record;
    kb_follow_context context = {&record->state, seat,          0,
                                 record->moves,  record->count, game->legacy};
    for (uint64_t slots = kb_follow_unnamed_slots(record, seat); slots;)
        context.placeholders |= kb_bit(record->filled.deal.face[kb_pop_lowest(&slots)]);
    return context;
}

static const kb_rules *rules_of(const kb_line_reader *r) {
    return r->record->setup.game->rules;
}

static bool between_rounds(const kb_line_reader *r) {
    return !r->following->between_rounds || r->following->between_rounds(&r->record->state);
}

static bool is_decline(const kb_line_reader *r, kb_move move) {
    return rules_of(r)->free_order && move == rules_of(r)->free_order->decline;
}

// A round may not end while a draw is unnamed, as the next would be mixed up with it.
static bool play(const kb_line_reader *r, kb_follow_event event) {
    bool unnamed = kb_follow_unnamed_draws(r->game, r->seat);
    bool in_turn = event.seat == kb_record_turn(r->record);
    return kb_record_play(r->record, in_turn ? event.move : kb_with_seat(event.move, event.seat),
                          &r->style, r->error) &&
           (!unnamed || !between_rounds(r) ||
            kb_refuse(r->error, "first name the cards that you drew"));
}

// A player who seemed to be done lays a card after all, so his `done` leaves the record.
static bool withdraw_decline(const kb_line_reader *r, int seat) {
    kb_follow_event since[MAX_ROUND_MOVES];
    kb_error refusal = *r->error;
    int count = 0;
    kb_record_check_actor(r->record, seat, &refusal);
    while (!kb_is_actor(rules_of(r), &r->record->state, seat) && r->record->count &&
           !between_rounds(r) && count < MAX_ROUND_MOVES) {
        kb_move move = r->record->moves[r->record->count - 1];
        kb_record_rewind(r->record, r->record->count - 1);
        since[count++] = (kb_follow_event){kb_record_mover(r->record, move), kb_without_seat(move)};
    }
    if (!count || since[count - 1].seat != seat || !is_decline(r, since[count - 1].move)) {
        *r->error = refusal;
        return false;
    }
    for (int i = count - 2; i >= 0; i--)
        if (!play(r, since[i]))
            return false;
    return true;
}

// Whether the event lays open a hand whose cards have yet to be typed.
static bool shows_unnamed(const kb_line_reader *r, kb_follow_event event) {
    const kb_cards *cards = r->record->setup.game->cards;
    return cards->shows_hand && cards->shows_hand(event.move) &&
           kb_follow_unnamed_slots(r->record, event.seat);
}

static bool record_event(const kb_line_reader *r, kb_follow_event event) {
    if (event.move == KB_WAIT)
        return true;
    if (shows_unnamed(r, event)) {
        r->game->showing = true;
        r->game->show = event.move;
        return r->record->setup.game->notation->check_move(&r->record->state, event.move, &r->style,
                                                           r->error);
    }
    bool may_act = kb_is_actor(rules_of(r), &r->record->state, event.seat);
    return (may_act || is_decline(r, event.move) || withdraw_decline(r, event.seat)) &&
           play(r, event);
}

static int legacy_declines(const kb_line_reader *r) {
    kb_follow_context context = kb_follow_context_of(r->game, r->seat);
    return r->following->legacy_declines ? r->following->legacy_declines(&context) : -1;
}

// Leaves the turn where release 0.1.0 had it, since the next stored line was typed for that turn.
static bool record_legacy_event(const kb_line_reader *r, kb_follow_event event) {
    kb_record *record = r->record;
    if (is_decline(r, event.move))
        return record_event(r, event);
    while (legacy_declines(r) >= 0 && record->count &&
           is_decline(r, record->moves[record->count - 1]))
        kb_record_rewind(record, record->count - 1);
    bool ok = record_event(r, event);
    for (int left = legacy_declines(r); ok && left > 0; left--)
        ok = play(r, (kb_follow_event){kb_record_turn(record), rules_of(r)->free_order->decline});
    return ok;
}

// An unnamed draw holds nothing up until the next round ends.
static bool check_ready(const kb_line_reader *r) {
    if (!kb_record_check_turn(r->record, r->error))
        return false;
    if (r->game->readings.count)
        return kb_refuse(r->error, "these cards have several readings: end the line after them");
    switch (kb_follow_unnamed(r->game, r->seat)) {
    case KB_UNNAMED_KITTY:
        return kb_refuse(r->error, "first name the kitty");
    case KB_UNNAMED_FACT:
        return kb_refuse(r->error, "end the line before this move, and answer first: %s",
                         kb_tr(r->error->lang, r->following->fact_question));
    case KB_UNNAMED_HAND:
        return kb_refuse(r->error, "first name the cards that were shown");
    default:
        return true;
    }
}

static bool read_event(const kb_line_reader *r, int who, const char **cursor, kb_move *inferred) {
    kb_follow_context context = kb_follow_context_of(r->game, r->seat);
    kb_follow_event event;
    if (!check_ready(r) ||
        !r->following->infer_move(&context, who, cursor, &r->style, &event, r->error))
        return false;
    *inferred = event.move;
    return (r->game->legacy ? record_legacy_event : record_event)(r, event);
}

static bool imply_pass(const kb_line_reader *r, kb_move *inferred) {
    return read_event(r, KB_NOBODY, &(const char *){"pass"}, inferred);
}

static bool awaits_choice(const kb_line_reader *r) {
    kb_follow_context context = kb_follow_context_of(r->game, r->seat);
    kb_move moves[KB_MAX_MOVES];
    return kb_record_turn(r->record) == r->seat &&
           rules_of(r)->moves(&r->record->state, moves) > 1 && !r->following->passed_over(&context);
}

// An empty line: the mover passes. If he only declines, so do the next players, until the user has
// a choice.
static bool read_empty_line(const kb_line_reader *r) {
    kb_move inferred;
    if (r->following->between_rounds && between_rounds(r))
        return kb_refuse(r->error, "type the cards that were led");
    do {
        if (!imply_pass(r, &inferred))
            return false;
    } while (!between_rounds(r) && is_decline(r, inferred) && !awaits_choice(r));
    return true;
}

// Cards were drawn, so the round is over.
static bool read_draw(const kb_line_reader *r, const char *typed) {
    for (kb_move inferred; !kb_follow_unnamed_draws(r->game, r->seat) && !between_rounds(r);)
        if (!imply_pass(r, &inferred))
            return false;
    return kb_follow_name_cards(r, typed);
}

// Moves past a player's number, as in "3:" or a record's "@3". It holds up to the next comma.
static bool skip_player(const kb_line_reader *r, const char **cursor, int *who) {
    const char *at = *cursor;
    bool marked = kb_skip(&at, "@");
    if (at[0] < '1' || at[0] > '9' || (!marked && at[1] != ':'))
        return true;
    *who = at[0] - '1';
    at += 1 + (at[1] == ':');
    *cursor = at + strspn(at, " \t");
    return *who < r->record->setup.options.seats ||
           kb_refuse(r->error, "there is no player %d", *who + 1);
}

// Whether the text starts with cards whose reading the user must now choose.
static bool offer_readings(const kb_line_reader *r, int who, const char **cursor) {
    kb_readings *readings = &r->game->readings;
    if (!r->following->readings || !check_ready(r))
        return false;
    kb_follow_context context = kb_follow_context_of(r->game, r->seat);
    readings->count = r->following->readings(&context, who, cursor, readings->moves);
    return readings->count > 0;
}

// Reads the moves that the next cards or words imply, and then these. After `=` cards are taken as
// a record takes them.
static bool read_item(const kb_line_reader *r, int who, const char **cursor) {
    bool exact = kb_skip(cursor, "=");
    kb_move inferred;
    for (const char *start = *cursor; *cursor == start;)
        if ((exact || !offer_readings(r, who, cursor)) && !read_event(r, who, cursor, &inferred))
            return false;
    return true;
}

static bool read_events(const kb_line_reader *r, const char *cursor) {
    for (int who = KB_NOBODY;;) {
        size_t gap = strspn(cursor, SEPARATORS);
        bool same_item = strcspn(cursor, ",;") >= gap;
        who = same_item ? who : KB_NOBODY;
        cursor += gap;
        if (!*cursor)
            return true;
        if (kb_follow_skip_draw(&cursor))
            return read_draw(r, cursor);
        if (kb_follow_gives_fact(r, cursor))
            return kb_follow_name_fact(r, cursor);
        if (same_item && kb_follow_unnamed(r->game, r->seat) == KB_UNNAMED_HAND)
            return kb_follow_name_shown(r, cursor);
        if (!skip_player(r, &cursor, &who) || !read_item(r, who, &cursor))
            return false;
    }
}

static bool choose_reading(const kb_line_reader *r, const char *line) {
    kb_follow_event event = {.seat = kb_record_turn(r->record)};
    if (!kb_choose_reading(&r->game->readings, r->record->setup.game, &r->record->state, line,
                           &event.move, r->error))
        return false;
    r->game->readings.count = 0;
    return play(r, event);
}

// In a game without cards there is nothing but moves.
static bool read_moves(const kb_line_reader *r, char *line) {
    while (line)
        if (!kb_record_append(r->record, kb_split(&line, ",;"), &r->style, r->error))
            return false;
    return true;
}

bool kb_follow_apply_line(kb_follow_state *game, int seat, char *line, kb_error *error) {
    const kb_line_reader r = {game,
                              &game->record,
                              game->record.setup.game->following,
                              seat,
                              {.screen = true, .lang = error->lang},
                              error};
    const char *cursor = line;
    if (!kb_record_check_turn(r.record, error))
        return false;
    if (!r.following)
        return read_moves(&r, line);
    if (game->readings.count)
        return choose_reading(&r, line);
    kb_unnamed unnamed = kb_follow_unnamed(game, seat);
    if (unnamed == KB_ALL_NAMED)
        return *line ? read_events(&r, line) : read_empty_line(&r);
    if (unnamed == KB_UNNAMED_FACT || kb_follow_gives_fact(&r, line))
        return kb_follow_name_fact(&r, line);
    if (unnamed == KB_UNNAMED_HAND)
        return kb_follow_name_shown(&r, line);
    kb_follow_skip_draw(&cursor);
    return kb_follow_name_cards(&r, cursor);
}
