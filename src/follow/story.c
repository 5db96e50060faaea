#include "follow/story.h"

#include "interface/display.h"
#include <stdio.h>

void kb_follow_name_seats(const kb_follower *follower, const kb_style *style,
                          kb_follow_viewer *named) {
    named->viewer = (kb_viewer){.seat = follower->seat, .style = *style};
    for (int seat = 0; seat < KB_MAX_SEATS; seat++) {
        snprintf(named->names[seat], sizeof named->names[seat], kb_tr(style->lang, "Player %d"),
                 seat + 1);
        named->viewer.names[seat] =
            seat == follower->seat ? kb_tr(style->lang, "You") : named->names[seat];
    }
}

bool kb_follow_story(const kb_follower *follower, const kb_style *style, kb_text *out,
                     kb_error *error) {
    if (!follower->lines || !follower->now.started)
        return true;
    const kb_record *now = &follower->now.record;
    const kb_record *before = &follower->before[follower->lines - 1].record;
    int same = 0;
    while (same < kb_min(now->count, before->count) && now->moves[same] == before->moves[same])
        same++;
    kb_follow_viewer named;
    kb_follow_name_seats(follower, style, &named);
    return kb_show_story(now, same, &named.viewer, out, error);
}

void kb_follow_write_reading(const kb_follower *follower, kb_move move, const kb_style *style,
                             kb_text *out) {
    const kb_game *game = follower->setup.game;
    const kb_state *state = &follower->now.record.state;
    kb_move_facts facts = {.target = KB_UNSEEN};
    game->display->explain(state, move, &facts);
    game->notation->write_move(state, move, style, out);
    kb_text_add(out, "  (%s)", kb_tr(style->lang, facts.kind));
}

void kb_follow_write_outcome(const kb_follower *follower, const kb_style *style, kb_text *out) {
    const kb_record *record = &follower->now.record;
    const kb_game *game = record->setup.game;
    kb_result result;
    if (!follower->now.started || kb_record_turn(record) != KB_NOBODY ||
        !kb_record_result(record, &result, &(kb_error){0}) ||
        kb_thrown_in(&result, record->setup.options.seats))
        return;
    if (game->rules->has_stakes)
        kb_text_add(out, kb_tr(style->lang, "Your points: %+.0f\n"), result.points[follower->seat]);
    kb_follow_viewer named;
    kb_follow_name_seats(follower, style, &named);
    if (game->following && game->following->write_outcome)
        game->following->write_outcome(&record->state, named.viewer.names, style, out);
}
