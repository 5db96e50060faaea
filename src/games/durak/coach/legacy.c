// Release 0.1.0 put each bout in strict order, where a card that is thrown in on open ones comes
// after `take`, and after a `done` by all who sit before its thrower.
#include "games/durak/coach/legacy.h"

#include "games/durak/rules/rules.h"

// The cards of the attack.
typedef struct {
    uint64_t led;                  // before the defender's first answer, or to pass it on
    uint64_t thrown[KB_MAX_SEATS]; // the others that came out of turn
    uint64_t covered, before_take;
    uint64_t first_open; // the first of the others that is not covered
} bout;

static int seat_before(const durak_state *s, int next) {
    for (int seat = 0; seat < s->seats; seat++)
        if (s->in >> seat & 1 && durak_next(s, seat) == next)
            return seat;
    return next;
}

static bout read_bout(const kb_follow_context *context) {
    const durak_state *s = durak_of(context->state);
    bout b = {.led = s->table}; // in the end, what lay there as the record began
    int i = context->count, leader = s->leader;
    for (; b.led && i; b.led &= ~durak_move_cards(context->moves[i]))
        if (durak_move_kind(context->moves[--i]) == DURAK_TRANSFER)
            leader = seat_before(s, leader);
    uint64_t laid = b.led;
    for (bool leading = !laid; i < context->count; i++) {
        kb_move move = context->moves[i];
        durak_kind kind = durak_move_kind(move);
        uint64_t cards = durak_move_cards(move);
        int seat = kb_seat_in(move);
        leading = leading && kind == DURAK_ATTACK;
        if (kind == DURAK_TRANSFER || (leading && (!laid || seat == leader)))
            b.led |= cards;
        else if (kind == DURAK_ATTACK && seat != KB_NOBODY)
            b.thrown[seat] |= cards;
        b.covered |= kind == DURAK_COVER ? kb_bit(durak_move_target(move)) : 0;
        b.before_take = kind == DURAK_TAKE ? laid : b.before_take;
        b.first_open = b.first_open ? b.first_open : cards & s->open & ~b.led;
        laid |= cards;
    }
    return b;
}

// The cards that came after `take`. Where no order gave the table, the record began again there.
static uint64_t put_after_take(const durak_state *s, const bout *b) {
    uint64_t late = s->open & ~(b->led & s->open ? b->led : b->first_open);
    bool has_order = !(b->led & s->open && b->covered & ~b->led);
    for (int seat = 0; seat < s->seats; seat++)
        if (seat == s->defender || s->barred >> seat & 1)
            has_order = has_order && !b->thrown[seat];
    return has_order ? late : late & ~b->before_take;
}

int kb_durak_legacy_declines(const kb_follow_context *context) {
    const durak_state *s = durak_of(context->state);
    if (!s->taking)
        return -1;
    bout b = read_bout(context);
    uint64_t late = put_after_take(s, &b);
    int declines = 0;
    for (int step = 0, passed = 0; step < s->seats; step++) {
        int seat = (s->leader + step) % s->seats;
        declines = b.thrown[seat] & late ? passed : declines;
        passed += durak_is_thrower(s, seat) && !(s->done >> seat & 1);
    }
    return declines;
}
