#include "table/show.h"

#include "interface/display.h"

bool kb_show_table(const kb_record *record, const kb_viewer *viewer, kb_text *out,
                   kb_error *error) {
    kb_view view;
    if (!kb_view_of(&view, record, viewer->seat, error))
        return false;
    // When all is over, secret moves are shown through the eyes of the seat that made them.
    int others = kb_record_turn(record) == KB_NOBODY ? record->setup.options.seats : 0;
    for (int seat = 0; seat < others && kb_record_has_unseen_move(&view.seen); seat++) {
        kb_view_free(&view);
        if (!kb_view_of(&view, record, seat, error))
            return false;
    }
    record->setup.game->display->draw(&view.seen.state, view.seat, viewer->names, &viewer->style,
                                      out);
    kb_view_free(&view);
    return !out->failed || kb_no_memory(error);
}

bool kb_show_story(const kb_record *record, int from, const kb_viewer *viewer, kb_text *out,
                   kb_error *error) {
    const kb_game *game = record->setup.game;
    kb_view view;
    if (!kb_view_of(&view, record, viewer->seat, error))
        return false;
    kb_setup start = kb_record_start(&view.seen);
    kb_rng rng = kb_rng_from(0);
    kb_state state = {0};
    game->rules->begin(&start, &state);
    for (int i = 0; i < view.seen.count; i++) {
        kb_move move = view.seen.moves[i];
        if (i >= from && move == KB_UNSEEN_MOVE)
            kb_text_add(out, kb_tr(viewer->style.lang, "%s: moves in secret\n"),
                        viewer->names[game->rules->turn(&state)]);
        else if (i >= from)
            game->display->narrate(&state, move, viewer->names, &viewer->style, out);
        kb_replay_move(game->rules, &state, move, &rng);
    }
    kb_view_free(&view);
    return !out->failed || kb_no_memory(error);
}

int kb_show_moves(const kb_record *record, int seat, const kb_style *style, kb_text *out) {
    const kb_game *game = record->setup.game;
    kb_move moves[KB_MAX_MOVES];
    int count = kb_moves_of(game->rules, &record->state, seat, moves);
    for (int i = 0; i < count; i++) {
        game->notation->write_move(&record->state, moves[i], style, out);
        kb_text_add(out, "\n");
    }
    return count;
}
