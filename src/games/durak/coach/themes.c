#include "games/durak/coach/themes.h"

#include "games/durak/rules/rules.h"

enum { TAKE, HOLD_BACK, HIGH_COVER, BAIT, DRAW_TRUMP, UNBEATABLE, LOAD, TRUMP_LEAD, HIGH_LEAD };

const kb_theme kb_durak_themes[] = {
    [TAKE] = {"take", KB_TR("Taking on purpose"),
              .idea = KB_TR("You take on purpose, though you could cover.")},
    [HOLD_BACK] = {"hold-back", KB_TR("Holding back"),
                   .idea = KB_TR("You keep a card that you could throw in.")},
    [HIGH_COVER] = {"high-cover", KB_TR("Not the cheapest cover"),
                    .idea = KB_TR("You cover with %s, and keep the cheaper card.")},
    [BAIT] = {"bait", KB_TR("Bait"),
              .idea = KB_TR("Whatever covers %s gives you a card to throw in.")},
    [DRAW_TRUMP] = {"draw-trump", KB_TR("Drawing a trump"),
                    .idea = KB_TR("To beat %s, the opponent must give up a trump.")},
    [UNBEATABLE] = {"unbeatable", KB_TR("Unbeatable lead"),
                    .idea = KB_TR("Nothing beats %s, so you keep the lead.")},
    [LOAD] = {"load", KB_TR("Adding to a take"),
              .idea = KB_TR("You get rid of %s while the opponent is taking.")},
    [TRUMP_LEAD] = {"trump-lead", KB_TR("Trump first"),
                    .idea = KB_TR("The trump %s has to go before your plain cards.")},
    [HIGH_LEAD] = {"high-lead", KB_TR("High before low"),
                   .idea = KB_TR("%s has to go before your lower cards.")},
    {0},
};

static unsigned defence_themes(const durak_state *s, kb_move move) {
    uint64_t covers = s->hand[s->turn] & durak_beaters(kb_lowest(s->open), s->trump);
    if (kb_popcount(s->open) > 1 || !covers)
        return 0;
    if (move == DURAK_TAKE_MOVE)
        return 1U << TAKE;
    bool dear = durak_move_kind(move) == DURAK_COVER &&
                durak_move_cards(move) != kb_bit(durak_cheapest(covers, s->trump));
    return (unsigned)dear << HIGH_COVER;
}

// What the defender can do about the cards that have just been laid.
static unsigned answer_themes(const durak_state *s, kb_move move) {
    durak_state after = *s;
    kb_move answers[KB_MAX_MOVES];
    if (durak_apply(&after, move) != s->defender)
        return 0;
    uint64_t covers = 0;
    for (int i = durak_moves(&after, answers) - 1; i >= 0; i--) {
        if (durak_passes_on(answers[i]))
            return 0;
        covers |= durak_move_cards(answers[i]);
    }
    if (!covers)
        return (unsigned)(!s->table && after.hand[s->turn]) << UNBEATABLE;
    bool baits = after.room && !(covers & ~durak_same_ranks(after.hand[s->turn]));
    bool draws = !(after.open & durak_trumps(s)) && !(covers & ~durak_trumps(s));
    return (unsigned)baits << BAIT | (unsigned)draws << DRAW_TRUMP;
}

unsigned kb_durak_themes_of(const kb_state *state, kb_move move) {
    const durak_state *s = durak_of(state);
    if (durak_defending(s))
        return defence_themes(s, move);
    if (move == DURAK_DONE_MOVE)
        return 1U << HOLD_BACK;
    if (s->taking)
        return 1U << LOAD;
    uint64_t cards = durak_move_cards(move), plain = s->hand[s->turn] & ~durak_trumps(s) & ~cards;
    unsigned themes = answer_themes(s, move);
    if (s->table || !plain)
        return themes;
    if (!(cards & ~durak_trumps(s)))
        return themes | 1U << TRUMP_LEAD;
    bool high = durak_rank(kb_lowest(plain)) < durak_rank(kb_lowest(cards));
    return themes | (unsigned)high << HIGH_LEAD;
}
