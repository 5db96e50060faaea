#include "follow/naming.h"

#include "interface/cardtext.h"
#include "record/view.h"

uint64_t kb_follow_unnamed_slots(const kb_record *record, int seat) {
    return record->filled.loose &
           kb_trace_held(&record->trace, &record->setup.deal, seat, record->count);
}

int kb_follow_unnamed_draws(const kb_follow_state *game, int seat) {
    const kb_record *record = &game->record;
    return kb_popcount(kb_follow_unnamed_slots(record, seat) &
                       kb_deal_slots(&record->setup.deal, KB_IN_DECK));
}

// A kitty that was left as `?` is asked for again when the hand that took it is shown.
static bool needs_kitty(const kb_follow_state *game, int seat) {
    const kb_record *record = &game->record;
    uint64_t missed = record->setup.deal.missed;
    return missed &&
           (missed & kb_follow_unnamed_slots(record, seat) || game->showing ||
            (!game->kitty_missed && record->trace.since[kb_lowest(missed)] == record->count));
}

static bool needs_fact(const kb_record *record) {
    return !kb_check_facts(record->setup.game, &record->state, &(kb_error){0});
}

kb_unnamed kb_follow_unnamed(const kb_follow_state *game, int seat) {
    if (kb_follow_unnamed_draws(game, seat))
        return KB_UNNAMED_DRAW;
    if (needs_kitty(game, seat))
        return KB_UNNAMED_KITTY;
    if (needs_fact(&game->record))
        return KB_UNNAMED_FACT;
    return game->showing ? KB_UNNAMED_HAND : KB_ALL_NAMED;
}

// Refuses, by name, a card of which no copy is left unseen or among `own` slots.
static bool check_spare(const kb_line_reader *r, uint64_t own, const uint8_t *faces, int count) {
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

static bool needs_cards(const kb_line_reader *r) {
    return kb_follow_unnamed_draws(r->game, r->seat) || needs_kitty(r->game, r->seat);
}

static bool read_new_names(const kb_line_reader *r, const char *typed) {
    const kb_setup *setup = &r->record->setup;
    int drawn = kb_follow_unnamed_draws(r->game, r->seat);
    uint64_t unnamed = drawn ? kb_follow_unnamed_slots(r->record, r->seat) : setup->deal.missed;
    uint64_t taken = taken_at(r->record, r->seat, r->record->trace.since[kb_highest(unnamed)]);
    uint8_t faces[KB_MAX_CARDS];
    int count = setup->game->notation->read_cards(&setup->options, typed, faces, r->error);
    if (count < 0 || !check_spare(r, taken, faces, count))
        return false;
    int new_cards = count_new_cards(&setup->deal, taken, faces, count);
    r->game->kitty_missed = !drawn && memchr(faces, KB_UNSEEN, (size_t)count);
    if (r->game->kitty_missed && r->game->showing)
        return kb_refuse(r->error, "the kitty is in the hand shown: name it, or else any three "
                                   "cards of that hand");
    if (count <= kb_popcount(taken) &&
        !kb_record_name(r->record, drawn ? r->seat : KB_NOBODY, faces, count, r->error))
        return false;
    return (!needs_cards(r) && count <= kb_popcount(taken)) ||
           kb_refuse(r->error, "cards to name: %d, not %d", kb_popcount(unnamed), new_cards);
}

static bool read_known_names(const kb_line_reader *r, const char *typed) {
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

bool kb_follow_name_cards(const kb_line_reader *r, const char *typed) {
    bool unnamed = kb_follow_unnamed_draws(r->game, r->seat) || r->record->setup.deal.missed;
    return unnamed ? read_new_names(r, typed) : read_known_names(r, typed);
}

bool kb_follow_skip_draw(const char **cursor) {
    if (kb_skip(cursor, "draw"))
        *cursor += **cursor != '\0';
    else if (!kb_skip(cursor, "+") && !kb_skip(cursor, "kitty"))
        return false;
    return true;
}

bool kb_follow_gives_fact(const kb_line_reader *r, const char *typed) {
    kb_setup setup = r->record->setup;
    const kb_notation *notation = setup.game->notation;
    bool found = false;
    if (notation->read_fact)
        notation->read_fact(typed, &r->record->state, &setup, &found, &(kb_error){0});
    return found;
}

bool kb_follow_name_fact(const kb_line_reader *r, const char *typed) {
    kb_text item = {0};
    kb_text_add(&item, "%s %s", kb_follow_gives_fact(r, typed) ? "" : r->following->fact, typed);
    bool ok = item.failed ? kb_no_memory(r->error)
                          : kb_record_append(r->record, item.chars, &r->style, r->error);
    kb_text_free(&item);
    return ok;
}

// Refuses, by name, a card that the hand is known to hold and that is not among `faces`.
static bool check_known(const kb_line_reader *r, uint64_t held, const uint8_t *faces, int count) {
    const kb_setup *setup = &r->record->setup;
    uint64_t left_out = held & ~kb_deal_unseen(&setup->deal);
    for (int i = 0; i < count; i++) {
        uint64_t fits = kb_deal_find(&setup->deal, left_out, faces[i]);
        left_out ^= fits & -fits;
    }
    if (!left_out)
        return true;
    kb_text name = {0};
    setup->game->notation->write_card(setup->deal.face[kb_lowest(left_out)], &r->style, &name);
    kb_refuse(r->error, "%s is missing: this hand includes the kitty", kb_text_string(&name));
    kb_text_free(&name);
    return false;
}

bool kb_follow_name_shown(const kb_line_reader *r, const char *typed) {
    const kb_setup *setup = &r->record->setup;
    int seat = kb_record_turn(r->record);
    uint64_t held = kb_trace_held(&r->record->trace, &setup->deal, seat, r->record->count);
    uint8_t faces[KB_MAX_CARDS];
    int count = setup->game->notation->read_cards(&setup->options, typed, faces, r->error);
    if (count < 0)
        return false;
    if (memchr(faces, KB_UNSEEN, (size_t)count))
        return kb_refuse(r->error, "this hand lies open, so it cannot hold a ?");
    if (count != kb_popcount(held))
        return kb_refuse(r->error, "cards to name: %d, not %d", kb_popcount(held), count);
    r->game->showing = false;
    return check_spare(r, held, faces, count) && check_known(r, held, faces, count) &&
           kb_record_name_slots(r->record, held, faces, count, r->error) &&
           kb_record_play(r->record, r->game->show, &r->style, r->error);
}

// Takes out of `setup` a fact that came to light with the record's last move, if one did.
static bool forget_fact(const kb_record *record, kb_setup *setup) {
    const kb_hidden *hidden = setup->game->hidden;
    if (!hidden || !hidden->conceal_facts)
        return false;
    kb_record before = *record;
    kb_setup start = kb_record_start(record);
    kb_rng rng = kb_rng_from(0);
    before.count--;
    kb_replay(&before, &start, &rng, &before.state);
    hidden->conceal_facts(setup, &before.state);
    return memcmp(setup->facts, record->setup.facts, sizeof setup->facts) != 0;
}

// The same for the cards that were taken with it.
static bool forget_cards(const kb_record *record, int seat, kb_setup *setup) {
    kb_deal *deal = &setup->deal;
    uint64_t named = taken_at(record, seat, record->count) & ~deal->shown & ~kb_deal_unseen(deal);
    named = setup->options.open ? 0 : named;
    for (uint64_t slots = named; slots;)
        deal->face[kb_pop_lowest(&slots)] = KB_UNSEEN;
    return named != 0;
}

bool kb_follow_take_back(kb_follow_state *game, int seat, kb_error *error) {
    kb_record old = game->record, shorter;
    kb_setup setup = old.setup;
    if (!old.count)
        return kb_refuse(error, "there is nothing to take back");
    int count = old.count - !(forget_fact(&old, &setup) || forget_cards(&old, seat, &setup));
    bool ok = kb_record_begin(&shorter, &setup, error);
    for (int i = 0; ok && i < count; i++)
        ok = kb_record_play(&shorter, old.moves[i], &(kb_style){0}, error);
    kb_view view = {0}; // it forgets a hand that is no longer shown
    ok = ok && kb_view_of(&view, &shorter, seat, error);
    *game = (kb_follow_state){.started = true, .record = view.seen, .earlier = game->earlier};
    kb_record_free(&shorter);
    kb_record_free(&old);
    return ok;
}
