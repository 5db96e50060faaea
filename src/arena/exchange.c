// A rank's packet is its deals one after another, then zeros up to the length of the longest.
#include "arena/exchange.h"

#include <stdlib.h>

// The same functions measure, write and read a deal, so that the three cannot differ.
typedef struct {
    enum { MEASURE, WRITE, READ } mode;
    char *bytes;
    size_t at;
    const kb_duplicate *duplicate;
    bool moves, replays; // whether moves are sent, and whether this rank makes records of them
} packet;

#define SERIALISE(p, field) serialise(p, &(field), sizeof(field))

static void serialise(packet *p, void *field, size_t size) {
    if (p->mode == WRITE)
        memcpy(p->bytes + p->at, field, size);
    else if (p->mode == READ)
        memcpy(field, p->bytes + p->at, size);
    p->at += size;
}

static bool serialise_record(packet *p, int deal, kb_record *record, kb_error *error) {
    int count = record->count;
    SERIALISE(p, count);
    bool replays = p->mode == READ && p->replays;
    bool ok = !replays || kb_duplicate_deal(p->duplicate, deal, record, error);
    for (int i = 0; ok && i < count; i++) {
        kb_move move = p->mode == READ ? 0 : record->moves[i];
        SERIALISE(p, move);
        ok = !replays || kb_record_play(record, move, &(kb_style){0}, error);
    }
    return ok;
}

static void serialise_outcome(packet *p, kb_outcome *outcome) {
    SERIALISE(p, outcome->score);
    SERIALISE(p, outcome->points);
    SERIALISE(p, outcome->relative);
    SERIALISE(p, outcome->luck);
    SERIALISE(p, outcome->thrown_in);
    SERIALISE(p, outcome->choices);
    SERIALISE(p, outcome->seconds);
    SERIALISE(p, outcome->forfeiter);
    if (outcome->forfeiter >= 0)
        SERIALISE(p, outcome->reason);
}

static bool serialise_deal(packet *p, kb_played_deal *deal, kb_error *error) {
    char mark = 1; // tells a deal from the zeros after the last
    SERIALISE(p, mark);
    SERIALISE(p, deal->deal);
    SERIALISE(p, deal->ok);
    if (!deal->ok)
        SERIALISE(p, deal->error);
    for (int i = 0; deal->ok && i < p->duplicate->seatings.count; i++) {
        serialise_outcome(p, &deal->outcomes[i]);
        if (p->moves && !serialise_record(p, deal->deal, &deal->outcomes[i].record, error))
            return false;
    }
    return true;
}

static void serialise_list(packet *p, kb_played_deal *list, kb_error *error) {
    for (; list; list = list->next)
        serialise_deal(p, list, error); // only reading can fail
}

static bool read_packet(packet *p, size_t end, kb_played_deal **list, kb_error *error) {
    while (p->at < end && p->bytes[p->at]) {
        kb_played_deal *deal = calloc(1, sizeof *deal);
        if (!deal)
            return kb_no_memory(error);
        deal->next = *list;
        *list = deal;
        if (!serialise_deal(p, deal, error))
            return false;
    }
    return true;
}

bool kb_exchange_deals(const kb_cluster *cluster, const kb_duplicate *duplicate, bool records,
                       kb_played_deal **list, kb_error *error) {
    packet p = {MEASURE, .duplicate = duplicate, .moves = records, .replays = cluster->rank == 0};
    serialise_list(&p, *list, error);
    int longest = (int)p.at;
    if (!kb_cluster_max(cluster, &longest, error))
        return false;
    size_t length = (size_t)longest;
    if (length == 0)
        return true;
    p.bytes = calloc((size_t)cluster->size, length);
    if (!p.bytes)
        return kb_no_memory(error);
    p.mode = WRITE;
    p.at = (size_t)cluster->rank * length;
    serialise_list(&p, *list, error);
    bool ok = kb_cluster_gather(cluster, p.bytes, (size_t)cluster->size, length, error);
    p.mode = READ;
    for (int rank = 0; ok && rank < cluster->size; rank++) {
        p.at = (size_t)rank * length;
        ok = rank == cluster->rank || read_packet(&p, p.at + length, list, error);
    }
    free(p.bytes);
    return ok;
}

void kb_played_deals_free(kb_played_deal *list) {
    for (kb_played_deal *next; list; list = next) {
        next = list->next;
        for (int i = 0; i < KB_MAX_SEATS; i++)
            kb_record_free(&list->outcomes[i].record);
        free(list);
    }
}
