// The table in a terminal, a move in words, and the house rules.
#include "games/durak/parts.h"
#include "games/durak/rules/rules.h"
#include "games/durak/text/text.h"

static const char *role(const durak_state *s, int seat) {
    bool in = s->in >> seat & 1;
    if (s->turn == KB_NOBODY && in)
        return durak_score(s, seat) == 0 ? KB_TR("the durak") : KB_TR("drawn");
    if (!in)
        return KB_TR("out");
    if (s->done >> seat & 1)
        return KB_TR("done");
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

// What comes before a seat's role, with teams.
static const char *allegiance(const durak_state *s, int seat, int viewer, kb_lang lang) {
    if (!s->teams || seat == viewer)
        return "";
    if (viewer == KB_NOBODY)
        return seat % 2 ? kb_tr(lang, "team 2, ") : kb_tr(lang, "team 1, ");
    return durak_side(s, viewer) >> seat & 1 ? kb_tr(lang, "your partner, ")
                                             : kb_tr(lang, "opponent, ");
}

// Ends a seat's name and role with enough spaces for all the hands to line up.
static void draw_label(const durak_state *s, int seat, int viewer, const char *const *names,
                       const kb_style *style, kb_text *out) {
    int widths[KB_MAX_SEATS] = {0}, widest = 0;
    for (int other = 0; other < s->seats; other++) {
        widths[other] = columns(names[other]) + columns(allegiance(s, other, viewer, style->lang)) +
                        columns(kb_tr(style->lang, role(s, other)));
        widest = kb_max(widest, widths[other]);
    }
    kb_text_add(out, kb_tr(style->lang, "%s %s (%s%s):%*s"), seat == s->turn ? ">" : " ",
                names[seat], allegiance(s, seat, viewer, style->lang),
                kb_tr(style->lang, role(s, seat)), s->hand[seat] ? widest - widths[seat] : 0, "");
}

static void draw_hand(const durak_state *s, int seat, int viewer, const kb_style *style,
                      kb_text *out) {
    uint64_t cards = durak_visible_hand(s, seat, viewer);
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
        draw_label(s, seat, viewer, names, style, out);
        draw_hand(s, seat, viewer, style, out);
    }
    if (viewer == KB_NOBODY)
        draw_bout(s, style, out);
}

static void narrate_move(const durak_state *s, kb_move move, const char *const *names,
                         const kb_style *style, kb_text *out) {
    const char *name = names[durak_mover(s, move)];
    durak_names cards = kb_durak_names(durak_move_needs(move), style);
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
                    names[durak_next_defender(s)]);
    else if (kind == DURAK_SHOW)
        kb_text_add(out, kb_tr(style->lang, "%s: show %s, and transfer (to %s)\n"), name,
                    cards.text, names[durak_next_defender(s)]);
    else if (s->offered)
        kb_text_add(out, kb_tr(style->lang, "%s: wait\n"), name);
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
    if (after.epaulettes)
        kb_text_add(out, kb_tr(style->lang, "%s: epaulettes (sixes in the last attack: %d)\n"),
                    names[s->defender], after.epaulettes);
    if (after.idle_bouts == DURAK_IDLE_BOUTS)
        kb_text_add(out, kb_tr(style->lang, "No card was drawn or discarded in %d bouts\n"),
                    DURAK_IDLE_BOUTS);
}

static void explain(const kb_state *state, kb_move move, kb_move_facts *facts) {
    static const char *const kinds[] = {
        [DURAK_ATTACK] = KB_TR("throw in"),   [DURAK_COVER] = KB_TR("cover"),
        [DURAK_TRANSFER] = KB_TR("transfer"), [DURAK_TAKE] = KB_TR("take"),
        [DURAK_DONE] = KB_TR("done"),         [DURAK_SHOW] = KB_TR("show trump"),
    };
    facts->kind = durak_of(state)->table ? kinds[durak_move_kind(move)] : KB_TR("lead");
    if (durak_of(state)->offered && move == DURAK_DONE_MOVE)
        facts->kind = KB_TR("wait");
    for (uint64_t cards = durak_move_needs(move); cards;)
        facts->faces[facts->count++] = (uint8_t)kb_pop_lowest(&cards);
    if (durak_move_kind(move) == DURAK_COVER)
        facts->target = durak_move_target(move);
}

static const kb_house_rule house_rules[] = {
    {"players", KB_TR("Number of players"), {0}},
    {"cards", KB_TR("Cards in the pack"), {0}},
    {"transfer", KB_TR("Transfers"), {KB_TR("No"), KB_TR("Yes"), KB_TR("After the first bout")}},
    {"show", KB_TR("Transfer by showing the trump"), {0}},
    {"teams", KB_TR("Two teams (four or six players)"), {0}},
    {"order", KB_TR("When to throw in"), {KB_TR("In turn"), KB_TR("At any moment")}},
    {"throw",
     KB_TR("Who throws in"),
     {KB_TR("Everyone"), KB_TR("Neighbours"), KB_TR("Only the leader")}},
    {"limit", KB_TR("Most cards in a bout"), {0}},
    {"first_limit", KB_TR("Most before the first discard"), {0}},
    {"draws", KB_TR("Allow draws"), {0}},
    {"redeal", KB_TR("Deal again if a hand has five of a suit"), {0}},
    {"lead",
     KB_TR("Who leads the next deal"),
     {KB_TR("The lowest trump"), KB_TR("Against the durak"), KB_TR("The player after the durak")}},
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
                  "  transfer 7h   pass the attack on, in a game with transfers\n"
                  "  show 7h       do so by showing the trump, where the rules allow it\n"),
    .describe = kb_durak_describe,
    .title = KB_TR("Durak"),
    .house_rules = house_rules,
    .explain = explain,
};
