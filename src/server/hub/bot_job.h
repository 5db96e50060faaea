// The search for a bot's move in a room, on a worker thread. It starts at once, and the room plays
// the move after its `pace`. So the search time, which would tell whether the bot had a choice,
// does not show. Where several bots may act, each has a job, and they search side by side.
#pragma once

#include "server/hub/state.h"

typedef struct kb_bot_job {
    kb_job job;
    kb_hub *hub;
    kb_room *room; // NULL once the move is no longer wanted
    void (*on_finished)(kb_hub *hub, kb_room *room);
    int seat, level;
    kb_share *shares[KB_SHARE_KINDS]; // of its room, if it is an expert's
    kb_record record;
    bool finished, chosen;
    kb_move move;
} kb_bot_job;

// Whether that seat's bot must wait, since the room's owner has a share of a busy pool already.
bool kb_bot_job_must_wait(const kb_hub *hub, const kb_room *room, int seat);
// Sets the seat's job. `on_finished` runs on the hub's thread, unless the job is cancelled first.
// False if memory runs out.
bool kb_bot_job_start(kb_hub *hub, kb_room *room, int seat,
                      void (*on_finished)(kb_hub *, kb_room *));
// Once all the room's jobs have finished, commits the first of their moves, clockwise from the
// turn. If none has one, all say `done` together where they can. If that fails, cancels the jobs
// and returns false.
bool kb_bot_jobs_play(kb_hub *hub, kb_room *room);
// Cancels the jobs of all seats but these, given as bits.
void kb_bot_jobs_keep(kb_room *room, unsigned seats);
