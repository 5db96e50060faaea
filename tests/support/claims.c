#include "support/claims.h"

uint64_t named_cards(const claim *c, bool second) {
    int first = c->reason->count - c->reason->second;
    uint64_t named = 0;
    for (int i = second ? first : 0; i < (second ? c->reason->count : first); i++)
        named += kb_bit(c->reason->faces[i] * c->record->setup.game->coach->face_bits);
    return named;
}
