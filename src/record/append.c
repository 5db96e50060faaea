// The items of `moves`: typed moves (see typed.c), and the names of cards that were `?` when they
// were drawn.
#include "interface/cardtext.h"
#include "record/typed.h"

#include <stdlib.h>

// The slots of the seat's latest draw, or of the kitty once it is taken.
static uint64_t latest_slots(const kb_record *record, int seat) {
    const kb_deal *deal = &record->setup.deal;
    const kb_trace *trace = &record->trace;
    if (seat == KB_NOBODY)
        return kb_deal_slots(deal, KB_IN_KITTY) & ~trace->stock;
    uint64_t drawn =
        kb_deal_slots(deal, KB_IN_DECK) & kb_trace_held(trace, deal, seat, record->count);
    if (!drawn)
        return 0;
    return drawn & ~kb_trace_held(trace, deal, seat, trace->since[kb_highest(drawn)] - 1);
}

static bool is_used_up(const kb_setup *setup, int face) {
    return kb_popcount(kb_deal_find(&setup->deal, UINT64_MAX, face)) >= kb_pack_copies(setup, face);
}

// Goes from the last card back, since the face-up card, which not every card can be, is drawn last.
static bool name_slots(kb_setup *setup, uint64_t slots, const uint8_t *faces, int count,
                       kb_error *error) {
    kb_deal *deal = &setup->deal;
    for (int i = count - 1; i >= 0; i--) {
        int face = faces[i];
        if (face == KB_UNSEEN)
            continue;
        uint64_t fits = kb_deal_find(deal, slots, face);
        if (!fits) {
            if (is_used_up(setup, face))
                return kb_refuse_used_card(setup->game, face, &(kb_style){0}, error);
            fits = kb_deal_find(deal, slots, KB_UNSEEN);
            if (deal->narrow_faces && !(deal->narrow_faces >> face & 1))
                fits &= ~kb_bit(deal->narrow_slot);
        }
        if (!fits)
            return kb_refuse(error, "these cards do not fit what the record says was drawn");
        deal->face[kb_highest(fits)] = (uint8_t)face;
        slots &= ~kb_bit(kb_highest(fits));
        if (deal->narrow_faces && kb_highest(fits) == deal->narrow_slot)
            deal->shown |= kb_bit(deal->narrow_slot); // it lay face up all along
    }
    return true;
}

// Plays the record's moves again from another start, and takes that start if they are all legal.
static bool restart(kb_record *record, const kb_setup *setup, kb_error *error) {
    kb_record fresh;
    bool ok = kb_record_begin(&fresh, setup, error);
    for (int i = 0; ok && i < record->count; i++)
        ok = kb_record_play(&fresh, record->moves[i], &(kb_style){0}, error);
    kb_record_free(ok ? record : &fresh);
    if (ok)
        *record = fresh;
    else if (error->status == KB_BAD_INPUT)
        kb_refuse(error, "one of these cards has been played from another hand already");
    return ok;
}

bool kb_record_name_slots(kb_record *record, uint64_t slots, const uint8_t *faces, int count,
                          kb_error *error) {
    kb_setup setup = record->setup;
    if (!name_slots(&setup, slots, faces, count, error))
        return false;
    return kb_deal_unseen(&setup.deal) == kb_deal_unseen(&record->setup.deal) ||
           restart(record, &setup, error);
}

bool kb_record_name(kb_record *record, int seat, const uint8_t *faces, int count, kb_error *error) {
    uint64_t slots = latest_slots(record, seat);
    if (!slots && seat == KB_NOBODY)
        return kb_refuse(error, "no kitty has been shown");
    if (!slots)
        return kb_refuse(error, "seat %d has drawn nothing", seat + 1);
    if (count > kb_popcount(slots))
        return kb_refuse(error, "too many cards: named %d, drawn %d", count, kb_popcount(slots));
    return kb_record_name_slots(record, slots, faces, count, error);
}

// If `item` starts with `drawN` or `kitty`, moves past that.
static bool skip_naming(const char **item, int *seat) {
    const char *cursor = *item;
    *seat = KB_NOBODY;
    if (kb_skip(&cursor, "draw")) {
        cursor += strspn(cursor, " ");
        if (*cursor < '1' || *cursor > '9')
            return false;
        *seat = *cursor++ - '1';
    } else if (!kb_skip(&cursor, "kitty")) {
        return false;
    }
    *item = cursor + strspn(cursor, " \t:");
    return true;
}

static bool append_folded(kb_record *record, int mover, const char *item, const kb_style *style,
                          kb_error *error) {
    const kb_notation *notation = record->setup.game->notation;
    int seat;
    if (!kb_check_brackets(item, error))
        return false;
    if (notation->read_cards && skip_naming(&item, &seat)) {
        uint8_t faces[KB_MAX_CARDS];
        int count = notation->read_cards(&record->setup.options, item, faces, error);
        return count >= 0 && kb_record_name(record, seat, faces, count, error);
    }
    kb_setup setup = record->setup;
    bool is_fact = false;
    if (notation->read_fact && !notation->read_fact(item, &record->state, &setup, &is_fact, error))
        return false;
    if (is_fact)
        return restart(record, &setup, error);
    if (strcmp(item, "?") != 0)
        return kb_record_play_folded(record, mover, item, style, error);
    return (mover == KB_NOBODY || kb_record_check_actor(record, mover, error)) &&
           kb_record_play(record, KB_UNSEEN_MOVE, style, error);
}

bool kb_record_append_by(kb_record *record, int seat, const char *typed, const kb_style *style,
                         kb_error *error) {
    char *folded = kb_fold(typed, error);
    bool ok = folded && append_folded(record, seat, kb_trim_stop(kb_trim(folded)), style, error);
    free(folded);
    return ok;
}
