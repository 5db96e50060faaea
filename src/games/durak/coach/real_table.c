#include "games/durak/coach/real_table.h"

durak_state kb_durak_real_table(const kb_follow_context *context) {
    durak_state s = *durak_of(context->state);
    for (uint64_t pending = context->pending; pending;) {
        kb_follow_event event = context->events[kb_pop_lowest(&pending)];
        uint64_t card = durak_move_cards(event.move), *hand = &s.hand[event.seat];
        uint64_t hidden = *hand & ~s.known;
        *hand ^= *hand & card ? card : hidden & -hidden;
        s.table |= card;
        s.known &= ~card;
        if (durak_move_kind(event.move) == DURAK_COVER) {
            int target = durak_move_target(event.move);
            s.open ^= kb_bit(target);
            durak_add_pair(&s, (durak_pair){(uint8_t)target, (uint8_t)kb_lowest(card)});
        } else {
            s.open |= card;
            s.room--;
        }
    }
    return s;
}
