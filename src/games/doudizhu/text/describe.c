#include "games/doudizhu/text/describe.h"

#include "games/doudizhu/rules/points.h"
#include "games/doudizhu/text/text.h"

static json_t *name_json(ddz_counts cards) {
    return cards ? json_string(kb_ddz_name(cards, &(kb_style){0}).text) : json_null();
}

static json_t *cards_json(ddz_counts cards) {
    json_t *list = json_array();
    uint8_t faces[KB_MAX_CARDS];
    for (int i = 0, count = ddz_faces(cards, faces); i < count; i++)
        json_array_append_new(list, name_json(ddz_one(faces[i])));
    return list;
}

static json_t *seat_json(int seat) {
    return seat == KB_NOBODY ? json_null() : json_integer(seat + 1);
}

static json_t *numbers_json(const ddz_state *s, const uint8_t *by_seat) {
    json_t *list = json_array();
    for (int seat = 0; seat < s->seats; seat++)
        json_array_append_new(list, json_integer(by_seat[seat]));
    return list;
}

// The points are `base` times a seat's multiple, or the cap if that is less.
static void describe_reckoning(const ddz_state *s, int multiplier, json_t *fields) {
    int doublings = s->bidding == DDZ_BIDDING_ROB && s->stake ? __builtin_ctz(s->stake) : 0;
    int robs = ddz_is_duel(s) ? kb_max(s->stake - DDZ_DUEL_STAKE, 0) : doublings;
    json_int_t by_seat[DDZ_SEATS] = {0};
    json_t *multiples = json_array();
    for (int seat = 0; seat < s->seats && !ddz_in_bidding(s); seat++) {
        if (seat == s->landlord)
            continue;
        by_seat[seat] = (json_int_t)multiplier * ddz_doubling_factor(s, seat) << doublings;
        by_seat[s->landlord] += by_seat[seat];
    }
    for (int seat = 0; seat < s->seats; seat++)
        json_array_append_new(multiples, json_integer(by_seat[seat]));
    json_object_set_new(fields, "base", json_integer(s->stake >> doublings));
    json_object_set_new(fields, "robs", json_integer(robs));
    json_object_set_new(fields, "multiples", multiples);
}

static void describe_stakes(const ddz_state *s, json_t *fields) {
    bool bidding = ddz_in_bidding(s);
    int bombs = 1 << s->bombs, spring = 1 + (!bidding && ddz_ended_in_spring(s));
    json_t *at_stake = json_array();
    for (int seat = 0; seat < s->seats; seat++)
        json_array_append_new(at_stake, json_integer(bidding ? 0 : ddz_points_at_stake(s, seat)));
    json_object_set_new(fields, "bids", numbers_json(s, s->bid));
    json_object_set_new(fields, "stake", json_integer(s->stake));
    json_object_set_new(fields, "multiplier", json_integer(bombs * spring * ddz_show_factor(s)));
    json_object_set_new(
        fields, "multipliers",
        json_pack("{si si si}", "bombs", bombs, "spring", spring, "show", ddz_show_factor(s)));
    json_object_set_new(fields, "doubling", json_boolean(s->in_doubling));
    json_object_set_new(fields, "factors", numbers_json(s, s->factor));
    json_object_set_new(fields, "shown", numbers_json(s, s->shown));
    json_object_set_new(fields, "cap", s->cap ? json_integer(s->cap) : json_null());
    json_object_set_new(fields, "at_stake", at_stake);
    describe_reckoning(s, bombs * spring * ddz_show_factor(s), fields);
}

static void describe_table(const ddz_state *s, json_t *fields) {
    kb_move table = s->table;
    json_object_set_new(fields, "table",
                        table ? json_string(kb_ddz_move_name(table, &(kb_style){0}).text)
                              : json_null());
    json_object_set_new(fields, "kind",
                        table ? json_string(kb_ddz_kind_name(table, KB_ENGLISH)) : json_null());
    json_object_set_new(fields, "owner", seat_json(table ? s->owner : KB_NOBODY));
}

json_t *kb_ddz_describe(const kb_state *state, int viewer) {
    (void)viewer; // all of this is public
    const ddz_state *s = ddz_of(state);
    json_t *fields = json_object(), *known = json_array(), *played = json_array();
    for (int seat = 0; seat < s->seats; seat++) {
        json_array_append_new(known, cards_json(ddz_visible_hand(s, seat, KB_NOBODY)));
        json_array_append_new(played, cards_json(s->played[seat]));
    }
    json_object_set_new(fields, "landlord", seat_json(s->landlord));
    describe_stakes(s, fields);
    json_object_set_new(fields, "kitty", cards_json(ddz_visible_kitty(s)));
    json_object_set_new(fields, "wild", name_json(s->wild));
    json_object_set_new(fields, "handicap", json_integer(s->handicap));
    json_object_set_new(fields, "aside",
                        json_integer(ddz_is_duel(s) ? kb_min(ddz_size(s->unseen), DDZ_ASIDE) : 0));
    describe_table(s, fields);
    json_object_set_new(fields, "known", known);
    json_object_set_new(fields, "played", played);
    json_object_set_new(fields, "discard", cards_json(s->discard));
    return fields;
}
