#include "support/ranking.h"

kb_advice rank_moves(const kb_record *record, const char *spec, kb_ask ask) {
    kb_error error = {0};
    kb_advice advice = {0};
    kb_view view = view_of(record, kb_record_turn(record));
    kb_bot *bot = kb_bot_open(spec, &record->setup, &(kb_host){0}, &error);
    if (!bot || !kb_bot_advise(bot, &view, &ask, &advice, &error))
        fail_msg("%s: %s", spec, error.message);
    kb_bot_close(bot);
    kb_view_free(&view);
    return advice;
}

kb_move typed_move(const kb_record *record, const char *typed) {
    kb_error error = {0};
    kb_move move = 0;
    if (!kb_record_read_move(record, typed, &(kb_style){0}, &move, &error))
        fail_msg("%s: %s", typed, error.message);
    return move;
}
