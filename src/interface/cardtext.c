#include "interface/cardtext.h"

#include "interface/hidden.h"
#include <stdio.h>
#include <stdlib.h>

bool kb_read_unseen(const char **cursor, uint8_t *faces, int *count, kb_error *error) {
    if (!kb_skip(cursor, "?"))
        return true;
    unsigned long more = 1;
    if (**cursor >= '0' && **cursor <= '9') {
        char *end;
        more = strtoul(*cursor, &end, 10);
        *cursor = end;
    }
    if (more > (unsigned long)(KB_MAX_CARDS - *count))
        return kb_refuse(error, "more cards than the pack holds");
    memset(faces + *count, KB_UNSEEN, more);
    *count += (int)more;
    return true;
}

void kb_write_unseen(int count, kb_text *out) {
    if (count == 1)
        kb_text_add(out, "?");
    else
        kb_text_add(out, "?%d", count);
}

bool kb_read_seat(const kb_field *field, int seats, int *seat, kb_error *error) {
    uint64_t number;
    if (!kb_read_number(field->value, &number) || number < 1 || number > (uint64_t)seats) {
        kb_refuse(error, "\"%.40s\" is not a seat from 1 to %d", field->value, seats);
        return kb_at_field(error, field);
    }
    *seat = (int)number - 1;
    return true;
}

const kb_field *kb_seat_field(const kb_fields *fields, const char *stem, int seat) {
    char key[32];
    snprintf(key, sizeof key, "%s%d", stem, seat + 1);
    return kb_field_find(fields, key);
}

bool kb_check_seat_fields(const kb_fields *fields, int seats, kb_error *error) {
    for (int i = 0; i < fields->count; i++) {
        const kb_field *field = &fields->items[i];
        char last = field->key[strlen(field->key) - 1];
        if (last > '0' + seats && last <= '9') {
            kb_refuse(error, "this game has %d players", seats);
            return kb_at_field(error, field);
        }
    }
    return true;
}

void kb_deal_rest(kb_setup *setup) {
    kb_deal *deal = &setup->deal;
    uint8_t pack[KB_MAX_CARDS];
    int size = setup->game->cards->pack(&setup->options, pack);
    if (kb_deal_unseen(deal)) {
        while (deal->size < size)
            kb_deal_add(deal, KB_OUT_UNSEEN, KB_UNSEEN, false);
        return;
    }
    int named[KB_MAX_FACES] = {0};
    for (int slot = 0; slot < deal->size; slot++)
        named[deal->face[slot]]++;
    for (int i = 0; i < size; i++)
        if (named[pack[i]]-- <= 0)
            kb_deal_add(deal, KB_IN_SIGHT, pack[i], true);
}

int kb_pack_copies(const kb_setup *setup, int face) {
    uint8_t pack[KB_MAX_CARDS];
    int copies = 0;
    for (int i = setup->game->cards->pack(&setup->options, pack) - 1; i >= 0; i--)
        copies += pack[i] == face;
    return copies;
}

bool kb_refuse_used_card(const kb_game *game, int face, const kb_style *style, kb_error *error) {
    kb_text card = {0};
    game->notation->write_card(face, style, &card);
    kb_refuse(error, "%s is somewhere else already", kb_text_string(&card));
    kb_text_free(&card);
    return false;
}
