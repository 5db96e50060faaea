// The table in a terminal, a move in words, and the fields of the `state` reply.
#include "games/doudizhu/parts.h"
#include "games/doudizhu/text/text.h"

#define add_translated(out, style, english, ...)                                                   \
    kb_text_add(out, kb_tr((style)->lang, english), __VA_ARGS__)

// With so few cards left, a player announces them.
#define WARNING_CARDS 2

static ddz_counts visible_hand(const ddz_state *s, int seat, int viewer) {
    return s->open || seat == viewer ? s->hand[seat] : s->known[seat];
}

static ddz_counts visible_kitty(const ddz_state *s) {
    return s->open || !ddz_in_bidding(s) ? s->kitty : 0;
}

static bool ended_in_spring(const ddz_state *s) {
    return s->turn == KB_NOBODY && !ddz_in_bidding(s) && kb_ddz_is_spring(s);
}

static int multiplier(const ddz_state *s) {
    return 1 << (s->bombs + ended_in_spring(s));
}

// `size` cards, of which these are face up.
static void draw_cards(ddz_counts cards, int size, const kb_style *style, kb_text *out) {
    for (int i = ddz_size(cards); i < size; i++)
        kb_text_add(out, "▒%s", i + 1 < size || cards ? " " : "");
    kb_text_add(out, "%s", kb_ddz_name(cards, style).text);
}

static void draw_stakes(const ddz_state *s, const kb_style *style, kb_text *out) {
    if (s->kitty) {
        kb_text_add(out, "  %s ", kb_tr(style->lang, "Kitty:"));
        draw_cards(visible_kitty(s), DDZ_KITTY, style, out);
    }
    if (s->stake) {
        kb_text_add(out, "%s", s->kitty ? "    " : "  ");
        add_translated(out, style, KB_TR("Stake: %d"), s->stake);
    }
    if (s->bombs)
        add_translated(out, style, KB_TR(" × %d (bombs)"), 1 << s->bombs);
    if (ended_in_spring(s))
        kb_text_add(out, "%s", kb_tr(style->lang, " × 2 (spring)"));
    kb_text_add(out, "\n");
}

static void draw_seat(const ddz_state *s, int seat, int viewer, const char *name,
                      const kb_style *style, kb_text *out) {
    int size = ddz_size(s->hand[seat]);
    kb_text_add(out, "%s %s", seat == s->turn ? ">" : " ", name);
    if (!ddz_in_bidding(s))
        kb_text_add(out, " (%s)",
                    kb_tr(style->lang, seat == s->landlord ? KB_TR("landlord") : KB_TR("peasant")));
    else if (s->bid[seat])
        add_translated(out, style, KB_TR(" (offers %d)"), s->bid[seat]);
    kb_text_add(out, ":  ");
    draw_cards(visible_hand(s, seat, viewer), size, style, out);
    kb_text_add(out, "%s[%d]\n", size ? "  " : "", size);
}

static void draw_table(const ddz_state *s, const char *const *names, const kb_style *style,
                       kb_text *out) {
    kb_text_add(out, "\n    ");
    if (s->table)
        add_translated(out, style,
                       s->turn == KB_NOBODY ? KB_TR("Last move: %s  (%s, %s)")
                                            : KB_TR("To beat: %s  (%s, %s)"),
                       kb_ddz_name(ddz_cards_of(s->table), style).text,
                       kb_ddz_kind_name(s->table, style->lang), names[s->owner]);
    else if (s->turn == KB_NOBODY)
        kb_text_add(out, "%s", kb_tr(style->lang, "Everyone has passed"));
    else
        kb_text_add(out, "%s",
                    kb_tr(style->lang, ddz_in_bidding(s)
                                           ? KB_TR("Bidding to be landlord")
                                           : KB_TR("Nothing to beat: any combination may be led")));
    kb_text_add(out, "\n\n");
}

// The others come first, in the order of play; the viewer's own hand is next to the prompt.
static void draw(const kb_state *state, int viewer, const char *const *names, const kb_style *style,
                 kb_text *out) {
    const ddz_state *s = ddz_of(state);
    draw_stakes(s, style, out);
    for (int step = 1; step <= s->seats; step++) {
        int seat = (viewer + step) % s->seats;
        if (seat == viewer)
            draw_table(s, names, style, out);
        draw_seat(s, seat, viewer, names[seat], style, out);
    }
    if (viewer == KB_NOBODY)
        draw_table(s, names, style, out);
}

static void narrate_bid(ddz_state s, kb_move move, const char *const *names, const kb_style *style,
                        kb_text *out) {
    int turn = kb_ddz_bid(&s, move);
    kb_text_add(out, "\n");
    if (turn == KB_NOBODY)
        kb_text_add(out, "%s\n", kb_tr(style->lang, "Everyone has passed"));
    if (ddz_in_bidding(&s))
        return;
    add_translated(out, style, KB_TR("%s: landlord at stake %d; the kitty is "), names[s.landlord],
                   s.stake);
    draw_cards(s.kitty, DDZ_KITTY, style, out);
    kb_text_add(out, "\n");
}

static void narrate_play(ddz_state s, kb_move move, const char *const *names, const kb_style *style,
                         kb_text *out) {
    int seat = (uint8_t)s.turn, left = ddz_size(s.hand[seat]) - ddz_size(ddz_cards_of(move));
    if (ddz_size(ddz_cards_of(move)) > 2 || ddz_is_bomb(move))
        kb_text_add(out, "  (%s)", kb_ddz_kind_name(move, style->lang));
    kb_text_add(out, "\n");
    if (!move)
        return;
    ddz_play(&s, move);
    if (ddz_is_bomb(move))
        add_translated(out, style, KB_TR("The stake doubles, to %d\n"), s.stake << s.bombs);
    if (left <= WARNING_CARDS)
        add_translated(out, style,
                       left == 2 ? KB_TR("%s: two cards left\n")
                       : left    ? KB_TR("%s: one card left\n")
                                 : KB_TR("%s: no cards left\n"),
                       names[seat]);
    if (ended_in_spring(&s))
        add_translated(out, style, KB_TR("A spring: the stake doubles, to %d\n"),
                       s.stake * multiplier(&s));
}

static void narrate(const kb_state *state, kb_move move, const char *const *names,
                    const kb_style *style, kb_text *out) {
    const ddz_state *s = ddz_of(state);
    kb_text_add(out, "%s: ", names[s->turn]);
    kb_doudizhu_notation.write_move(state, move, style, out);
    (ddz_in_bidding(s) ? narrate_bid : narrate_play)(*s, move, names, style, out);
}

static json_t *name_json(ddz_counts cards) {
    return json_string(kb_ddz_name(cards, &(kb_style){0}).text);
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

static json_t *describe(const kb_state *state, int viewer) {
    (void)viewer; // all of this is public
    const ddz_state *s = ddz_of(state);
    json_t *fields = json_object(), *bids = json_array(), *known = json_array(),
           *played = json_array();
    for (int seat = 0; seat < s->seats; seat++) {
        json_array_append_new(bids, json_integer(s->bid[seat]));
        json_array_append_new(known, cards_json(visible_hand(s, seat, KB_NOBODY)));
        json_array_append_new(played, cards_json(s->played[seat]));
    }
    json_object_set_new(fields, "landlord", seat_json(s->landlord));
    json_object_set_new(fields, "bids", bids);
    json_object_set_new(fields, "stake", json_integer(s->stake));
    json_object_set_new(fields, "multiplier", json_integer(multiplier(s)));
    json_object_set_new(fields, "kitty", cards_json(visible_kitty(s)));
    json_object_set_new(fields, "table",
                        s->table ? name_json(ddz_cards_of(s->table)) : json_null());
    json_object_set_new(fields, "kind",
                        s->table ? json_string(kb_ddz_kind_name(s->table, KB_ENGLISH))
                                 : json_null());
    json_object_set_new(fields, "owner", seat_json(s->table ? s->owner : KB_NOBODY));
    json_object_set_new(fields, "known", known);
    json_object_set_new(fields, "played", played);
    json_object_set_new(fields, "discard", cards_json(s->discard));
    return fields;
}

static void explain(const kb_state *state, kb_move move, kb_move_facts *facts) {
    if (move == DDZ_PASS || ddz_in_bidding(ddz_of(state))) {
        facts->kind = move == DDZ_PASS ? KB_TR("pass") : KB_TR("bid");
        return;
    }
    facts->kind = kb_ddz_kind_name(move, KB_ENGLISH);
    facts->count = ddz_faces(ddz_cards_of(move), facts->faces);
}

// Not `players`: the game for two is never dealt.
static const kb_house_rule house_rules[] = {
    {"bidding",
     KB_TR("Choosing the landlord"),
     {KB_TR("Bid 1 to 3"), KB_TR("Always seat 1"), KB_TR("Call and rob")}},
    {"kickers", KB_TR("Kickers"), {KB_TR("Standard"), KB_TR("Any cards")}},
    {"ban",
     KB_TR("Banned combinations"),
     {KB_TR("trio with a solo"), KB_TR("trio with a pair"), KB_TR("four with two solos"),
      KB_TR("four with two pairs")}},
    {"spring", KB_TR("A spring doubles the stake"), {0}},
    {0},
};

const kb_display kb_doudizhu_display = {
    .draw = draw,
    .narrate = narrate,
    .help =
        KB_TR("The landlord plays against the peasants: the first empty hand wins for its side.\n"
              "Low to high: 3 4 5 6 7 8 9 10 J Q K A 2 B R (the black and the red joker).\n"
              "Beat a move with a higher one of the same kind and length, or with a bomb.\n"
              "  bid 1              bid to be landlord (under bidding=rob: call, rob)\n"
              "  7, 77, 777         a solo, a pair, a trio\n"
              "  7773, 77733        a trio with a solo or a pair\n"
              "  34567, 334455      a chain of five or more solos, or three or more pairs\n"
              "  77788834           a plane: trios in a row, bare or each with a solo or a pair\n"
              "  777734, 77773344   a four with two solos or two pairs\n"
              "  7777, BR           a bomb and the rocket: each doubles the stake\n"
              "  pass               play nothing, or make no bid\n"),
    .describe = describe,
    .title = KB_TR("Dou Dizhu"),
    .house_rules = house_rules,
    .explain = explain,
};
