#include "support/doudizhu.h"

#include "games/doudizhu/parts.h"
#include "games/doudizhu/text/text.h"
#include <stdio.h>
#include <stdlib.h>

#define RECORD_FORMAT "game: doudizhu%s; moves: %s"
#define RECORD_SIZE 1000

ddz_counts ddz_cards(const char *typed) {
    kb_error error = {0};
    char *folded = kb_fold(typed, &error);
    ddz_pile pile;
    assert_true(kb_ddz_read_pile(folded, NULL, &pile, &error));
    free(folded);
    return pile.named;
}

kb_record ddz_record(const char *position, const char *moves) {
    char text[RECORD_SIZE];
    snprintf(text, sizeof text, RECORD_FORMAT, position, moves);
    return read_record(text);
}

ddz_state ddz_after(const char *position, const char *moves) {
    kb_record record = ddz_record(position, moves);
    ddz_state state = *ddz_of(&record.state);
    kb_record_free(&record);
    return state;
}

static void write_result(const kb_state *state, kb_text *out) {
    kb_result result;
    kb_doudizhu_rules.result(state, &result);
    for (int seat = 0; seat < ddz_of(state)->seats; seat++)
        kb_text_add(out, "%s %g", seat ? "" : "scores", result.score[seat]);
    for (int seat = 0; seat < ddz_of(state)->seats; seat++)
        kb_text_add(out, "%s %g", seat ? "" : ", points", result.points[seat]);
}

static void write_choices(const kb_state *state, kb_text *out) {
    kb_move moves[KB_MAX_MOVES];
    int count = kb_doudizhu_rules.moves(state, moves);
    kb_text_add(out, "%d: ", ddz_of(state)->turn + 1);
    for (int i = 0; i < count; i++) {
        kb_doudizhu_notation.write_move(state, moves[i], &(kb_style){0}, out);
        kb_text_add(out, "%s", i + 1 < count ? ", " : "");
    }
}

void ddz_expect(const char *position, const char *moves, const char *outcome) {
    kb_record record = ddz_record(position, moves);
    kb_text text = {0};
    (kb_record_turn(&record) == KB_NOBODY ? write_result : write_choices)(&record.state, &text);
    if (strcmp(kb_text_string(&text), outcome) != 0)
        fail_msg("%s; %s\ngives %s\n  not %s", position, moves, kb_text_string(&text), outcome);
    kb_text_free(&text);
    kb_record_free(&record);
}

void ddz_refused(const char *position, const char *moves, const char *cause) {
    char text[RECORD_SIZE];
    snprintf(text, sizeof text, RECORD_FORMAT, position, moves);
    assert_refused(text, cause);
}
