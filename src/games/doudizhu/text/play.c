// Typed cards as a move, and why it may not be made.
#include "games/doudizhu/parts.h"
#include "games/doudizhu/text/text.h"

_Static_assert(DDZ_MAX_READINGS <= KB_MAX_READINGS, "the readings must fit");

// Messages are plain text.
static kb_style plain(const kb_style *style) {
    return (kb_style){.screen = style->screen, .lang = style->lang};
}

static ddz_name pile_name(ddz_pile pile, const kb_style *style) {
    kb_style as = plain(style);
    return kb_ddz_starred_name(pile.named, pile.stars, &as);
}

static ddz_name move_name(kb_move move, const kb_style *style) {
    return pile_name((ddz_pile){.named = ddz_played_as(move), .stars = ddz_stars_of(move)}, style);
}

static bool is_combination(ddz_pile pile, const ddz_state *s) {
    return pile.named && !pile.unseen &&
           (ddz_natural_move_of(s, pile.named, s->table) ||
            (!pile.stars && ddz_legal_move_of(s, pile.named, DDZ_PASS)));
}

static bool read_cards(const ddz_state *s, const char *typed, ddz_pile *pile, kb_error *error) {
    if (!kb_ddz_read_pile(typed, &(ddz_pile_filter){is_combination, s, true}, pile, error) ||
        !kb_ddz_check_ranks(pile->named, s->pack, error))
        return false;
    return (pile->named && !pile->unseen) || kb_refuse(error, "a move names its cards, or is pass");
}

static bool refuse_pile(const ddz_state *s, ddz_pile pile, const kb_style *style, kb_error *error) {
    ddz_name name = pile_name(pile, style);
    if (kb_ddz_any_kicker_move_of(pile.named, s->table, s->bans))
        return kb_refuse(
            error,
            "%s is not a combination: these rules do not allow such kickers (needs kickers=any)",
            name.text);
    return kb_refuse(error, "%s is not a combination", name.text);
}

static bool read_starred(const ddz_state *s, ddz_pile pile, const kb_style *style, kb_move *move,
                         kb_error *error) {
    if (!s->wild)
        return kb_refuse(error, "a * marks a wild card, and this game has none (needs wild=on)");
    ddz_counts naturals = pile.named - pile.stars;
    int wilds = ddz_size(ddz_wilds(s, naturals)) + ddz_size(pile.stars);
    if (wilds > 4)
        return kb_refuse(error, "%s needs %d wilds, and the pack has four",
                         pile_name(pile, style).text, wilds);
    kb_move like = ddz_natural_move_of(s, pile.named, s->table);
    if (!like)
        return refuse_pile(s, pile, style, error);
    *move = kb_ddz_reading(s, naturals + s->wild * (unsigned)ddz_size(pile.stars), like, s->table);
    return *move || kb_refuse(error, "wilds on their own are of their own rank");
}

static bool refuse_readings(ddz_pile pile, const kb_move *readings, int count,
                            const kb_style *style, kb_error *error) {
    kb_text list = {0};
    for (int i = 0; i < count; i++)
        kb_text_add(&list, "%s%s", i ? kb_tr(error->lang, ", ") : "",
                    move_name(readings[i], &(kb_style){0}).text);
    kb_refuse(error, "%s has several readings; type one of them: %s", pile_name(pile, style).text,
              kb_text_string(&list));
    kb_text_free(&list);
    return false;
}

bool kb_ddz_read_play(const ddz_state *s, const char *typed, const kb_style *style, kb_move *move,
                      kb_error *error) {
    ddz_pile pile;
    if (!kb_doudizhu_hidden.check_facts((const kb_state *)s, error) ||
        !read_cards(s, typed, &pile, error))
        return false;
    if (pile.stars)
        return read_starred(s, pile, style, move, error);
    *move = ddz_natural_move_of(s, pile.named, s->table);
    if (ddz_is_allowed(s, *move, s->table))
        return true;
    kb_move readings[DDZ_MAX_READINGS];
    int count = kb_ddz_readings(s, pile.named, s->table, readings);
    if (count > 1)
        return refuse_readings(pile, readings, count, style, error);
    // With no legal reading, an illegal one lets the check say what is wrong.
    if (count == 1 || (!*move && kb_ddz_readings(s, pile.named, DDZ_PASS, readings)))
        *move = readings[0];
    return *move || refuse_pile(s, pile, style, error);
}

int kb_ddz_list_readings(const kb_state *state, const char *typed, kb_move *moves) {
    const ddz_state *s = ddz_of(state);
    ddz_pile pile;
    if (ddz_before_play(s) || !read_cards(s, typed, &pile, &(kb_error){0}) || pile.stars ||
        !ddz_holds(s->hand[s->turn], pile.named))
        return 0;
    return kb_ddz_readings(s, pile.named, s->table, moves);
}

bool kb_ddz_check_ban(kb_move move, unsigned bans, kb_error *error) {
    return !ddz_banned(bans, ddz_kind_of(move)) ||
           kb_refuse(error, "this kind of move is banned in this game: %s",
                     kb_ddz_kind_name(move, error->lang));
}

static bool check_held(const ddz_state *s, kb_move move, const kb_style *style, kb_error *error) {
    ddz_counts cards = ddz_cards_of(move), hand = s->hand[s->turn];
    ddz_counts missing = ddz_without(cards, hand);
    if (ddz_stars_of(move) && ddz_wilds(s, missing))
        return kb_refuse(error, "you hold too few wilds (%s) for %s: it needs %d",
                         pile_name((ddz_pile){.named = s->wild}, style).text,
                         move_name(move, style).text, ddz_size(ddz_wilds(s, cards)));
    ddz_pile short_of = {.named = cards & 15 * ddz_at_least(missing, 1)};
    return !missing || kb_refuse(error, "you do not hold %s", pile_name(short_of, style).text);
}

static bool check_beats(kb_move move, kb_move table, const kb_style *style, kb_error *error) {
    if (!table || ddz_beats(move, table))
        return true;
    ddz_name own = move_name(move, style), other = move_name(table, style);
    if (ddz_same_shape(move, table) || ddz_is_bomb(table))
        return kb_refuse(error, "%s does not beat %s", own.text, other.text);
    return kb_refuse(error, "%s does not beat %s (%s): match its kind and length", own.text,
                     other.text, kb_ddz_kind_name(table, error->lang));
}

bool kb_ddz_check_play(const ddz_state *s, kb_move move, const kb_style *style, kb_error *error) {
    return kb_doudizhu_hidden.check_facts((const kb_state *)s, error) &&
           check_held(s, move, style, error) && kb_ddz_check_ban(move, s->bans, error) &&
           check_beats(move, s->table, style, error);
}
