// The keys of a record that say on what terms the cards are played: the stake, the factors, the
// wild rank and the handicap. They name no card, and so may go with a seed.
#pragma once

#include "games/doudizhu/text/text.h"

#define DDZ_TOP_ROBBED_STAKE 8 // a call and three robs

// An empty value says as little as no key.
static inline const kb_field *ddz_filled(const kb_field *field) {
    return field && *field->value ? field : NULL;
}

// Before the cards are read: refuses keys that the options rule out, and reads `wild` and `shownN`.
bool kb_ddz_read_deal_terms(const kb_fields *fields, kb_setup *setup, kb_error *error);

// Once the cards, the landlord and the turn are settled: `bid`, `handicap` and `factorN`.
bool kb_ddz_read_stakes(const kb_fields *fields, kb_setup *setup, kb_error *error);

// All of those, and `landlord`.
void kb_ddz_write_terms(const kb_setup *setup, kb_text *out);

// Reads one rank of the pack that can be wild.
bool kb_ddz_read_wild(const char *typed, const kb_options *options, ddz_ranks *wild,
                      kb_error *error);
