#include "games/durak/coach/real_table.h"

durak_state kb_durak_as_it_lies(const kb_scene *scene) {
    durak_state s = *durak_of(scene->state);
    for (uint64_t waiting = scene->waiting; waiting;) {
        kb_act act = scene->acts[kb_pop_lowest(&waiting)];
        uint64_t card = durak_move_cards(act.move), *hand = &s.hand[act.seat];
        uint64_t hidden = *hand & ~s.known;
        *hand ^= *hand & card ? card : hidden & -hidden;
        s.table |= card;
        s.known &= ~card;
        if (durak_move_kind(act.move) == DURAK_COVER) {
            int target = durak_move_target(act.move);
            s.open ^= kb_bit(target);
            durak_add_pair(&s, (durak_pair){(uint8_t)target, (uint8_t)kb_lowest(card)});
        } else {
            s.open |= card;
            s.room--;
        }
    }
    return s;
}
