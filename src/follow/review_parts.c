#include "follow/review_parts.h"

#include "follow/earlier.h"
#include <stdlib.h>

typedef struct {
    kb_record records[KB_MAX_EARLIER_PARTS];
    int count;
} earlier_parts;

static bool add_part(earlier_parts *parts, const char *text, int seat, kb_error *error) {
    if (parts->count == KB_MAX_EARLIER_PARTS)
        return kb_refuse(error, "a review takes at most %d earlier parts", KB_MAX_EARLIER_PARTS);
    kb_record *part = &parts->records[parts->count++];
    bool ok =
        kb_record_read(part, text, error) &&
        (seat < part->setup.options.seats || kb_refuse(error, "there is no player %d", seat + 1));
    return ok || kb_at(error, "earlier part %d", parts->count);
}

// A comment that names no game is somebody's own note.
static bool read_parts(earlier_parts *parts, const char *text, int seat, kb_error *error) {
    kb_text part = {0};
    bool ok = true;
    while (ok && kb_follow_next_part(&text, &part)) {
        if (part.failed)
            ok = kb_no_memory(error);
        else if (strstr(kb_text_string(&part), "game:"))
            ok = add_part(parts, kb_text_string(&part), seat, error);
    }
    kb_text_free(&part);
    return ok;
}

static bool review_each(const earlier_parts *parts, const kb_record *last, kb_review_ask ask,
                        kb_part_reviewed *reviewed, void *context, kb_error *error) {
    int ms = ask.ms ? ask.ms : KB_REVIEW_MS;
    double deadline = kb_now() + ms * 1e-3, weight_left = last->count + 1;
    for (int i = 0; i < parts->count; i++)
        weight_left += parts->records[i].count + 1;
    for (int i = 0; i <= parts->count; i++) {
        const kb_record *part = i < parts->count ? &parts->records[i] : last;
        double ms_left = i ? (deadline - kb_now()) * 1e3 : ms;
        ask.ms = kb_max(1, (int)(ms_left * (part->count + 1) / weight_left));
        weight_left -= part->count + 1;
        kb_review review;
        if (!kb_review_game(&review, part, &ask, error))
            return part != last && kb_at(error, "earlier part %d", i + 1);
        bool ok = reviewed(context, part, &review, error);
        kb_review_free(&review);
        if (!ok)
            return false;
    }
    return true;
}

bool kb_review_parts(const char *text, const kb_record *record, const kb_review_ask *ask,
                     kb_part_reviewed *reviewed, void *context, kb_error *error) {
    earlier_parts *parts = calloc(1, sizeof *parts);
    if (!parts)
        return kb_no_memory(error);
    bool ok = read_parts(parts, text, ask->seat, error) &&
              review_each(parts, record, *ask, reviewed, context, error);
    for (int i = 0; i < parts->count; i++)
        kb_record_free(&parts->records[i]);
    free(parts);
    return ok;
}
