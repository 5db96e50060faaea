#include "coach/hint.h"

#include "base/decimal.h"
#include <stdlib.h>

// A hint should add little to the bot's own time, so it gets the larger budget only where the bot
// has solved the position already.
#define QUICK_NODES 1000
#define PROOF_NODES 50000

// Reasons give chances only from a bot that guesses hands; otherwise `hands` is NULL.
static bool hint_of(const kb_view *view, const kb_advice *advice, const kb_hand_sample *hands,
                    kb_hint *hint, kb_error *error) {
    const kb_ranked *best = &advice->moves[0];
    kb_limits limits = {.iterations = best->error == 0 ? PROOF_NODES : QUICK_NODES};
    kb_move_proof proof;
    if (!kb_prove_moves(view, best->move, &limits, false, &proof, error))
        return false;
    hint->move = best->move;
    hint->proved = best->proved ? kb_ranked_value(best) : kb_move_proof_value(&proof, best->move);
    hint->win = hint->proved == KB_UNKNOWN ? best->win : kb_value_score(hint->proved);
    hint->points = best->points;
    hint->reason = kb_likely_reason_for(view, &proof, hands, best->move);
    if (!hint->reason.kind)
        hint->reason = kb_reason_by_stakes(view, advice);
    hint->tradeoff = hint->proved == KB_WIN ? (kb_tradeoff){0} : kb_tradeoff_of(view, advice);
    return true;
}

static bool advise_with_cards(kb_bot *bot, const kb_view *view, kb_ask ask, kb_hand_sample *hands,
                              kb_advice *advice, kb_error *error) {
    ask.with_cards = true;
    ask.hands = hands;
    return kb_bot_advise(bot, view, &ask, advice, error);
}

bool kb_hint_advise(kb_bot *bot, const kb_view *view, const kb_ask *ask, bool counting,
                    kb_advice *advice, kb_hint *hint, kb_error *error) {
    const kb_game *game = view->seen.setup.game;
    kb_hand_sample *hands = game->cards ? kb_hands_new(game) : NULL;
    if (game->cards && !hands)
        return kb_no_memory(error);
    bool ok = advise_with_cards(bot, view, *ask, hands, advice, error);
    if (ok) {
        bool sampled = hands && (counting || advice->has_cards);
        kb_add_solved_points(view, advice);
        kb_counter_of(view, advice, &hint->counter);
        if (sampled)
            kb_hands_complete(hands, view, &hint->counter);
        if (sampled && counting)
            kb_counter_add_odds(&hint->counter, view, hands);
        ok = hint_of(view, advice, advice->has_cards ? hands : NULL, hint, error);
    }
    free(hands);
    return ok;
}

bool kb_hint_ask(kb_bot *bot, const kb_view *view, const kb_ask *ask, kb_hint *hint,
                 kb_error *error) {
    kb_advice advice;
    return kb_hint_advise(bot, view, ask, true, &advice, hint, error);
}

bool kb_counter_ask(kb_bot *bot, const kb_view *view, const kb_ask *ask, kb_counter *counter,
                    kb_error *error) {
    kb_hand_sample *hands = kb_hands_new(view->seen.setup.game);
    if (!hands)
        return kb_no_memory(error);
    kb_advice advice;
    // A bot refuses a seat that may not act, and the counter then does without its belief.
    bool advised = bot && advise_with_cards(bot, view, *ask, hands, &advice, &(kb_error){0});
    kb_counter_of(view, advised ? &advice : NULL, counter);
    kb_hands_complete(hands, view, counter);
    kb_counter_add_odds(counter, view, hands);
    free(hands);
    return true;
}

void kb_write_chance(float win, kb_value proved, kb_lang lang, kb_text *out) {
    static const char *const outcomes[] = {KB_TR("lost against best play"),
                                           KB_TR("a draw with best play"), KB_TR("a forced win")};
    if (proved != KB_UNKNOWN)
        kb_text_add(out, "%s", kb_tr(lang, outcomes[proved - KB_LOSS]));
    else if (!isnan(win))
        kb_text_add(out, kb_tr(lang, "win chance %.0f%%"), 100 * win);
}

void kb_hint_write(const kb_hint *hint, const kb_view *view, const kb_style *style, kb_text *out) {
    const kb_game *game = view->seen.setup.game;
    kb_text_add(out, "%s", kb_tr(style->lang, "Hint: "));
    game->notation->write_move(&view->seen.state, hint->move, style, out);
    if (!isnan(hint->win)) {
        kb_text_add(out, "%s", kb_tr(style->lang, " ("));
        kb_write_chance(hint->win, hint->proved, style->lang, out);
        if (!isnan(hint->points))
            kb_text_add(out, kb_tr(style->lang, ", %s points on average"),
                        kb_signed_decimal(hint->points, 1, style->lang).chars);
        kb_text_add(out, "%s", kb_tr(style->lang, ")"));
    }
    kb_text_add(out, "%s", hint->reason.kind ? kb_tr(style->lang, " — ") : "");
    kb_reason_write(&hint->reason, game, style, out);
    kb_text_add(out, "\n");
    kb_text_add(out, "%s", hint->tradeoff.text ? "  " : "");
    kb_tradeoff_write(&hint->tradeoff, view, style, out);
    kb_text_add(out, "%s", hint->tradeoff.text ? "\n" : "");
    if (game->cards && !hint->reason.chance_count && hint->proved == KB_UNKNOWN)
        kb_write_beaten(&hint->counter, view, hint->move, style, out);
}

bool kb_show_hint(kb_bot *bot, const kb_record *record, const kb_viewer *viewer, const kb_ask *ask,
                  kb_text *out, kb_error *error) {
    kb_view view;
    kb_hint hint;
    bool ok = kb_view_to_act(&view, record, viewer->seat, error) &&
              kb_hint_ask(bot, &view, ask, &hint, error);
    if (ok)
        kb_hint_write(&hint, &view, &viewer->style, out);
    kb_view_free(&view);
    return ok && (!out->failed || kb_no_memory(error));
}

static bool write_cards(kb_bot *bot, const kb_view *view, const kb_viewer *viewer,
                        const kb_ask *ask, const char *typed, kb_text *out, kb_error *error) {
    kb_counter counter;
    kb_move move;
    if ((*typed &&
         !kb_record_read_move_by(&view->seen, view->seat, typed, &viewer->style, &move, error)) ||
        !kb_counter_ask(bot, view, ask, &counter, error))
        return false;
    if (!*typed)
        kb_counter_write(&counter, view, viewer, out);
    else if (kb_counter_beaten(&counter, view->seen.setup.game, move))
        kb_write_beaten(&counter, view, move, &viewer->style, out);
    else
        return kb_refuse(error, "nobody would have to beat that move");
    return !out->failed || kb_no_memory(error);
}

bool kb_show_cards(kb_bot *bot, const kb_record *record, const kb_viewer *viewer, const kb_ask *ask,
                   const char *typed, kb_text *out, kb_error *error) {
    if (!record->setup.game->cards)
        return kb_refuse(error, "this game has no cards");
    kb_view view;
    bool ok = kb_view_to_act(&view, record, viewer->seat, error) &&
              write_cards(bot, &view, viewer, ask, typed, out, error);
    kb_view_free(&view);
    return ok;
}
