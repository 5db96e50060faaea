#include "interface/dialog.h"

#include "interface/cardtext.h"
#include <stdio.h>

const char *kb_interview_text(kb_interview *talk, const char *key, const char *question) {
    if (talk->used < talk->count)
        return talk->answers[talk->used++];
    talk->key = key;
    snprintf(talk->question, sizeof talk->question, "%s", kb_tr(talk->error->lang, question));
    return NULL;
}

static bool claim(kb_interview *talk, int face) {
    if (face == KB_UNSEEN)
        return kb_refuse(talk->error, "name the cards that you know, and leave out the ?");
    const kb_style style = {.screen = true, .lang = talk->error->lang};
    return ++talk->named[face] <= kb_pack_copies(talk->setup, face) ||
           kb_refuse_used_card(talk->setup->game, face, &style, talk->error);
}

bool kb_interview_cards(kb_interview *talk, const char *key, const char *question, uint8_t *faces,
                        int *count) {
    const kb_setup *setup = talk->setup;
    const char *typed = kb_interview_text(talk, key, question);
    *count =
        typed ? setup->game->notation->read_cards(&setup->options, typed, faces, talk->error) : -1;
    for (int i = 0; i < *count; i++)
        if (!claim(talk, faces[i]))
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

bool kb_interview_number(kb_interview *talk, const char *key, const char *question, int min,
                         int max, int *number) {
    const char *typed = kb_interview_text(talk, key, question);
    return typed && read_number(typed, min, max, number, talk->error);
}

bool kb_interview_seat(kb_interview *talk, const char *key, const char *question, int *seat) {
    const char *typed = kb_interview_text(talk, key, question);
    int number = talk->seat + 1;
    if (!typed ||
        (*typed && !read_number(typed, 1, talk->setup->options.seats, &number, talk->error)))
        return false;
    *seat = number - 1;
    return true;
}

bool kb_interview_sizes(kb_interview *talk, int min, int max, int *sizes) {
    for (int seat = 0; seat < talk->setup->options.seats; seat++) {
        char question[sizeof talk->question];
        snprintf(question, sizeof question,
                 kb_tr(talk->error->lang, "How many cards does player %d hold?"), seat + 1);
        if (seat != talk->seat &&
            !kb_interview_number(talk, "size", question, min, max, &sizes[seat]))
            return false;
    }
    return true;
}

static void write_cards(kb_interview *talk, const uint8_t *faces, int count) {
    for (int i = 0; i < count; i++) {
        kb_text_add(&talk->record, " ");
        talk->setup->game->notation->write_card(faces[i], &(kb_style){0}, &talk->record);
    }
    kb_text_add(&talk->record, "\n");
}

void kb_interview_write(kb_interview *talk, const char *key, const uint8_t *faces, int count) {
    kb_text_add(&talk->record, "%s:", key);
    write_cards(talk, faces, count);
}

void kb_interview_write_hands(kb_interview *talk, const uint8_t *faces, int count,
                              const int *sizes) {
    for (int seat = 0; seat < talk->setup->options.seats; seat++) {
        kb_text_add(&talk->record, "hand%d: ", seat + 1);
        if (seat != talk->seat && sizes[seat])
            kb_write_unseen(sizes[seat], &talk->record);
        write_cards(talk, faces, seat == talk->seat ? count : 0);
    }
}
