// Exchanging finished deals between the ranks of a match.
#pragma once

#include "arena/duplicate.h"
#include "host/cluster.h"

// A deal that has been played, and waits for those before it to be counted.
typedef struct kb_played_deal {
    struct kb_played_deal *next;
    int deal;
    bool ok;
    kb_error error;
    kb_outcome outcomes[KB_MAX_SEATS];
} kb_played_deal;

// Frees a whole list.
void kb_played_deals_free(kb_played_deal *list);

// Sends the list to every other rank, and adds theirs to it. Those have records only on rank 0,
// and only if `records` is set. `duplicate` is any thread's.
bool kb_exchange_deals(const kb_cluster *cluster, const kb_duplicate *duplicate, bool records,
                       kb_played_deal **list, kb_error *error);
