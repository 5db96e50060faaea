#include "interface/dialog.h"

#include "interface/cardtext.h"
#include <stdio.h>

const char *kb_dialog_ask_text(kb_dialog *dialog, const char *key, const char *question) {
    if (dialog->used < dialog->count)
        return dialog->answers[dialog->used++];
    dialog->key = key;
    snprintf(dialog->question, sizeof dialog->question, "%s", kb_tr(dialog->error->lang, question));
    return NULL;
}

bool kb_dialog_claim(kb_dialog *dialog, int face) {
    if (face == KB_UNSEEN)
        return kb_refuse(dialog->error, "name the cards that you know, and leave out the ?");
    const kb_style style = {.screen = true, .lang = dialog->error->lang};
    return ++dialog->named[face] <= kb_pack_copies(dialog->setup, face) ||
           kb_refuse_used_card(dialog->setup->game, face, &style, dialog->error);
}

bool kb_dialog_ask_cards(kb_dialog *dialog, const char *key, const char *question, uint8_t *faces,
                         int *count) {
    const kb_setup *setup = dialog->setup;
    const char *typed = kb_dialog_ask_text(dialog, key, question);
    *count = typed ? setup->game->notation->read_cards(&setup->options, typed, faces, dialog->error)
                   : -1;
    for (int i = 0; i < *count; i++)
        if (!kb_dialog_claim(dialog, faces[i]))
            return false;
    return *count >= 0;
}

static bool read_number(const char *typed, int min, int max, int *number, kb_error *error) {
    uint64_t value;
    if (!kb_read_number(typed, &value) || value < (uint64_t)min || value > (uint64_t)max)
        return kb_refuse(error, "type a number from %d to %d", min, max);
    *number = (int)value;
    return true;
}

bool kb_dialog_ask_number(kb_dialog *dialog, const char *key, const char *question, int min,
                          int max, int *number) {
    const char *typed = kb_dialog_ask_text(dialog, key, question);
    return typed && read_number(typed, min, max, number, dialog->error);
}

bool kb_dialog_ask_optional(kb_dialog *dialog, const char *key, const char *question, int min,
                            int max, int *number) {
    const char *typed = kb_dialog_ask_text(dialog, key, question);
    return typed && (!*typed || read_number(typed, min, max, number, dialog->error));
}

bool kb_dialog_ask_among(kb_dialog *dialog, const char *key, const char *question, unsigned numbers,
                         int *number) {
    if (dialog->used == dialog->count)
        dialog->numbers = numbers;
    bool read = kb_dialog_ask_optional(dialog, key, question, 0, kb_highest(numbers), number);
    if (dialog->key || (read && numbers >> *number & 1))
        return read;
    kb_text list = {0};
    for (uint64_t rest = numbers; rest;) {
        int next = kb_pop_lowest(&rest);
        kb_text_add(&list, "%d%s", next, rest ? kb_tr(dialog->error->lang, ", ") : "");
    }
    kb_refuse(dialog->error, "type one of: %s", kb_text_string(&list));
    kb_text_free(&list);
    return false;
}

bool kb_dialog_ask_seat(kb_dialog *dialog, const char *key, const char *question, int *seat) {
    int number = dialog->seat + 1;
    if (!kb_dialog_ask_optional(dialog, key, question, 1, dialog->setup->options.seats, &number))
        return false;
    *seat = number - 1;
    return true;
}

bool kb_choose_reading(const kb_readings *readings, const kb_game *game, const kb_state *state,
                       const char *typed, kb_move *move, kb_error *error) {
    int number;
    if (read_number(typed, 1, readings->count, &number, error)) {
        *move = readings->moves[number - 1];
        return true;
    }
    kb_skip(&typed, "=");
    return game->notation->read_move(state, typed, &(kb_style){0}, move, &(kb_error){0}) &&
           kb_find_move(readings->moves, readings->count, *move) >= 0;
}

bool kb_dialog_ask_sizes(kb_dialog *dialog, int min, int max, int *sizes) {
    for (int seat = 0; seat < dialog->setup->options.seats; seat++) {
        char question[sizeof dialog->question];
        snprintf(question, sizeof question,
                 kb_tr(dialog->error->lang, "How many cards does player %d hold?"), seat + 1);
        if (seat != dialog->seat &&
            !kb_dialog_ask_number(dialog, "size", question, min, max, &sizes[seat]))
            return false;
    }
    return true;
}

static void write_cards(kb_dialog *dialog, const uint8_t *faces, int count) {
    for (int i = 0; i < count; i++) {
        kb_text_add(&dialog->record, " ");
        dialog->setup->game->notation->write_card(faces[i], &(kb_style){0}, &dialog->record);
    }
    kb_text_add(&dialog->record, "\n");
}

void kb_dialog_write(kb_dialog *dialog, const char *key, const uint8_t *faces, int count) {
    kb_text_add(&dialog->record, "%s:", key);
    write_cards(dialog, faces, count);
}

void kb_dialog_write_hands(kb_dialog *dialog, const uint8_t *faces, int count, const int *sizes) {
    for (int seat = 0; seat < dialog->setup->options.seats; seat++) {
        kb_text_add(&dialog->record, "hand%d: ", seat + 1);
        if (seat != dialog->seat && sizes[seat])
            kb_write_unseen(sizes[seat], &dialog->record);
        write_cards(dialog, faces, seat == dialog->seat ? count : 0);
    }
}
