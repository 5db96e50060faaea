// Finished deals on their way between the ranks of a match.
#pragma once

#include "arena/match.h"

// A deal that has been played, and waits for those before it to be counted.
typedef struct kb_played {
    struct kb_played *next;
    int deal;
    bool ok;
    kb_error error;
    kb_outcome outcomes[KB_MAX_SEATS];
} kb_played;

// Frees a whole list.
void kb_played_free(kb_played *list);

// Sends the list to every other rank, and adds theirs to it. Those have records only on rank 0,
// and only if the match asks for them. `duplicate` is any thread's.
bool kb_post_exchange(const kb_match *match, const kb_duplicate *duplicate, kb_played **list,
                      kb_error *error);
