#include "coach/reason.h"

#define FEW_MOVES 9   // with no more than so many, every reply to every move is looked at
#define MOST_BLANKS 5 // in a reason's text

static kb_decision decision_of(const kb_view *view) {
    const kb_trace *trace = &view->seen.trace;
    kb_decision decision = {.state = &view->seen.state, .exact = kb_view_is_exact(view)};
    for (int i = 0; i < trace->reveal_count; i++)
        decision.played |= kb_bit(trace->reveals[i].face);
    return decision;
}

static bool can_win_now(const kb_rules *rules, const kb_state *state) {
    kb_move moves[KB_MAX_MOVES];
    return kb_find_win(rules, state, moves, rules->moves(state, moves)) >= 0;
}

static bool is_opponent(const kb_rules *rules, const kb_state *state, int seat, int other) {
    return other != KB_NOBODY && !(kb_side(rules, state, seat) >> other & 1);
}

static bool loses_next(const kb_rules *rules, kb_state state, kb_move move) {
    int seat = rules->turn(&state), next = rules->apply(&state, move);
    return is_opponent(rules, &state, seat, next) && can_win_now(rules, &state);
}

static bool wins_next(const kb_rules *rules, kb_state state, kb_move move) {
    int seat = rules->turn(&state), next = rules->apply(&state, move);
    if (!is_opponent(rules, &state, seat, next))
        return false;
    kb_move replies[KB_MAX_MOVES];
    for (int i = rules->moves(&state, replies); i-- > 0;) {
        kb_state after = state;
        if (rules->apply(&after, replies[i]) != seat || !can_win_now(rules, &after))
            return false;
    }
    return true;
}

static kb_reason by_looking_ahead(const kb_view *view, const kb_move_proof *proof, kb_move move) {
    const kb_rules *rules = view->seen.setup.game->rules;
    const kb_state *state = &view->seen.state;
    if (!proof->solvable || proof->count > FEW_MOVES)
        return (kb_reason){0};
    if (wins_next(rules, *state, move))
        return kb_reason_of("wins_next", KB_TR("whatever they reply, your next move wins"));
    for (int i = 0; i < proof->count; i++)
        if (loses_next(rules, *state, proof->moves[i]) == (proof->moves[i] == move))
            return (kb_reason){0};
    return kb_reason_of("stops_win", KB_TR("after any other move they win at once"));
}

static kb_reason by_proof(const kb_move_proof *proof, kb_move move) {
    kb_value value = kb_move_proof_value(proof, move);
    for (int i = 0; i < proof->count; i++)
        if (value == KB_UNKNOWN || (proof->moves[i] != move && proof->values[i] >= value))
            return (kb_reason){0};
    return value == KB_WIN
               ? kb_reason_of("only_win", KB_TR("this is the only move that forces a win"))
               : kb_reason_of("only_draw", KB_TR("every other move loses by force"));
}

kb_reason kb_likely_reason_for(const kb_view *view, const kb_move_proof *proof,
                               const kb_hand_sample *hands, kb_move move) {
    const kb_game *game = view->seen.setup.game;
    kb_decision decision = decision_of(view);
    decision.hands = hands;
    if (!kb_record_has_unseen_move(&view->seen) &&
        kb_wins_at_once(game->rules, &view->seen.state, move))
        return kb_reason_of("wins_now", KB_TR("this wins at once"));
    if (proof->count == 1 && kb_view_move(view, move) == KB_WAIT)
        return kb_reason_of("nothing_fits", KB_TR("you have no card that fits"));
    if (proof->count == 1)
        return kb_reason_of("only_move", KB_TR("you have no other move"));
    kb_reason reason = by_looking_ahead(view, proof, move);
    if (!reason.kind && game->coach)
        reason = game->coach->reason_for(&decision, move);
    return reason.kind ? reason : by_proof(proof, move);
}

kb_reason kb_reason_for(const kb_view *view, const kb_move_proof *proof, kb_move move) {
    return kb_likely_reason_for(view, proof, NULL, move);
}

kb_reason kb_reason_over(const kb_view *view, const kb_move_proof *proof, kb_move move,
                         kb_move worse) {
    kb_reason reason = kb_reason_for(view, proof, move), other = kb_reason_for(view, proof, worse);
    bool shared = reason.kind && other.kind && strcmp(reason.kind, other.kind) == 0;
    return shared ? by_proof(proof, move) : reason;
}

kb_reason kb_reason_against(const kb_view *view, const kb_move_proof *proof, kb_move move,
                            kb_move better) {
    const kb_game *game = view->seen.setup.game;
    const kb_state *state = &view->seen.state;
    kb_decision decision = decision_of(view);
    if (proof->solvable && loses_next(game->rules, *state, move) &&
        !loses_next(game->rules, *state, better))
        return kb_reason_of("loses_next", KB_TR("this lets them win at once"));
    return game->coach && game->coach->reason_against
               ? game->coach->reason_against(&decision, move, better)
               : (kb_reason){0};
}

void kb_write_faces(const kb_game *game, const uint8_t *faces, int count, const kb_style *style,
                    kb_text *out) {
    for (int i = 0; i < count; i++) {
        kb_text_add(out, "%s", i ? " " : "");
        game->notation->write_card(faces[i], style, out);
    }
}

void kb_reason_write(const kb_reason *reason, const kb_game *game, const kb_style *style,
                     kb_text *out) {
    if (!reason->kind)
        return;
    kb_text blanks[MOST_BLANKS] = {0}, *next = blanks;
    int first = reason->count - reason->second;
    if (first)
        kb_write_faces(game, reason->faces, first, style, next++);
    if (reason->second)
        kb_write_faces(game, reason->faces + first, reason->second, style, next++);
    if (reason->number)
        kb_text_add(next++, "%d", reason->number);
    for (int i = 0; i < reason->chance_count; i++)
        kb_text_add(next++, "%.0f%%", 100 * reason->chances[i]);
    kb_text_add(out, kb_tr(style->lang, reason->text), kb_text_string(&blanks[0]),
                kb_text_string(&blanks[1]), kb_text_string(&blanks[2]), kb_text_string(&blanks[3]),
                kb_text_string(&blanks[4]));
    kb_text_add(out, "%s", reason->caveat ? kb_tr(style->lang, reason->caveat) : "");
    for (int i = 0; i < MOST_BLANKS; i++) {
        out->failed |= blanks[i].failed;
        kb_text_free(&blanks[i]);
    }
}
