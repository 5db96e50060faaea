// Durak's own fields of the `state` reply.
#include "games/durak/rules/rules.h"
#include "games/durak/text/text.h"

static json_t *card_json(int face) {
    return json_string(kb_durak_name(face, &(kb_style){0}).text);
}

static json_t *cards_json(uint64_t cards) {
    json_t *list = json_array();
    while (cards)
        json_array_append_new(list, card_json(kb_pop_lowest(&cards)));
    return list;
}

static json_t *table_json(const durak_state *s) {
    json_t *list = json_array();
    for (int i = 0; i < s->pair_count; i++)
        json_array_append_new(list, json_pack("{s:o,s:o}", "attack",
                                              card_json(durak_pair_at(s, i).attack), "cover",
                                              card_json(durak_pair_at(s, i).cover)));
    for (uint64_t open = s->open; open;)
        json_array_append_new(
            list, json_pack("{s:o,s:n}", "attack", card_json(kb_pop_lowest(&open)), "cover"));
    return list;
}

static json_t *deck_json(const durak_state *s) {
    json_t *list = json_array();
    for (int i = s->deck_count - 1; i >= 0; i--)
        json_array_append_new(list, card_json(s->deck[i]));
    return list;
}

static json_t *seat_json(const durak_state *s, int seat) {
    return s->turn == KB_NOBODY ? json_null() : json_integer(seat + 1);
}

static json_t *seats_json(const durak_state *s, uint64_t seats) {
    json_t *list = json_array();
    for (seats &= kb_bit(s->seats) - 1; seats;)
        json_array_append_new(list, json_integer(kb_pop_lowest(&seats) + 1));
    return list;
}

// Those who were left in the game come last.
static json_t *places_json(const durak_state *s) {
    json_t *list = json_array();
    for (uint64_t groups = s->gone << 8 | s->in; groups; groups >>= 8)
        json_array_insert_new(list, 0, seats_json(s, groups & 0xff));
    return list;
}

static json_t *teams_json(const durak_state *s) {
    return json_pack("[oo]", seats_json(s, durak_side(s, 0)), seats_json(s, durak_side(s, 1)));
}

json_t *kb_durak_describe(const kb_state *state, int viewer) {
    (void)viewer;
    const durak_state *s = durak_of(state);
    json_t *fields = json_object(), *known = json_array();
    bool over = s->turn == KB_NOBODY;
    for (int seat = 0; seat < s->seats; seat++)
        json_array_append_new(known, cards_json(durak_visible_hand(s, seat, KB_NOBODY)));
    json_object_set_new(fields, "trump",
                        json_string(kb_durak_suit_name(s->trump, &(kb_style){0}).text));
    json_object_set_new(fields, "trump_card",
                        durak_face_up(s) ? card_json(s->deck[0]) : json_null());
    json_object_set_new(fields, "deck_size", json_integer(s->deck_count));
    json_object_set_new(fields, "deck", s->all_open ? deck_json(s) : json_null());
    json_object_set_new(fields, "table", table_json(s));
    json_object_set_new(fields, "leader", seat_json(s, s->leader));
    json_object_set_new(fields, "defender", seat_json(s, s->defender));
    json_object_set_new(fields, "taking", json_boolean(s->taking));
    json_object_set_new(fields, "known", known);
    json_object_set_new(fields, "discard", cards_json(s->discard));
    json_object_set_new(fields, "out", seats_json(s, ~(uint64_t)s->in));
    json_object_set_new(fields, "room", json_integer(over ? 0 : s->room));
    json_object_set_new(fields, "done", seats_json(s, s->done));
    json_object_set_new(fields, "shown", json_boolean(s->shown));
    json_object_set_new(fields, "teams", s->teams ? teams_json(s) : json_null());
    json_object_set_new(fields, "places", over ? places_json(s) : json_null());
    json_object_set_new(fields, "epaulettes", over ? json_integer(s->epaulettes) : json_null());
    return fields;
}
