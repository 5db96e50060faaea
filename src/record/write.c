// A record to text.
#include "games/registry.h"
#include "record/record.h"

#define MOVES_LINE_WIDTH 80

static void write_moves(const kb_record *record, kb_text *out) {
    const kb_game *game = record->setup.game;
    kb_setup start = kb_record_start(record);
    kb_rng rng = kb_rng_from(0);
    kb_state state;
    game->rules->begin(&start, &state);
    size_t line_start = out->length;
    int count = record->count - kb_record_ends_in_step(record);
    for (int i = 0; i < count; i++) {
        kb_move move = record->moves[i];
        kb_text_add(out, "%s", out->length == line_start ? "moves: " : ", ");
        if (move == KB_UNSEEN_MOVE)
            kb_text_add(out, "?");
        else
            game->notation->write_move(&state, move, &(kb_style){0}, out);
        kb_replay_move(game->rules, &state, move, &rng);
        if (out->length - line_start >= MOVES_LINE_WIDTH || i == count - 1) {
            kb_text_add(out, "\n");
            line_start = out->length;
        }
    }
}

void kb_write_game_line(const kb_setup *setup, kb_text *out) {
    kb_text_add(out, "game: ");
    kb_write_game_spec(setup, out);
    kb_text_add(out, "\n");
}

void kb_record_write(const kb_record *record, kb_text *out) {
    const kb_notation *notation = record->setup.game->notation;
    kb_text_add(out, "kibitz: %d\n", KB_RECORD_VERSION);
    kb_write_game_line(&record->setup, out);
    if (notation->write_setup)
        notation->write_setup(&record->setup, out);
    write_moves(record, out);
}
