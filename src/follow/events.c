#include "follow/events.h"
#include "interface/cardtext.h"

#define SEPARATORS " \t,;"

typedef struct {
    kb_follow_state *game;
    kb_record *record;
    const kb_following *following;
    int seat;
    kb_style style;
    kb_text *earlier;
    kb_error *error;
} line_reader;

static uint64_t unnamed_slots(const kb_record *record, int seat) {
    return record->filled.loose &
           kb_trace_held(&record->trace, &record->setup.deal, seat, record->count);
}

kb_follow_context kb_follow_context_of(const kb_follow_state *game, int seat) {
    kb_follow_context context = {&game->record.state, seat,         0, game->events,
                                 game->event_count,   game->pending};
    for (uint64_t slots = unnamed_slots(&game->record, seat); slots;)
        context.placeholders |= kb_bit(game->record.filled.deal.face[kb_pop_lowest(&slots)]);
    return context;
}

int kb_follow_unnamed_draws(const kb_follow_state *game, int seat) {
    const kb_record *record = &game->record;
    return kb_popcount(unnamed_slots(record, seat) &
                       kb_deal_slots(&record->setup.deal, KB_IN_DECK));
}

bool kb_follow_needs_kitty(const kb_follow_state *game, int seat) {
    const kb_record *record = &game->record;
    uint64_t missed = record->setup.deal.missed;
    return missed &&
           (missed & unnamed_slots(record, seat) ||
            (!game->kitty_missed && record->trace.since[kb_lowest(missed)] == record->count));
}

static bool between_rounds(const line_reader *r) {
    return !r->following->between_rounds || r->following->between_rounds(&r->record->state);
}

// Makes a move. A round may not end while a draw is unnamed, as the next would be mixed up with it.
static bool play(const line_reader *r, kb_move move) {
    bool unnamed = kb_follow_unnamed_draws(r->game, r->seat);
    if (!kb_record_play(r->record, move, &r->style, r->error))
        return false;
    if (!between_rounds(r))
        return true;
    if (unnamed)
        return kb_refuse(r->error, "first name the cards that you drew");
    r->game->round_start = r->record->count;
    r->game->event_count = 0;
    return true;
}

bool kb_follow_real_table(const kb_follow_state *game, int seat, kb_record *position,
                          kb_error *error) {
    const kb_setup *setup = &game->record.setup;
    kb_follow_context context = kb_follow_context_of(game, seat);
    kb_text text = {0};
    kb_write_game_line(setup, &text);
    setup->game->following->write_table(&context, &text);
    bool ok = kb_record_read(position, kb_text_string(&text), error);
    kb_text_free(&text);
    return ok;
}

// Plays the round again from its start, with one more event.
static bool add_event(const line_reader *r, kb_follow_event event) {
    kb_follow_state *game = r->game;
    if (game->event_count == KB_MAX_ROUND_EVENTS)
        return kb_refuse(r->error, "more cards than the pack holds");
    game->events[game->event_count++] = event;
    game->pending = kb_bit(game->event_count) - 1;
    kb_record_rewind(r->record, game->round_start);
    while (game->pending && game->event_count) {
        kb_follow_context context = kb_follow_context_of(game, r->seat);
        kb_move move;
        uint64_t used;
        if (!r->following->next_move(&context, &move, &used))
            break;
        if (!play(r, move))
            return false;
        game->pending &= ~used;
    }
    return !game->pending ||
           (game->event_count && r->following->allows_pending(&r->record->state)) ||
           kb_refuse(r->error, "the rules allow no order in which these cards were laid");
}

// Keeps the text of the record that ends, as a comment of one line, and goes on from `position`.
static void start_again(const line_reader *r, const kb_text *ended, const kb_record *position) {
    kb_text *earlier = r->earlier;
    earlier->length = r->game->earlier; // drops what was taken back
    kb_text_add(earlier, KB_EARLIER_COMMENT);
    for (const char *line = ended->chars; *line;) {
        int length = (int)strcspn(line, "\n");
        kb_text_add(earlier, "%.*s%s", length, line, line[length + 1] ? "; " : "\n");
        line += length + 1;
    }
    kb_record_free(r->record);
    *r->game = (kb_follow_state){.started = true, .record = *position, .earlier = earlier->length};
}

// Adds an event. If no order of legal moves leads to the real table, the record starts again from
// that table.
static bool add_or_restart(const line_reader *r, kb_follow_event event) {
    kb_record position;
    kb_text so_far = {0};
    if (!r->game->pending || kb_follow_unnamed_draws(r->game, r->seat))
        return add_event(r, event);
    if (!kb_follow_real_table(r->game, r->seat, &position, r->error))
        return false;
    kb_record_write(r->record, &so_far);
    bool kept = !so_far.failed, fits = kept && add_event(r, event);
    if (fits || !kept)
        kb_record_free(&position);
    else
        start_again(r, &so_far, &position);
    kb_text_free(&so_far);
    return kept && !r->earlier->failed ? fits || add_event(r, event) : kb_no_memory(r->error);
}

static bool read_event(const line_reader *r, int who, const char **cursor, kb_move *inferred) {
    kb_follow_context context = kb_follow_context_of(r->game, r->seat);
    kb_follow_event event;
    if (!kb_record_check_turn(r->record, r->error))
        return false;
    if (kb_follow_needs_kitty(r->game, r->seat))
        return kb_refuse(r->error, "first name the kitty");
    if (!r->following->infer_move(&context, who, cursor, &r->style, &event, r->error))
        return false;
    *inferred = event.move;
    bool at_once = !r->following->next_move || r->following->is_implicit(event.move);
    return at_once ? play(r, event.move) : add_or_restart(r, event);
}

static bool imply_pass(const line_reader *r, kb_move *inferred) {
    return read_event(r, KB_NOBODY, &(const char *){"pass"}, inferred);
}

static bool has_choice(const line_reader *r) {
    kb_move moves[KB_MAX_MOVES];
    return kb_record_turn(r->record) == r->seat &&
           r->record->setup.game->rules->moves(&r->record->state, moves) > 1;
}

// An empty line: the mover passes. If such passes are implicit, so do the next players, until the
// user has a choice.
static bool read_empty_line(const line_reader *r) {
    kb_move inferred;
    if (r->following->between_rounds && between_rounds(r))
        return kb_refuse(r->error, "type the cards that were led");
    do {
        if (!imply_pass(r, &inferred))
            return false;
    } while (!between_rounds(r) && r->following->is_implicit(inferred) && !has_choice(r));
    return true;
}

// Refuses, by name, a card of which no copy is left unseen or among `own` slots.
static bool check_spare(const line_reader *r, uint64_t own, const uint8_t *faces, int count) {
    const kb_filled *filled = &r->record->filled;
    uint64_t spare = filled->loose | own;
    for (int i = 0; i < count; i++) {
        uint64_t fits = kb_deal_find(&filled->deal, spare, faces[i]);
        spare ^= fits & -fits;
        if (!fits && faces[i] != KB_UNSEEN)
            return kb_refuse_used_card(r->record->setup.game, faces[i], &r->style, r->error);
    }
    return true;
}

// The slots that the user, or the taker of a kitty, got after exactly `ply` moves.
static uint64_t taken_at(const kb_record *record, int seat, int ply) {
    const kb_deal *deal = &record->setup.deal;
    uint64_t slots = kb_deal_slots(deal, KB_IN_KITTY) & ~record->trace.stock;
    slots |= kb_deal_slots(deal, KB_IN_DECK) & kb_trace_held(&record->trace, deal, seat, ply);
    for (int slot = 0; slot < deal->size; slot++)
        slots &= record->trace.since[slot] == ply ? UINT64_MAX : ~kb_bit(slot);
    return slots;
}

static bool needs_names(const line_reader *r) {
    return kb_follow_unnamed_draws(r->game, r->seat) || kb_follow_needs_kitty(r->game, r->seat);
}

// How many of the cards are not among those that `slots` are known to hold.
static int count_new_cards(const kb_deal *deal, uint64_t slots, const uint8_t *faces, int count) {
    int new_cards = 0;
    for (int i = 0; i < count; i++) {
        uint64_t fits = kb_deal_find(deal, slots & ~kb_deal_unseen(deal), faces[i]);
        slots ^= fits & -fits;
        new_cards += !fits;
    }
    return new_cards;
}

// Reads the cards that the user drew or, if they are all named, the kitty. A `?` leaves the kitty
// unnamed.
static bool read_names(const line_reader *r, const char *typed) {
    const kb_setup *setup = &r->record->setup;
    int drawn = kb_follow_unnamed_draws(r->game, r->seat);
    uint64_t unnamed = drawn ? unnamed_slots(r->record, r->seat) : setup->deal.missed;
    uint64_t taken = taken_at(r->record, r->seat, r->record->trace.since[kb_highest(unnamed)]);
    uint8_t faces[KB_MAX_CARDS];
    int count = setup->game->notation->read_cards(&setup->options, typed, faces, r->error);
    if (count < 0 || !check_spare(r, taken, faces, count))
        return false;
    int new_cards = count_new_cards(&setup->deal, taken, faces, count);
    r->game->kitty_missed = !drawn && memchr(faces, KB_UNSEEN, (size_t)count);
    if (count <= kb_popcount(taken) &&
        !kb_record_name(r->record, drawn ? r->seat : KB_NOBODY, faces, count, r->error))
        return false;
    return (!needs_names(r) && count <= kb_popcount(taken)) ||
           kb_refuse(r->error, "cards to name: %d, not %d", kb_popcount(unnamed), new_cards);
}

// Cards that were known before they were taken, such as the face-up trump, may be named too.
static bool read_known_names(const line_reader *r, const char *typed) {
    const kb_setup *setup = &r->record->setup;
    uint64_t taken = taken_at(r->record, r->seat, r->record->count);
    uint8_t faces[KB_MAX_CARDS];
    if (!taken)
        return kb_refuse(r->error, "there is no drawn card to name");
    int count = setup->game->notation->read_cards(&setup->options, typed, faces, r->error);
    return count >= 0 &&
           (!count_new_cards(&setup->deal, taken, faces, count) ||
            kb_refuse(r->error, "these cards do not fit what the record says was drawn"));
}

// Cards were drawn, so the round is over.
static bool read_draw(const line_reader *r, const char *typed) {
    for (kb_move inferred; !needs_names(r) && !between_rounds(r);)
        if (!imply_pass(r, &inferred))
            return false;
    return needs_names(r) ? read_names(r, typed) : read_known_names(r, typed);
}

// Moves past a plus, or the `draw1` or `kitty` of a record.
static bool skip_draw(const char **cursor) {
    if (kb_skip(cursor, "draw"))
        *cursor += **cursor != '\0';
    else if (!kb_skip(cursor, "+") && !kb_skip(cursor, "kitty"))
        return false;
    return true;
}

// Moves past a player's number, as in "3:". It holds up to the next comma.
static bool skip_player(const line_reader *r, const char **cursor, int *who) {
    const char *at = *cursor;
    if (at[0] < '1' || at[0] > '9' || at[1] != ':')
        return true;
    *who = at[0] - '1';
    *cursor += 2 + strspn(at + 2, " \t");
    return *who < r->record->setup.options.seats ||
           kb_refuse(r->error, "there is no player %d", *who + 1);
}

static bool read_events(const line_reader *r, const char *cursor) {
    kb_move inferred;
    for (int who = KB_NOBODY;;) {
        size_t gap = strspn(cursor, SEPARATORS);
        who = strcspn(cursor, ",;") < gap ? KB_NOBODY : who;
        cursor += gap;
        if (!*cursor)
            return true;
        if (skip_draw(&cursor))
            return read_draw(r, cursor);
        if (!skip_player(r, &cursor, &who) || !read_event(r, who, &cursor, &inferred))
            return false;
    }
}

// In a game without cards there is nothing but moves.
static bool read_moves(const line_reader *r, char *line) {
    while (line)
        if (!kb_record_append(r->record, kb_split(&line, ",;"), &r->style, r->error))
            return false;
    return true;
}

bool kb_follow_apply_line(kb_follow_state *game, int seat, char *line, kb_text *earlier,
                          kb_error *error) {
    const line_reader r = {game,
                           &game->record,
                           game->record.setup.game->following,
                           seat,
                           {.screen = true, .lang = error->lang},
                           earlier,
                           error};
    const char *cursor = line;
    if (!kb_record_check_turn(r.record, error))
        return false;
    if (!r.following)
        return read_moves(&r, line);
    if (!needs_names(&r))
        return *line ? read_events(&r, line) : read_empty_line(&r);
    skip_draw(&cursor);
    return read_names(&r, cursor);
}

bool kb_follow_take_back(kb_follow_state *game, int seat, kb_error *error) {
    kb_record old = game->record;
    kb_deal *deal = &old.setup.deal;
    if (!old.count)
        return kb_refuse(error, "there is nothing to take back");
    uint64_t named = taken_at(&old, seat, old.count) & ~deal->shown & ~kb_deal_unseen(deal);
    named = old.setup.options.open ? 0 : named;
    int count = old.count - !named;
    while (named)
        deal->face[kb_pop_lowest(&named)] = KB_UNSEEN;
    *game = (kb_follow_state){.started = true, .round_start = count, .earlier = game->earlier};
    bool ok = kb_record_begin(&game->record, &old.setup, error);
    for (int i = 0; ok && i < count; i++)
        ok = kb_record_play(&game->record, old.moves[i], &(kb_style){0}, error);
    kb_record_free(&old);
    return ok;
}
