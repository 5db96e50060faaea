// A starting position to the keys of a record.
#include "games/doudizhu/text/terms.h"
#include "interface/cardtext.h"

static ddz_pile pile_in(const kb_deal *deal, int place) {
    ddz_pile pile = {0};
    for (uint64_t slots = kb_deal_slots(deal, place); slots;) {
        int face = deal->face[kb_pop_lowest(&slots)];
        if (face == KB_UNSEEN)
            pile.unseen++;
        else
            pile.named += ddz_one(face);
    }
    return pile;
}

static void write_cards(ddz_counts cards, kb_text *out) {
    kb_text_add(out, "%s", kb_ddz_name(cards, &(kb_style){0}).text);
}

// Named cards come first, since digits after a `?` are its count. `marked` asks for one even if
// that is 0.
static void write_pile(const char *key, ddz_pile pile, bool marked, kb_text *out) {
    if (!pile.named && !pile.unseen)
        return;
    kb_text_add(out, "%s: ", key);
    write_cards(pile.named, out);
    if (pile.unseen || marked) {
        kb_text_add(out, "%s", pile.named ? " " : "");
        kb_write_unseen(pile.unseen, out);
    }
    kb_text_add(out, "\n");
}

// Whether a hand that everyone knows needs `?0`: to say so, or that other cards are out unseen.
static bool needs_mark(const kb_setup *setup, int seat, ddz_counts kitty) {
    const kb_deal *deal = &setup->deal;
    int aside = ddz_options_of(&setup->options)->duel ? DDZ_ASIDE : 0;
    int unseen = kb_popcount(kb_deal_slots(deal, KB_OUT_UNSEEN));
    bool said = ((const ddz_facts *)setup->facts)->shown[seat] ||
                ddz_holds(kitty, pile_in(deal, seat).named);
    return !(kb_deal_slots(deal, seat) & ~deal->shown) && (!said || (unseen && unseen != aside));
}

static ddz_counts kitty_left(const ddz_facts *facts, int seat) {
    ddz_counts left = seat == facts->landlord ? facts->kitty : 0;
    for (int i = 0; i < facts->past_count; i++)
        if (facts->past[i].seat == seat)
            left = ddz_without(left, ddz_past_face(facts, facts->past[i]));
    return left;
}

// Returns the cards written.
static ddz_counts write_played(const ddz_facts *facts, int seat, kb_text *out) {
    ddz_counts all = 0, move = 0, stars = 0;
    for (int i = 0; i < facts->past_count; i++) {
        ddz_past_card card = facts->past[i];
        if (card.seat != seat)
            continue;
        move += ddz_one(card.rank);
        stars += card.star ? ddz_one(card.rank) : 0;
        if (!card.ends_move)
            continue;
        if (all)
            kb_text_add(out, ", ");
        else
            kb_text_add(out, "played%d: ", seat + 1);
        kb_text_add(out, "%s", kb_ddz_starred_name(move, stars, &(kb_style){0}).text);
        all += move - stars + facts->wild * (unsigned)ddz_size(stars);
        move = stars = 0;
    }
    kb_text_add(out, "%s", all ? "\n" : "");
    return all;
}

// A position may have more cards out unseen; its `?`s imply the others.
static void write_aside(const kb_deal *deal, kb_text *out) {
    ddz_pile aside = pile_in(deal, KB_OUT_UNSEEN);
    while (ddz_size(aside.named) > DDZ_ASIDE)
        aside.named -= ddz_one(ddz_highest(aside.named));
    aside.unseen = kb_min(aside.unseen, DDZ_ASIDE - ddz_size(aside.named));
    if (ddz_size(aside.named) + aside.unseen == DDZ_ASIDE)
        write_pile("aside", aside, false, out);
}

void kb_ddz_write_setup(const kb_setup *setup, kb_text *out) {
    static const char *const hand_keys[] = {"hand1", "hand2", "hand3"};
    const ddz_facts *facts = (const ddz_facts *)setup->facts;
    const kb_deal *deal = &setup->deal;
    for (int seat = 0; seat < DDZ_SEATS; seat++)
        write_pile(hand_keys[seat], pile_in(deal, seat),
                   needs_mark(setup, seat, kitty_left(facts, seat)), out);
    ddz_pile kitty = pile_in(deal, KB_IN_KITTY), discard = pile_in(deal, KB_IN_SIGHT);
    if (facts->kitty)
        kitty = (ddz_pile){facts->kitty, DDZ_KITTY - ddz_size(facts->kitty), 0};
    write_pile("kitty", kitty, false, out);
    if (ddz_options_of(&setup->options)->duel)
        write_aside(deal, out);
    kb_ddz_write_terms(setup, out);
    for (int seat = 0; seat < DDZ_SEATS; seat++)
        discard.named -= write_played(facts, seat, out);
    write_pile("discard", discard, false, out);
    if (facts->table) {
        kb_text_add(out, "table: %s\nowner: %d\n",
                    kb_ddz_move_name(facts->table, &(kb_style){0}).text, facts->owner + 1);
    }
    kb_text_add(out, "turn: %d\n", facts->turn + 1);
}
