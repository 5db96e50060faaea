#include "follow/events.h"
#include "interface/cardtext.h"

#define SEPARATORS " \t,;"

typedef struct {
    kb_followed *game;
    kb_record *record;
    const kb_following *following;
    int seat;
    kb_style style;
    kb_text *earlier;
    kb_error *error;
} telling;

static uint64_t unnamed_slots(const kb_record *record, int seat) {
    return record->filled.loose &
           kb_trace_held(&record->trace, &record->setup.deal, seat, record->count);
}

kb_scene kb_follow_scene(const kb_followed *game, int seat) {
    kb_scene scene = {&game->record.state, seat, 0, game->acts, game->act_count, game->waiting};
    for (uint64_t slots = unnamed_slots(&game->record, seat); slots;)
        scene.stand_ins |= kb_bit(game->record.filled.deal.face[kb_pop_lowest(&slots)]);
    return scene;
}

int kb_follow_owed_draw(const kb_followed *game, int seat) {
    const kb_record *record = &game->record;
    return kb_popcount(unnamed_slots(record, seat) &
                       kb_deal_slots(&record->setup.deal, KB_IN_DECK));
}

bool kb_follow_owes_kitty(const kb_followed *game, int seat) {
    const kb_record *record = &game->record;
    uint64_t missed = record->setup.deal.missed;
    return missed &&
           (missed & unnamed_slots(record, seat) ||
            (!game->kitty_missed && record->trace.since[kb_lowest(missed)] == record->count));
}

static bool between_rounds(const telling *t) {
    return !t->following->between_rounds || t->following->between_rounds(&t->record->state);
}

// A second draw would hide which cards the first one was.
static bool play(const telling *t, kb_move move) {
    bool owed = kb_follow_owed_draw(t->game, t->seat);
    if (!kb_record_play(t->record, move, &t->style, t->error))
        return false;
    if (!between_rounds(t))
        return true;
    if (owed)
        return kb_refuse(t->error, "first name the cards that you drew");
    t->game->round_start = t->record->count;
    t->game->act_count = 0;
    return true;
}

bool kb_follow_lay_out(const kb_followed *game, int seat, kb_record *position, kb_error *error) {
    const kb_setup *setup = &game->record.setup;
    kb_scene scene = kb_follow_scene(game, seat);
    kb_text text = {0};
    kb_write_game_line(setup, &text);
    setup->game->following->write_table(&scene, &text);
    bool ok = kb_record_read(position, kb_text_string(&text), error);
    kb_text_free(&text);
    return ok;
}

// Plays the round again from its start, with one more act.
static bool add_act(const telling *t, kb_act act) {
    kb_followed *game = t->game;
    if (game->act_count == KB_MAX_ACTS)
        return kb_refuse(t->error, "more cards than the pack holds");
    game->acts[game->act_count++] = act;
    game->waiting = kb_bit(game->act_count) - 1;
    kb_record_rewind(t->record, game->round_start);
    while (game->waiting && game->act_count) {
        kb_scene scene = kb_follow_scene(game, t->seat);
        kb_move move;
        uint64_t used;
        if (!t->following->next_move(&scene, &move, &used))
            break;
        if (!play(t, move))
            return false;
        game->waiting &= ~used;
    }
    return !game->waiting || (game->act_count && t->following->may_wait(&t->record->state)) ||
           kb_refuse(t->error, "the rules allow no order in which these cards were laid");
}

// Keeps the text of the record that ends, as a comment of one line, and goes on from `position`.
static void start_again(const telling *t, const kb_text *ended, const kb_record *position) {
    kb_text *earlier = t->earlier;
    earlier->length = t->game->earlier; // drops what was taken back
    kb_text_add(earlier, KB_EARLIER_COMMENT);
    for (const char *line = ended->chars; *line;) {
        int length = (int)strcspn(line, "\n");
        kb_text_add(earlier, "%.*s%s", length, line, line[length + 1] ? "; " : "\n");
        line += length + 1;
    }
    kb_record_free(t->record);
    *t->game = (kb_followed){.started = true, .record = *position, .earlier = earlier->length};
}

// If no order of moves leads to the table as it lies, the record starts again from there.
static bool fit_act(const telling *t, kb_act act) {
    kb_record position;
    kb_text so_far = {0};
    if (!t->game->waiting || kb_follow_owed_draw(t->game, t->seat))
        return add_act(t, act);
    if (!kb_follow_lay_out(t->game, t->seat, &position, t->error))
        return false;
    kb_record_write(t->record, &so_far);
    bool kept = !so_far.failed, fits = kept && add_act(t, act);
    if (fits || !kept)
        kb_record_free(&position);
    else
        start_again(t, &so_far, &position);
    kb_text_free(&so_far);
    return kept && !t->earlier->failed ? fits || add_act(t, act) : kb_no_memory(t->error);
}

static bool hear_act(const telling *t, int who, const char **cursor, kb_move *heard) {
    kb_scene scene = kb_follow_scene(t->game, t->seat);
    kb_act act;
    if (!kb_record_check_turn(t->record, t->error))
        return false;
    if (kb_follow_owes_kitty(t->game, t->seat))
        return kb_refuse(t->error, "first name the kitty");
    if (!t->following->read_act(&scene, who, cursor, &t->style, &act, t->error))
        return false;
    *heard = act.move;
    bool at_once = !t->following->next_move || t->following->is_silent(act.move);
    return at_once ? play(t, act.move) : fit_act(t, act);
}

static bool hear_pass(const telling *t, kb_move *heard) {
    return hear_act(t, KB_NOBODY, &(const char *){"pass"}, heard);
}

static bool has_choice(const telling *t) {
    kb_move moves[KB_MAX_MOVES];
    return kb_record_turn(t->record) == t->seat &&
           t->record->setup.game->rules->moves(&t->record->state, moves) > 1;
}

// One player passes; where that goes unsaid, so do the next, until the user has a choice.
static bool hear_nothing(const telling *t) {
    kb_move heard;
    if (t->following->between_rounds && between_rounds(t))
        return kb_refuse(t->error, "type the cards that were led");
    do {
        if (!hear_pass(t, &heard))
            return false;
    } while (!between_rounds(t) && t->following->is_silent(heard) && !has_choice(t));
    return true;
}

// Refuses, by name, a card of which no copy is left unseen or among `own` slots.
static bool check_spare(const telling *t, uint64_t own, const uint8_t *faces, int count) {
    const kb_filled *filled = &t->record->filled;
    uint64_t spare = filled->loose | own;
    for (int i = 0; i < count; i++) {
        uint64_t fits = kb_deal_find(&filled->deal, spare, faces[i]);
        spare ^= fits & -fits;
        if (!fits && faces[i] != KB_UNSEEN)
            return kb_refuse_used_card(t->record->setup.game, faces[i], &t->style, t->error);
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

static bool owes_names(const telling *t) {
    return kb_follow_owed_draw(t->game, t->seat) || kb_follow_owes_kitty(t->game, t->seat);
}

// How many of the cards are not among those that `slots` are known to hold.
static int count_news(const kb_deal *deal, uint64_t slots, const uint8_t *faces, int count) {
    int news = 0;
    for (int i = 0; i < count; i++) {
        uint64_t fits = kb_deal_find(deal, slots & ~kb_deal_unseen(deal), faces[i]);
        slots ^= fits & -fits;
        news += !fits;
    }
    return news;
}

// Names the user's draw or, if he owes none, the kitty, which a `?` leaves unnamed.
static bool hear_names(const telling *t, const char *typed) {
    const kb_setup *setup = &t->record->setup;
    int drawn = kb_follow_owed_draw(t->game, t->seat);
    uint64_t owed = drawn ? unnamed_slots(t->record, t->seat) : setup->deal.missed;
    uint64_t taken = taken_at(t->record, t->seat, t->record->trace.since[kb_highest(owed)]);
    uint8_t faces[KB_MAX_CARDS];
    int count = setup->game->notation->read_cards(&setup->options, typed, faces, t->error);
    if (count < 0 || !check_spare(t, taken, faces, count))
        return false;
    int news = count_news(&setup->deal, taken, faces, count);
    t->game->kitty_missed = !drawn && memchr(faces, KB_UNSEEN, (size_t)count);
    if (count <= kb_popcount(taken) &&
        !kb_record_name(t->record, drawn ? t->seat : KB_NOBODY, faces, count, t->error))
        return false;
    return (!owes_names(t) && count <= kb_popcount(taken)) ||
           kb_refuse(t->error, "cards to name: %d, not %d", kb_popcount(owed), news);
}

// Cards that were known before they were taken, such as the face-up trump, may be named too.
static bool hear_known_names(const telling *t, const char *typed) {
    const kb_setup *setup = &t->record->setup;
    uint64_t taken = taken_at(t->record, t->seat, t->record->count);
    uint8_t faces[KB_MAX_CARDS];
    if (!taken)
        return kb_refuse(t->error, "there is no drawn card to name");
    int count = setup->game->notation->read_cards(&setup->options, typed, faces, t->error);
    return count >= 0 &&
           (!count_news(&setup->deal, taken, faces, count) ||
            kb_refuse(t->error, "these cards do not fit what the record says was drawn"));
}

// Cards were drawn, so the round is over.
static bool hear_draw(const telling *t, const char *typed) {
    for (kb_move heard; !owes_names(t) && !between_rounds(t);)
        if (!hear_pass(t, &heard))
            return false;
    return owes_names(t) ? hear_names(t, typed) : hear_known_names(t, typed);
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
static bool skip_player(const telling *t, const char **cursor, int *who) {
    const char *at = *cursor;
    if (at[0] < '1' || at[0] > '9' || at[1] != ':')
        return true;
    *who = at[0] - '1';
    *cursor += 2 + strspn(at + 2, " \t");
    return *who < t->record->setup.options.seats ||
           kb_refuse(t->error, "there is no player %d", *who + 1);
}

static bool hear_acts(const telling *t, const char *cursor) {
    kb_move heard;
    for (int who = KB_NOBODY;;) {
        size_t gap = strspn(cursor, SEPARATORS);
        who = strcspn(cursor, ",;") < gap ? KB_NOBODY : who;
        cursor += gap;
        if (!*cursor)
            return true;
        if (skip_draw(&cursor))
            return hear_draw(t, cursor);
        if (!skip_player(t, &cursor, &who) || !hear_act(t, who, &cursor, &heard))
            return false;
    }
}

// In a game without cards there is nothing but moves.
static bool hear_moves(const telling *t, char *line) {
    while (line)
        if (!kb_record_append(t->record, kb_split(&line, ",;"), &t->style, t->error))
            return false;
    return true;
}

bool kb_follow_tell(kb_followed *game, int seat, char *line, kb_text *earlier, kb_error *error) {
    const telling t = {game,
                       &game->record,
                       game->record.setup.game->following,
                       seat,
                       {.screen = true, .lang = error->lang},
                       earlier,
                       error};
    const char *cursor = line;
    if (!kb_record_check_turn(t.record, error))
        return false;
    if (!t.following)
        return hear_moves(&t, line);
    if (!owes_names(&t))
        return *line ? hear_acts(&t, line) : hear_nothing(&t);
    skip_draw(&cursor);
    return hear_names(&t, cursor);
}

bool kb_follow_take_back(kb_followed *game, int seat, kb_error *error) {
    kb_record old = game->record;
    kb_deal *deal = &old.setup.deal;
    if (!old.count)
        return kb_refuse(error, "there is nothing to take back");
    uint64_t named = taken_at(&old, seat, old.count) & ~deal->shown & ~kb_deal_unseen(deal);
    named = old.setup.options.open ? 0 : named;
    int count = old.count - !named;
    while (named)
        deal->face[kb_pop_lowest(&named)] = KB_UNSEEN;
    *game = (kb_followed){.started = true, .round_start = count, .earlier = game->earlier};
    bool ok = kb_record_begin(&game->record, &old.setup, error);
    for (int i = 0; ok && i < count; i++)
        ok = kb_record_play(&game->record, old.moves[i], &(kb_style){0}, error);
    kb_record_free(&old);
    return ok;
}
