#include "games/doudizhu/logs/transcript.h"

#include <stdio.h>
#include <strings.h>

const json_t *kb_ddz_member(const json_t *object, const char *key) {
    const char *name;
    const json_t *value;
    json_object_foreach((json_t *)object, name, value) {
        if (strcasecmp(name, key) == 0)
            return value;
    }
    return NULL;
}

int kb_ddz_small_number(const json_t *value, int most) {
    uint64_t typed;
    double number = json_is_number(value) ? json_number_value(value) : -1;
    if (json_is_string(value) && kb_read_number(json_string_value(value), &typed))
        number = (double)typed;
    return number >= 0 && number <= most && number == (int)number ? (int)number : -1;
}

static void write_pile(ddz_counts cards, int unseen, kb_text *out) {
    if (cards)
        kb_text_add(out, "%s", kb_ddz_name(cards, &(kb_style){0}).text);
    else
        kb_text_add(out, "?%d", unseen);
}

bool kb_ddz_log_deal(const ddz_reading *r, const ddz_logged_deal *deal) {
    kb_text text = {0};
    kb_text_add(&text, "game: doudizhu:%s,kickers=%s; kitty: ", deal->options, r->kickers);
    write_pile(deal->kitty, DDZ_KITTY, &text);
    for (int seat = 0; seat < DDZ_SEATS; seat++) {
        kb_text_add(&text, "; hand%d: ", seat + 1);
        write_pile(deal->hand[seat], DDZ_DEALT + (seat == deal->landlord ? DDZ_KITTY : 0), &text);
    }
    if (deal->landlord != KB_NOBODY)
        kb_text_add(&text, "; landlord: %d; bid: %d", deal->landlord + 1, deal->stake);
    bool ok =
        text.failed ? kb_no_memory(r->error) : r->scribe->begin(r->scribe, text.chars, r->error);
    kb_text_free(&text);
    return ok;
}

bool kb_ddz_log_bid(const ddz_reading *r, int bid) {
    char item[16];
    snprintf(item, sizeof item, "bid %d", bid);
    return r->scribe->append(r->scribe, KB_NOBODY, item, r->error);
}

bool kb_ddz_log_play(const ddz_reading *r, int seat, ddz_counts cards) {
    if (ddz_in_bidding(ddz_logged_state(r)))
        return kb_refuse(r->error, "cards are played before the bidding is over");
    return r->scribe->append(r->scribe, seat,
                             cards ? kb_ddz_name(cards, &(kb_style){0}).text : "pass", r->error);
}

bool kb_ddz_log_kitty(const ddz_reading *r, ddz_counts kitty) {
    char item[16];
    snprintf(item, sizeof item, "kitty %.3s", kb_ddz_name(kitty, &(kb_style){0}).text);
    return r->scribe->append(r->scribe, KB_NOBODY, item, r->error);
}
