// The search for a bot's move in a room, on a worker thread. It starts at once, and the room plays
// the move after its `pace`. So the search time, which would tell whether the bot had a choice,
// does not show.
#pragma once

#include "server/hub/state.h"

typedef struct kb_bot_job {
    kb_job job;
    kb_hub *hub;
    kb_room *room; // NULL once the move is no longer wanted
    void (*on_finished)(kb_hub *hub, kb_room *room);
    int version, level;
    kb_share *shares[KB_SHARE_KINDS]; // of its room, if it is an expert's
    kb_record record;
    bool finished, chosen;
    kb_move move;
} kb_bot_job;

// Whether the room's bot must wait, since its owner has a share of a busy pool already.
bool kb_bot_job_must_wait(const kb_hub *hub, const kb_room *room);
// Sets the room's job, for the seat to move. `on_finished` runs on the hub's thread, unless the job
// is cancelled first. False if memory runs out.
bool kb_bot_job_start(kb_hub *hub, kb_room *room, void (*on_finished)(kb_hub *, kb_room *));
// Commits the move of the room's finished job. If it cannot, cancels the job and returns false.
bool kb_bot_job_play(kb_hub *hub, kb_room *room);
// Does nothing if the room has no job.
void kb_bot_job_cancel(kb_room *room);
