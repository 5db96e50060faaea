// Which kind of log a JSON object is.
#include "games/doudizhu/logs/botzone_cards.h"
#include "games/doudizhu/logs/readers.h"

typedef struct {
    const char *key;
    bool (*read)(const ddz_reading *r);
} format;

static const format formats[] = {
    {"requests", kb_ddz_read_botzone_input}, {"log", kb_ddz_read_botzone_match},
    {"initdata", kb_ddz_read_botzone_match}, {"initHands", kb_ddz_read_showdown},
    {"moveHistory", kb_ddz_read_showdown},
};

static const format *format_of(const json_t *log) {
    for (int i = 0; i < KB_COUNT(formats); i++)
        if (kb_ddz_member(log, formats[i].key))
            return &formats[i];
    return NULL;
}

static bool recognises(const json_t *log) {
    return format_of(log);
}

// The standard kickers are the nearer to these programs' rules, so they stay unless a move needs
// more.
static bool read_log(const json_t *log, kb_scribe *scribe, kb_error *error) {
    const format *found = format_of(log);
    return found->read(&(ddz_reading){log, scribe, "standard", &(kb_error){0}}) ||
           found->read(&(ddz_reading){log, scribe, "any", error});
}

static bool botzone_has_stakes(const kb_options *options) {
    return ddz_options_of(options)->bidding != DDZ_BIDDING_OFF;
}

const kb_logs kb_doudizhu_logs = {
    .recognises = recognises,
    .read = read_log,
    .botzone_has_stakes = botzone_has_stakes,
    .botzone_allows = kb_botzone_allows,
    .botzone_response = kb_ddz_botzone_response,
};
