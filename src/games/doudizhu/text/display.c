// The table in a terminal, and a move in words.
#include "games/doudizhu/parts.h"
#include "games/doudizhu/rules/points.h"
#include "games/doudizhu/text/describe.h"
#include "games/doudizhu/text/text.h"

#define add_translated(out, style, english, ...)                                                   \
    kb_text_add(out, kb_tr((style)->lang, english), __VA_ARGS__)

// With so few cards left, a player announces them.
#define WARNING_CARDS 2

static bool ended_in_spring(const ddz_state *s) {
    return !ddz_in_bidding(s) && ddz_ended_in_spring(s);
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
        draw_cards(ddz_visible_kitty(s), DDZ_KITTY, style, out);
    }
    if (s->stake) {
        kb_text_add(out, "%s", s->kitty ? "    " : "  ");
        add_translated(out, style, KB_TR("Stake: %d"), s->stake);
    }
    if (s->bombs)
        add_translated(out, style, KB_TR(" × %d (bombs)"), 1 << s->bombs);
    if (ddz_show_factor(s) > 1)
        add_translated(out, style, KB_TR(" × %d (open hand)"), ddz_show_factor(s));
    if (ended_in_spring(s))
        kb_text_add(out, "%s", kb_tr(style->lang, " × 2 (spring)"));
    if (s->cap)
        add_translated(out, style, KB_TR("    Cap: %d"), s->cap);
    if (s->wild)
        add_translated(out, style, KB_TR("    Wild: %s"), kb_ddz_name(s->wild, style).text);
    kb_text_add(out, "\n");
}

static void draw_seat(const ddz_state *s, int seat, int viewer, const char *name,
                      const kb_style *style, kb_text *out) {
    int size = ddz_size(s->hand[seat]);
    kb_text_add(out, "%s %s", seat == s->turn ? ">" : " ", name);
    if (!ddz_in_bidding(s))
        add_translated(
            out, style, KB_TR(" (%s)"),
            kb_tr(style->lang, seat == s->landlord ? KB_TR("landlord") : KB_TR("peasant")));
    else if (s->bid[seat])
        add_translated(out, style, KB_TR(" (offers %d)"), s->bid[seat]);
    if (s->factor[seat] > 1)
        kb_text_add(out, " ×%d", s->factor[seat]);
    if (ddz_handicap_of(s, seat))
        add_translated(out, style, KB_TR(" (wins at %d)"), s->handicap);
    kb_text_add(out, "%s ", kb_tr(style->lang, ": "));
    draw_cards(ddz_visible_hand(s, seat, viewer), size, style, out);
    kb_text_add(out, "%s[%d]\n", size ? "  " : "", size);
}

static void draw_table(const ddz_state *s, const char *const *names, const kb_style *style,
                       kb_text *out) {
    kb_text_add(out, "\n    ");
    if (s->table)
        add_translated(out, style,
                       s->turn == KB_NOBODY ? KB_TR("Last move: %s  (%s, %s)")
                                            : KB_TR("To beat: %s  (%s, %s)"),
                       kb_ddz_move_name(s->table, style).text,
                       kb_ddz_kind_name(s->table, style->lang), names[s->owner]);
    else if (s->turn == KB_NOBODY)
        kb_text_add(out, "%s", kb_tr(style->lang, "Everyone has passed"));
    else
        kb_text_add(out, "%s",
                    kb_tr(style->lang, ddz_in_bidding(s) ? KB_TR("Bidding to be landlord")
                                       : s->in_doubling
                                           ? KB_TR("Doubling")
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

static void narrate_terms(const ddz_state *s, const char *const *names, const kb_style *style,
                          kb_text *out) {
    add_translated(out, style, KB_TR("%s: landlord at stake %d; the kitty is "), names[s->landlord],
                   s->stake);
    draw_cards(s->kitty, DDZ_KITTY, style, out);
    kb_text_add(out, "\n");
    if (s->wild)
        add_translated(out, style, KB_TR("The wild rank is %s\n"),
                       kb_ddz_name(s->wild, style).text);
    if (s->handicap)
        add_translated(out, style, KB_TR("%s: wins with cards left: %d or fewer\n"),
                       names[ddz_next(s, s->landlord)], s->handicap);
}

static void narrate_word(ddz_state s, kb_move move, const char *const *names, const kb_style *style,
                         kb_text *out) {
    bool bidding = ddz_in_bidding(&s);
    int turn = kb_ddz_say(&s, move);
    kb_text_add(out, "\n");
    if (turn == KB_NOBODY)
        kb_text_add(out, "%s\n", kb_tr(style->lang, "Everyone has passed"));
    else if (move == DDZ_SHOW)
        add_translated(out, style, KB_TR("%s: shows %s\n"), names[turn],
                       kb_ddz_name(s.hand[turn], style).text);
    else if (bidding && !ddz_in_bidding(&s))
        narrate_terms(&s, names, style, out);
}

static void narrate_play(ddz_state s, kb_move move, const char *const *names, const kb_style *style,
                         kb_text *out) {
    int seat = (uint8_t)s.turn, left = ddz_size(s.hand[seat]) - ddz_size(ddz_cards_of(move));
    if (ddz_size(ddz_cards_of(move)) > 2 || ddz_is_bomb(move))
        add_translated(out, style, KB_TR("  (%s)"), kb_ddz_kind_name(move, style->lang));
    kb_text_add(out, "\n");
    if (!move)
        return;
    ddz_play(&s, move);
    if (ddz_is_bomb(move))
        add_translated(out, style, KB_TR("The stake doubles, to %d\n"), ddz_shared_stake(&s));
    if (left && s.turn == KB_NOBODY)
        add_translated(out, style, KB_TR("%s: down to the handicap, and out\n"), names[seat]);
    else if (left <= WARNING_CARDS)
        add_translated(out, style,
                       left == 2 ? KB_TR("%s: two cards left\n")
                       : left    ? KB_TR("%s: one card left\n")
                                 : KB_TR("%s: no cards left\n"),
                       names[seat]);
    if (ended_in_spring(&s))
        add_translated(out, style, KB_TR("A spring: the stake doubles, to %d\n"),
                       2 * ddz_shared_stake(&s));
}

static void narrate(const kb_state *state, kb_move move, const char *const *names,
                    const kb_style *style, kb_text *out) {
    const ddz_state *s = ddz_of(state);
    kb_text_add(out, "%s%s", names[s->turn], kb_tr(style->lang, ": "));
    kb_doudizhu_notation.write_move(state, move, style, out);
    bool word = ddz_before_play(s) || move == DDZ_SHOW;
    (word ? narrate_word : narrate_play)(*s, move, names, style, out);
}

static void explain(const kb_state *state, kb_move move, kb_move_facts *facts) {
    (void)state;
    if (!ddz_played_as(move)) {
        facts->kind = move == DDZ_PASS                  ? KB_TR("pass")
                      : move == DDZ_SHOW                ? KB_TR("show the hand")
                      : ddz_kind_of(move) == DDZ_DOUBLE ? KB_TR("double")
                                                        : KB_TR("bid");
        return;
    }
    facts->kind = kb_ddz_kind_name(move, KB_ENGLISH);
    facts->count = ddz_faces(ddz_cards_of(move), facts->faces);
}

// Not `players`: the puzzle for two is never dealt.
static const kb_house_rule house_rules[] = {
    {"bidding",
     KB_TR("Choosing the landlord"),
     {KB_TR("Bid 1 to 3"), KB_TR("Always seat 1"), KB_TR("Call and rob"),
      KB_TR("One round of bids")}},
    {"allpass",
     KB_TR("If everyone passes"),
     {KB_TR("Deal again"), KB_TR("The first bidder is landlord")}},
    {"double",
     KB_TR("Doubling"),
     {KB_TR("No doubling"), KB_TR("Double"), KB_TR("Double or super double"),
      KB_TR("Double and redouble")}},
    {"show", KB_TR("The landlord may show his hand"), {0}},
    {"wild", KB_TR("Wild cards"), {0}},
    {"shuffle", KB_TR("The deal"), {KB_TR("Shuffled"), KB_TR("No shuffle")}},
    {"duel", KB_TR("Two players"), {0}},
    {"cap", KB_TR("The most that a peasant wins or loses (0: no limit)"), {0}},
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
              "  pass               play nothing, or make no bid\n"
              "  double, super      under double=on or super: raise your own stake\n"
              "  show               under show=on: the landlord plays with an open hand\n"
              "  3456*7, 3333*      under wild=on: * marks a wild that stands for that rank\n"),
    .describe = kb_ddz_describe,
    .title = KB_TR("Dou Dizhu"),
    .house_rules = house_rules,
    .explain = explain,
    .suits = kb_ddz_suits,
};
