// A record on one line, then the moves typed at its table, one to a line.
#include "check.h"

static void check_spellings(const kb_record *record, kb_move move) {
    for (kb_lang lang = KB_ENGLISH; lang <= KB_CHINESE; lang++) {
        const kb_style style = {.screen = true, .lang = lang};
        kb_text text = {0};
        kb_move again;
        record->setup.game->notation->write_move(&record->state, move, &style, &text);
        REQUIRE(kb_record_read_move(record, kb_text_string(&text), &style, &again, &(kb_error){0}));
        REQUIRE(again == move);
        kb_text_free(&text);
    }
}

static void type(kb_record *record, const char *line, kb_lang lang) {
    const kb_style style = {.screen = true, .lang = lang};
    kb_error error = {.lang = lang};
    kb_move move;
    if (accepted(kb_record_read_move(record, line, &style, &move, &error), &error)) {
        check_spellings(record, move);
        REQUIRE(kb_record_play(record, move, &style, &error));
        return;
    }
    // It may still be a move out of a hidden hand, or name a card that was drawn.
    const kb_record before = *record;
    if (!accepted(kb_record_append(record, line, &style, &error), &error)) {
        REQUIRE(record->count == before.count && record->filled.loose == before.filled.loose);
        REQUIRE(memcmp(&record->state, &before.state, sizeof before.state) == 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size), *rest = text;
    kb_record record;
    if (kb_record_read(&record, kb_split(&rest, "\n"), &(kb_error){0})) {
        while (rest)
            type(&record, kb_split(&rest, "\n"), (kb_lang)(size % (KB_CHINESE + 1)));
        check_reads_back(&record);
    }
    kb_record_free(&record);
    free(text);
    return 0;
}
