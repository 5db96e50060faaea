// A rank's letter is its deals one after another, then zeros up to the length of the longest.
#include "arena/post.h"

#include <stdlib.h>

// One walk over a deal measures it, writes it or reads it, so that the three cannot differ.
typedef struct {
    enum { MEASURE, WRITE, READ } mode;
    char *bytes;
    size_t at;
    const kb_duplicate *duplicate;
    bool moves, replays; // whether moves are sent, and whether this rank makes records of them
} letter;

#define CARRY(l, field) carry(l, &(field), sizeof(field))

static void carry(letter *l, void *field, size_t size) {
    if (l->mode == WRITE)
        memcpy(l->bytes + l->at, field, size);
    else if (l->mode == READ)
        memcpy(field, l->bytes + l->at, size);
    l->at += size;
}

static bool carry_record(letter *l, int deal, kb_record *record, kb_error *error) {
    int count = record->count;
    CARRY(l, count);
    bool replays = l->mode == READ && l->replays;
    bool ok = !replays || kb_duplicate_deal(l->duplicate, deal, record, error);
    for (int i = 0; ok && i < count; i++) {
        kb_move move = l->mode == READ ? 0 : record->moves[i];
        CARRY(l, move);
        ok = !replays || kb_record_play(record, move, &(kb_style){0}, error);
    }
    return ok;
}

static void carry_outcome(letter *l, kb_outcome *outcome) {
    CARRY(l, outcome->score);
    CARRY(l, outcome->points);
    CARRY(l, outcome->relative);
    CARRY(l, outcome->thrown_in);
    CARRY(l, outcome->choices);
    CARRY(l, outcome->seconds);
    CARRY(l, outcome->forfeiter);
    if (outcome->forfeiter >= 0)
        CARRY(l, outcome->reason);
}

static bool carry_deal(letter *l, kb_played *deal, kb_error *error) {
    char mark = 1; // tells a deal from the zeros after the last
    CARRY(l, mark);
    CARRY(l, deal->deal);
    CARRY(l, deal->ok);
    if (!deal->ok)
        CARRY(l, deal->error);
    for (int i = 0; deal->ok && i < l->duplicate->seatings.count; i++) {
        carry_outcome(l, &deal->outcomes[i]);
        if (l->moves && !carry_record(l, deal->deal, &deal->outcomes[i].record, error))
            return false;
    }
    return true;
}

static void carry_list(letter *l, kb_played *list, kb_error *error) {
    for (; list; list = list->next)
        carry_deal(l, list, error); // only reading can fail
}

static bool read_letter(letter *l, size_t end, kb_played **list, kb_error *error) {
    while (l->at < end && l->bytes[l->at]) {
        kb_played *deal = calloc(1, sizeof *deal);
        if (!deal)
            return kb_no_memory(error);
        deal->next = *list;
        *list = deal;
        if (!carry_deal(l, deal, error))
            return false;
    }
    return true;
}

bool kb_post_exchange(const kb_match *match, const kb_duplicate *duplicate, kb_played **list,
                      kb_error *error) {
    const kb_cluster *cluster = match->cluster;
    letter l = {MEASURE, .duplicate = duplicate, .moves = match->records,
                .replays = cluster->rank == 0};
    carry_list(&l, *list, error);
    int longest = (int)l.at;
    if (!kb_cluster_most(cluster, &longest, error))
        return false;
    size_t length = (size_t)longest;
    if (length == 0)
        return true;
    l.bytes = calloc((size_t)cluster->size, length);
    if (!l.bytes)
        return kb_no_memory(error);
    l.mode = WRITE;
    l.at = (size_t)cluster->rank * length;
    carry_list(&l, *list, error);
    bool ok = kb_cluster_gather(cluster, l.bytes, (size_t)cluster->size, length, error);
    l.mode = READ;
    for (int rank = 0; ok && rank < cluster->size; rank++) {
        l.at = (size_t)rank * length;
        ok = rank == cluster->rank || read_letter(&l, l.at + length, list, error);
    }
    free(l.bytes);
    return ok;
}

void kb_played_free(kb_played *list) {
    for (kb_played *next; list; list = next) {
        next = list->next;
        for (int i = 0; i < KB_MAX_SEATS; i++)
            kb_record_free(&list->outcomes[i].record);
        free(list);
    }
}
