#include "table/forfeit.h"

#include "interface/display.h"
#include "interface/hidden.h"

static json_t *public_fields(const kb_record *record) {
    return record->setup.game->display->describe(&record->state, KB_NOBODY);
}

bool kb_is_out(const kb_record *record, int seat) {
    const kb_cards *cards = record->setup.game->cards;
    uint8_t faces[KB_MAX_CARDS];
    if (!cards || kb_record_turn(record) == KB_NOBODY || cards->hand(&record->state, seat, faces))
        return false;
    // An empty hand may yet be filled from the deck.
    json_t *fields = public_fields(record), *out = json_object_get(fields, "out");
    bool found = false;
    for (size_t i = 0; i < json_array_size(out); i++)
        found = found || json_integer_value(json_array_get(out, i)) == seat + 1;
    json_decref(fields);
    return found;
}

kb_result kb_forfeit(const kb_record *record, int seat) {
    const kb_rules *rules = record->setup.game->rules;
    const kb_state *state = &record->state;
    unsigned losers = kb_bidding(rules, state) ? 1U << seat : kb_side(rules, state, seat);
    json_t *fields = public_fields(record), *at_stake = json_object_get(fields, "at_stake");
    kb_result result = {0};
    for (int i = 0; i < record->setup.options.seats; i++) {
        bool loses = losers >> i & 1;
        json_int_t stake =
            rules->has_stakes ? json_integer_value(json_array_get(at_stake, (size_t)i)) : 1;
        result.score[i] = !loses;
        result.points[i] = (float)(loses ? -stake : stake);
    }
    json_decref(fields);
    return result;
}
