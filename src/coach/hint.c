#include "coach/hint.h"

// A hint should add little to the bot's own time, so it gets the larger budget only where the bot
// has solved the position already.
#define QUICK_NODES 1000
#define PROOF_NODES 50000

bool kb_hint_of(const kb_view *view, const kb_advice *advice, kb_hint *hint, kb_error *error) {
    const kb_ranked *best = &advice->moves[0];
    kb_limits limits = {.iterations = best->error == 0 ? PROOF_NODES : QUICK_NODES};
    kb_move_proof proof;
    if (!kb_prove_moves(view, best->move, &limits, false, &proof, error))
        return false;
    hint->move = best->move;
    hint->proved = best->proved ? kb_ranked_value(best) : kb_move_proof_value(&proof, best->move);
    hint->win = hint->proved == KB_UNKNOWN ? best->win : kb_value_score(hint->proved);
    hint->reason = kb_reason_for(view, &proof, best->move);
    kb_counter_of(view, advice, &hint->counter);
    return true;
}

static bool advise_with_cards(kb_bot *bot, const kb_view *view, kb_ask ask, kb_advice *advice,
                              kb_error *error) {
    ask.with_cards = true;
    return kb_bot_advise(bot, view, &ask, advice, error);
}

bool kb_hint_ask(kb_bot *bot, const kb_view *view, const kb_ask *ask, kb_hint *hint,
                 kb_error *error) {
    kb_advice advice;
    return advise_with_cards(bot, view, *ask, &advice, error) &&
           kb_hint_of(view, &advice, hint, error);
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
        kb_text_add(out, " (");
        kb_write_chance(hint->win, hint->proved, style->lang, out);
        kb_text_add(out, ")");
    }
    kb_text_add(out, "%s", hint->reason.kind ? " — " : "");
    kb_reason_write(&hint->reason, game, style, out);
    kb_text_add(out, "\n");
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

bool kb_show_cards(kb_bot *bot, const kb_record *record, const kb_viewer *viewer, const kb_ask *ask,
                   kb_text *out, kb_error *error) {
    if (!record->setup.game->cards)
        return kb_refuse(error, "this game has no cards");
    kb_view view;
    if (!kb_view_to_act(&view, record, viewer->seat, error))
        return false;
    kb_advice advice;
    kb_counter counter;
    // A bot refuses a seat that may not act, and the counter then does without its belief.
    bool advised = advise_with_cards(bot, &view, *ask, &advice, &(kb_error){0});
    kb_counter_of(&view, advised ? &advice : NULL, &counter);
    kb_counter_write(&counter, &record->setup, viewer, out);
    kb_view_free(&view);
    return !out->failed || kb_no_memory(error);
}
