#include "coach/tradeoff.h"

#include "base/decimal.h"

#define LEAST_GAP 0.01F   // of win chance, to be worth a word
#define LEAST_POINTS 0.1F // by which figures must differ, to differ as they are printed
#define FAVOURITE 0.55F   // the win chance of one, and the chance that an underdog loses

// 0 in a game without stakes.
static int stake_after(const kb_view *view, kb_move move) {
    const kb_coach *coach = view->seen.setup.game->coach;
    return coach && coach->stake_after ? coach->stake_after(&view->seen.state, move) : 0;
}

// Such figures leave out later bombs, so they are not mixed with those of rollouts.
void kb_add_solved_points(const kb_view *view, kb_advice *advice) {
    if (!view->seen.setup.game->rules->has_stakes || !isnan(advice->moves[0].points))
        return;
    for (kb_ranked *it = advice->moves; it < advice->moves + advice->count; it++)
        if (it->error == 0 && isnan(it->points))
            it->points = (2 * it->win - 1) * (float)stake_after(view, it->move);
}

static const char *cause_of(const kb_view *view, const kb_advice *advice, const kb_ranked *rival) {
    const kb_ranked *best = &advice->moves[0];
    int raise = stake_after(view, rival->move) - stake_after(view, best->move);
    if (best->points >= rival->points + LEAST_POINTS)
        return raise > 0 ? KB_TR("%s has a higher win chance (%.0f%%), but raises the stake: it "
                                 "averages %s points, against %s")
               : raise < 0
                   ? KB_TR("%s has a higher win chance (%.0f%%), but for a lower stake: it "
                           "averages %s points, against %s")
                   : KB_TR("%s has a higher win chance (%.0f%%), but with bombs and springs "
                           "counted it averages %s points, against %s");
    if (advice->exploits)
        return KB_TR("%s has a higher win chance against sound play (%.0f%%), but this does better "
                     "against the way the others have played");
    if (view->seen.setup.game->rules->has_stakes &&
        (best->points > rival->points || best->visits < 0))
        return KB_TR("%s has a higher win chance (%.0f%%), but this should bring more points");
    return KB_TR("%s shows a higher win chance (%.0f%%), but the gap is too uncertain to trust");
}

kb_tradeoff kb_tradeoff_of(const kb_view *view, const kb_advice *advice) {
    const kb_ranked *best = &advice->moves[0], *rival = best;
    for (int i = 1; i < advice->count; i++)
        rival = advice->moves[i].win > rival->win ? &advice->moves[i] : rival;
    if (!(rival->win >= best->win + LEAST_GAP))
        return (kb_tradeoff){0};
    return (kb_tradeoff){cause_of(view, advice, rival), *rival, best->points};
}

void kb_tradeoff_write(const kb_tradeoff *tradeoff, const kb_view *view, const kb_style *style,
                       kb_text *out) {
    if (!tradeoff->text)
        return;
    kb_text name = {0};
    view->seen.setup.game->notation->write_move(&view->seen.state, tradeoff->rival.move, style,
                                                &name);
    kb_text_add(out, kb_tr(style->lang, tradeoff->text), kb_text_string(&name),
                100 * tradeoff->rival.win,
                kb_signed_decimal(tradeoff->rival.points, 1, style->lang).chars,
                kb_signed_decimal(tradeoff->points, 1, style->lang).chars);
    out->failed |= name.failed;
    kb_text_free(&name);
}

kb_reason kb_reason_by_stakes(const kb_view *view, const kb_advice *advice) {
    const kb_ranked *best = &advice->moves[0];
    if (advice->count < 2 || kb_bidding(view->seen.setup.game->rules, &view->seen.state))
        return (kb_reason){0};
    int raise = stake_after(view, best->move) - stake_after(view, advice->moves[1].move);
    if (raise > 0 && best->win >= FAVOURITE)
        return kb_reason_of("favourite", KB_TR("you are the favourite, so a higher stake pays"));
    if (raise < 0 && best->win <= 1 - FAVOURITE)
        return kb_reason_of("underdog", KB_TR("you are likely to lose, so keep the stake low"));
    return (kb_reason){0};
}
