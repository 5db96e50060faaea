#include "record/logs.h"

#include "games/registry.h"
#include "interface/logs.h"
#include "record/log_text.h"
#include "record/read.h"

typedef struct {
    kb_scribe scribe;
    kb_record *record;
} record_scribe;

static bool begin(kb_scribe *scribe, const char *text, kb_error *error) {
    kb_record *record = ((record_scribe *)scribe)->record;
    kb_record_free(record);
    return kb_record_read_lines(record, text, error);
}

static bool append(kb_scribe *scribe, int seat, const char *item, kb_error *error) {
    return kb_record_append_by(((record_scribe *)scribe)->record, seat, item, &(kb_style){0},
                               error);
}

bool kb_record_of_log(kb_record *record, const json_t *log, kb_error *error) {
    record_scribe own = {{begin, append, &record->state}, record};
    *record = (kb_record){0};
    for (int i = 0; kb_game_at(i); i++) {
        const kb_logs *logs = kb_game_at(i)->logs;
        if (!logs || !logs->recognises(log))
            continue;
        bool ok = logs->read(log, &own.scribe, error);
        if (!ok)
            kb_record_free(record);
        return ok;
    }
    return kb_refuse(error, "this JSON is no Botzone log or bot's input, and no RLCard Showdown "
                            "replay: it has no \"log\", \"requests\" or \"initHands\"");
}

bool kb_record_read(kb_record *record, const char *text, kb_error *error) {
    *record = (kb_record){0};
    if (strnlen(text, KB_MAX_RECORD_BYTES + 1) > KB_MAX_RECORD_BYTES)
        return kb_refuse(error, "a record holds at most %d bytes", KB_MAX_RECORD_BYTES);
    const char *start = kb_log_start(text);
    if (!start)
        return kb_record_read_lines(record, text, error);
    json_t *log = kb_log_parse(start, error);
    bool ok = log && kb_record_of_log(record, log, error);
    json_decref(log);
    return ok;
}
