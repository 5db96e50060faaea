#include "games/durak/coach/facts.h"

kb_reason kb_durak_about_both(uint64_t cards, uint64_t second, const char *kind, const char *text) {
    kb_reason reason = kb_reason_of(kind, text);
    reason.count = durak_list(cards, reason.faces);
    reason.second = durak_list(second, reason.faces + reason.count);
    reason.count += reason.second;
    return reason;
}

kb_reason kb_durak_about(uint64_t cards, const char *kind, const char *text) {
    return kb_durak_about_both(cards, 0, kind, text);
}

uint64_t kb_durak_surely_holds(const kb_decision *d, int seat) {
    const durak_state *s = durak_of(d->state);
    return d->exact ? s->hand[seat] : s->hand[seat] & s->known;
}

uint64_t kb_durak_may_hold(const kb_decision *d, int seat) {
    const durak_state *s = durak_of(d->state);
    uint64_t sure = kb_durak_surely_holds(d, seat);
    return sure == s->hand[seat] ? sure : sure | durak_unseen(s, s->turn);
}

bool kb_durak_picked_up(const kb_decision *d, uint64_t cards) {
    const durak_state *s = durak_of(d->state);
    return !(cards & ~(d->played & s->known)) && !(s->show && cards & durak_trumps(s));
}

uint64_t kb_durak_invited_by(const kb_decision *d, kb_move move) {
    const durak_state *s = durak_of(d->state);
    uint64_t held = 0;
    if (durak_move_kind(move) != DURAK_COVER || !s->room)
        return 0;
    for (int seat = 0; seat < s->seats; seat++)
        held |= durak_is_thrower(s, seat) ? kb_durak_surely_holds(d, seat) : 0;
    return held & durak_same_ranks(durak_move_cards(move)) & ~durak_same_ranks(s->table);
}

// Trumps are covered first, since any trump that is left will do for a plain card.
uint64_t kb_durak_covers(const durak_state *s, uint64_t hand, uint64_t targets) {
    uint64_t used = 0;
    while (targets) {
        int target = kb_lowest(targets & durak_trumps(s) ? targets & durak_trumps(s) : targets);
        uint64_t covers = hand & ~used & durak_beaters(target, s->trump);
        if (!covers)
            return 0;
        used |= kb_bit(durak_cheapest(covers, s->trump));
        targets ^= kb_bit(target);
    }
    return used;
}

typedef struct {
    const durak_state *s;
    uint64_t targets, usable;
} defence;

static bool can_cover(const void *context, uint64_t cards, int size) {
    const defence *task = context;
    (void)size; // no bout has more cards than the defender
    return kb_durak_covers(task->s, cards & task->usable, task->targets);
}

bool kb_durak_beaten(const kb_state *state, const kb_hand_sample *hands, kb_move move,
                     kb_beaten *beaten) {
    const durak_state *s = durak_of(state);
    if (!durak_passes_on(move) && (durak_move_kind(move) != DURAK_ATTACK || s->taking))
        return false;
    unsigned defender = 1U << (durak_passes_on(move) ? durak_next_defender(s) : s->defender);
    defence task = {s, s->open | durak_move_cards(move), UINT64_MAX};
    beaten->chance = kb_chance_of(hands, defender, can_cover, &task);
    task.usable = ~durak_trumps(s);
    beaten->cheaply = kb_chance_of(hands, defender, can_cover, &task);
    return true;
}
