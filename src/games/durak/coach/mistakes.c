#include "games/durak/coach/mistakes.h"

#include "games/durak/rules/rules.h"

static kb_mistake in_defence(kb_move move, kb_move better) {
    if (durak_passes_on(move))
        return (kb_mistake){"wrong_transfer", KB_TR("The wrong transfer")};
    return better == DURAK_TAKE_MOVE
               ? (kb_mistake){"costly_defence", KB_TR("Defending instead of taking")}
               : (kb_mistake){"wrong_cover", KB_TR("Covering with the wrong card")};
}

static kb_mistake in_attack(const durak_state *s, kb_move better) {
    if (!s->table)
        return (kb_mistake){"wrong_lead", KB_TR("The wrong lead")};
    return better == DURAK_DONE_MOVE
               ? (kb_mistake){"needless_throw_in", KB_TR("Throwing in a card worth keeping")}
               : (kb_mistake){"wrong_throw_in", KB_TR("Throwing in the wrong card")};
}

kb_mistake kb_durak_classify(const kb_state *state, kb_move move, kb_move better) {
    const durak_state *s = durak_of(state);
    bool spends = durak_move_cards(move) & durak_trumps(s);
    bool should_spend = durak_move_cards(better) & durak_trumps(s);
    if (durak_passes_on(better) && !durak_passes_on(move))
        return (kb_mistake){"missed_transfer", KB_TR("Missing a transfer")};
    if (move == DURAK_TAKE_MOVE)
        return (kb_mistake){"needless_take", KB_TR("Taking instead of defending")};
    if (move == DURAK_DONE_MOVE)
        return (kb_mistake){"missed_throw_in", KB_TR("Missing a throw-in")};
    if (spends && !should_spend)
        return (kb_mistake){"wasted_trump", KB_TR("Spending a trump too soon")};
    if (should_spend && !spends)
        return (kb_mistake){"hoarded_trump", KB_TR("Holding a trump back")};
    return durak_defending(s) ? in_defence(move, better) : in_attack(s, better);
}
