// What the readers of logs share: JSON's members, and writing the game down.
#pragma once

#include "games/doudizhu/text/text.h"
#include "interface/logs.h"

#define DDZ_NO_BIDS "bidding=off,spring=off"
#define DDZ_ONE_ROUND "bidding=once,allpass=first"

// A log on its way to the scribe.
typedef struct {
    const json_t *log;
    kb_scribe *scribe;
    const char *kickers; // the value of that option
    kb_error *error;
} ddz_reading;

typedef struct {
    const char *options;        // but for `kickers`
    ddz_counts hand[DDZ_SEATS]; // empty for one that is unseen
    ddz_counts kitty;           // empty if it is unseen; a landlord's hand includes it
    int landlord;               // KB_NOBODY before the bidding
    int stake;
} ddz_logged_deal;

// The member with that key in any letter case, or NULL.
const json_t *kb_ddz_member(const json_t *object, const char *key);

// A whole number from 0 to `most`, also as 8.0 or "8", or -1.
int kb_ddz_small_number(const json_t *value, int most);

bool kb_ddz_log_deal(const ddz_reading *r, const ddz_logged_deal *deal);
// A bid of 0, or no cards, is a pass.
bool kb_ddz_log_bid(const ddz_reading *r, int bid);
bool kb_ddz_log_play(const ddz_reading *r, int seat, ddz_counts cards);
bool kb_ddz_log_kitty(const ddz_reading *r, ddz_counts kitty);

static inline const ddz_state *ddz_logged_state(const ddz_reading *r) {
    return ddz_of(r->scribe->state);
}
