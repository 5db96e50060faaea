// The table in a terminal, a move in words, and the fields of the `state` reply.
#include "games/durak/parts.h"
#include "games/durak/rules/rules.h"
#include "games/durak/text/text.h"

static uint64_t visible_hand(const durak_state *s, int seat, int viewer) {
    return s->all_open || seat == viewer ? s->hand[seat] : s->hand[seat] & s->known;
}

static const char *role(const durak_state *s, int seat) {
    bool in = s->in >> seat & 1;
    if (s->turn == KB_NOBODY && in)
        return durak_score(s, seat) == 0 ? KB_TR("the durak") : KB_TR("drawn");
    if (!in)
        return KB_TR("out");
    if (seat == s->defender)
        return s->taking ? KB_TR("taking") : KB_TR("defending");
    if (seat == s->leader)
        return KB_TR("attacking");
    return durak_is_thrower(s, seat) ? KB_TR("may throw in") : KB_TR("waiting");
}

static void draw_cards(uint64_t cards, const kb_style *style, kb_text *out) {
    if (cards)
        kb_text_add(out, "  %s", kb_durak_names(cards, style).text);
}

static int columns(const char *text) {
    return kb_columns(text, strlen(text));
}

// Ends a seat's name and role with enough spaces for all the hands to line up.
static void draw_label(const durak_state *s, int seat, const char *const *names,
                       const kb_style *style, kb_text *out) {
    int widths[KB_MAX_SEATS] = {0}, widest = 0;
    for (int other = 0; other < s->seats; other++) {
        widths[other] = columns(names[other]) + columns(kb_tr(style->lang, role(s, other)));
        widest = kb_max(widest, widths[other]);
    }
    kb_text_add(out, "%s %s (%s):%*s", seat == s->turn ? ">" : " ", names[seat],
                kb_tr(style->lang, role(s, seat)), s->hand[seat] ? widest - widths[seat] : 0, "");
}

static void draw_hand(const durak_state *s, int seat, int viewer, const kb_style *style,
                      kb_text *out) {
    uint64_t cards = visible_hand(s, seat, viewer);
    int held = kb_popcount(s->hand[seat]);
    for (int i = 0; i < held - kb_popcount(cards); i++)
        kb_text_add(out, i ? " ▒" : "  ▒");
    draw_cards(cards & ~durak_trumps(s), style, out);
    draw_cards(cards & durak_trumps(s), style, out);
    kb_text_add(out, held ? "  [%d]\n" : "\n", held);
}

static void draw_deck(const durak_state *s, const kb_style *style, kb_text *out) {
    kb_text_add(out, "  ");
    kb_text_add(out, kb_tr(style->lang, "Trump: %s    Discarded: %d    Deck: %d"),
                kb_durak_suit_name(s->trump, style).text, kb_popcount(s->discard | s->lost),
                s->deck_count);
    if (s->all_open) {
        for (int i = s->deck_count - 1; i >= 0; i--)
            kb_text_add(out, "%s%s", i == s->deck_count - 1 ? "\n  " : " ",
                        kb_durak_name(s->deck[i], style).text);
    } else if (durak_face_up(s)) {
        kb_text_add(out, kb_tr(style->lang, ", ending with %s"),
                    kb_durak_name(s->deck[0], style).text);
    }
    kb_text_add(out, "\n");
}

static void draw_bout(const durak_state *s, const kb_style *style, kb_text *out) {
    kb_text_add(out, "\n    %s", kb_tr(style->lang, "Table:"));
    for (int i = 0; i < s->pair_count; i++)
        kb_text_add(out, "  %s/%s", kb_durak_name(durak_pair_at(s, i).attack, style).text,
                    kb_durak_name(durak_pair_at(s, i).cover, style).text);
    for (uint64_t open = s->open; open;)
        draw_cards(kb_bit(kb_pop_lowest(&open)), style, out);
    kb_text_add(out, s->table ? "\n\n" : "  -\n\n");
}

// The others come first, clockwise from the viewer, whose own hand is next to the prompt.
static void draw(const kb_state *state, int viewer, const char *const *names, const kb_style *style,
                 kb_text *out) {
    const durak_state *s = durak_of(state);
    draw_deck(s, style, out);
    for (int step = 1; step <= s->seats; step++) {
        int seat = (viewer + step) % s->seats;
        if (seat == viewer)
            draw_bout(s, style, out);
        draw_label(s, seat, names, style, out);
        draw_hand(s, seat, viewer, style, out);
    }
    if (viewer == KB_NOBODY)
        draw_bout(s, style, out);
}

static void narrate_move(const durak_state *s, kb_move move, const char *const *names,
                         const kb_style *style, kb_text *out) {
    const char *name = names[s->turn];
    durak_names cards = kb_durak_names(durak_move_cards(move), style);
    durak_kind kind = durak_move_kind(move);
    if (!s->table)
        kb_text_add(out, kb_tr(style->lang, "%s: lead %s\n"), name, cards.text);
    else if (kind == DURAK_ATTACK)
        kb_text_add(out, kb_tr(style->lang, "%s: throw in %s\n"), name, cards.text);
    else if (kind == DURAK_COVER)
        kb_text_add(out, kb_tr(style->lang, "%s: cover %s with %s\n"), name,
                    kb_durak_name(durak_move_target(move), style).text, cards.text);
    else if (kind == DURAK_TRANSFER)
        kb_text_add(out, kb_tr(style->lang, "%s: transfer %s (to %s)\n"), name, cards.text,
                    names[durak_next(s, s->turn)]);
    else if (kind == DURAK_TAKE)
        kb_text_add(out, kb_tr(style->lang, "%s: take\n"), name);
    else
        kb_text_add(out, kb_tr(style->lang, "%s: done\n"), name);
}

// Who drew how many, in the order of drawing. `table` is what the bout came to.
static void narrate_draws(const durak_state *s, const durak_state *after, uint64_t table,
                          const char *const *names, const kb_style *style, kb_text *out) {
    int seat = s->leader;
    for (int step = 0; step < s->seats; step++) {
        uint64_t drawn = after->hand[seat] & ~s->hand[seat] & ~table;
        if (drawn & durak_face_up(s))
            kb_text_add(out, kb_tr(style->lang, "%s: draw %d, ending with %s\n"), names[seat],
                        kb_popcount(drawn), kb_durak_name(s->deck[0], style).text);
        else if (drawn)
            kb_text_add(out, kb_tr(style->lang, "%s: draw %d\n"), names[seat], kb_popcount(drawn));
        seat = step == s->seats - 2 ? s->defender : (s->defender + step + 1) % s->seats;
    }
    if (!after->deck_count)
        kb_text_add(out, kb_tr(style->lang, "The deck is empty; the trump is %s\n"),
                    kb_durak_suit_name(s->trump, style).text);
}

static void narrate(const kb_state *state, kb_move move, const char *const *names,
                    const kb_style *style, kb_text *out) {
    const durak_state *s = durak_of(state);
    durak_state after = *s;
    uint64_t table = s->table | durak_move_cards(move);
    durak_apply(&after, move);
    narrate_move(s, move, names, style, out);
    if (after.discard & table)
        kb_text_add(out, kb_tr(style->lang, "Discarded: %s\n"), kb_durak_names(table, style).text);
    else if (!after.table)
        kb_text_add(out, kb_tr(style->lang, "%s: pick up %s\n"), names[s->defender],
                    kb_durak_names(table, style).text);
    if (after.deck_count < s->deck_count)
        narrate_draws(s, &after, table, names, style, out);
    for (uint64_t gone = s->in & ~after.in; gone;)
        kb_text_add(out, kb_tr(style->lang, "%s: no cards left\n"), names[kb_pop_lowest(&gone)]);
    if (after.idle_bouts == DURAK_IDLE_BOUTS)
        kb_text_add(out, kb_tr(style->lang, "No card was drawn or discarded in %d bouts\n"),
                    DURAK_IDLE_BOUTS);
}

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

static json_t *describe(const kb_state *state, int viewer) {
    (void)viewer;
    const durak_state *s = durak_of(state);
    json_t *fields = json_object(), *known = json_array(), *gone = json_array();
    for (int seat = 0; seat < s->seats; seat++) {
        json_array_append_new(known, cards_json(visible_hand(s, seat, KB_NOBODY)));
        if (!(s->in >> seat & 1))
            json_array_append_new(gone, json_integer(seat + 1));
    }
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
    json_object_set_new(fields, "out", gone);
    return fields;
}

static void explain(const kb_state *state, kb_move move, kb_move_facts *facts) {
    static const char *const kinds[] = {
        [DURAK_ATTACK] = KB_TR("throw in"),   [DURAK_COVER] = KB_TR("cover"),
        [DURAK_TRANSFER] = KB_TR("transfer"), [DURAK_TAKE] = KB_TR("take"),
        [DURAK_DONE] = KB_TR("done"),
    };
    facts->kind = durak_of(state)->table ? kinds[durak_move_kind(move)] : KB_TR("lead");
    for (uint64_t cards = durak_move_cards(move); cards;)
        facts->faces[facts->count++] = (uint8_t)kb_pop_lowest(&cards);
    if (durak_move_kind(move) == DURAK_COVER)
        facts->target = durak_move_target(move);
}

static const kb_house_rule house_rules[] = {
    {"players", KB_TR("Number of players"), {0}},
    {"cards", KB_TR("Cards in the pack"), {0}},
    {"transfer", KB_TR("Transfers"), {KB_TR("No"), KB_TR("Yes"), KB_TR("After the first bout")}},
    {"throw", KB_TR("Who throws in"), {KB_TR("Everyone"), KB_TR("Neighbours")}},
    {"limit", KB_TR("Most cards in a bout"), {0}},
    {"first_limit", KB_TR("Most before the first discard"), {0}},
    {"simple", KB_TR("Teaching game: one card a bout"), {0}},
    {0},
};

const kb_display kb_durak_display = {
    .draw = draw,
    .narrate = narrate,
    .help = KB_TR("Get rid of your cards: the last player to hold any is the durak.\n"
                  "A card is a rank and the first letter of its suit: 7s, 10h, qd, ac.\n"
                  "  7s or 7s 7d   lead one card, or several of one rank\n"
                  "  9s or 7d/9d   cover with a higher card of the suit, or with a trump\n"
                  "  take          pick up the cards in place of covering\n"
                  "  9c, done      throw in a rank that is on the table, or stop\n"
                  "  transfer 7h   pass the attack on, in a game with transfers\n"),
    .describe = describe,
    .title = KB_TR("Durak"),
    .house_rules = house_rules,
    .explain = explain,
};
