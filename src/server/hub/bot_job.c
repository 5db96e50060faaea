#include "server/hub/bot_job.h"

#include "server/hub/change.h"
#include "server/hub/levels.h"
#include "server/hub/round.h"
#include <stdlib.h>

#define BUSY_EXPERT_POOL 4 // jobs; it has at least so many threads
#define OWN_EXPERT_MOVES 2 // at once in a busy pool, for one player or address

bool kb_bot_job_must_wait(const kb_hub *hub, const kb_room *room, int seat) {
    if (!kb_level_is_slow(kb_stored_level(&room->stored, seat)) ||
        kb_workers_load(hub->workers, KB_POOL_EXPERT) < BUSY_EXPERT_POOL ||
        hub->settings.limits.share == 100)
        return false;
    for (int kind = 0; kind < KB_SHARE_KINDS; kind++)
        if (room->shares[kind] && room->shares[kind]->expert_moves >= OWN_EXPERT_MOVES)
            return true;
    return false;
}

static void count_in_shares(kb_bot_job *bot_job, int step) {
    for (int kind = 0; kind < KB_SHARE_KINDS; kind++)
        if (bot_job->shares[kind])
            bot_job->shares[kind]->expert_moves += step;
}

static void cancel(kb_bot_job *bot_job) {
    if (bot_job && !bot_job->finished) {
        bot_job->room = NULL;
        bot_job->job.stop = true;
    } else {
        free(bot_job);
    }
}

void kb_bot_jobs_keep(kb_room *room, unsigned seats) {
    for (int seat = 0; seat < KB_MAX_SEATS; seat++) {
        if (seats >> seat & 1)
            continue;
        cancel(room->bot_jobs[seat]);
        room->bot_jobs[seat] = NULL;
    }
}

static void choose_move(kb_job *job, kb_responder *responder) {
    kb_bot_job *bot_job = (kb_bot_job *)job;
    bot_job->chosen =
        kb_bot_cache_choose(&bot_job->hub->bots, bot_job->level, &bot_job->record, bot_job->seat,
                            responder->stop, &bot_job->move, &(kb_error){0});
}

static void finish(kb_job *job) {
    kb_bot_job *bot_job = (kb_bot_job *)job;
    kb_record_free(&bot_job->record);
    count_in_shares(bot_job, -1);
    bot_job->finished = true;
    if (bot_job->room)
        bot_job->on_finished(bot_job->hub, bot_job->room);
    else
        free(bot_job);
}

bool kb_bot_job_start(kb_hub *hub, kb_room *room, int seat,
                      void (*on_finished)(kb_hub *, kb_room *)) {
    const kb_stored_room *stored = &room->stored;
    kb_bot_job *bot_job = malloc(sizeof *bot_job);
    if (!bot_job)
        return false;
    *bot_job = (kb_bot_job){.job = {.work = choose_move, .finish = finish},
                            .hub = hub,
                            .room = room,
                            .on_finished = on_finished,
                            .seat = seat,
                            .level = kb_stored_level(stored, seat)};
    const kb_record *record = &stored->table.record;
    if (!kb_record_copy(&bot_job->record, record, record->count, &(kb_error){0})) {
        free(bot_job);
        return false;
    }
    if (kb_level_is_slow(bot_job->level))
        memcpy(bot_job->shares, room->shares, sizeof room->shares);
    count_in_shares(bot_job, 1);
    room->bot_jobs[seat] = bot_job;
    kb_workers_add(hub->workers, kb_level_is_slow(bot_job->level) ? KB_POOL_EXPERT : KB_POOL_LEVELS,
                   &bot_job->job);
    return true;
}

static bool declines(const kb_rules *rules, kb_move move) {
    return move == KB_WAIT ||
           (rules->free_order && kb_without_seat(move) == rules->free_order->decline);
}

// The first job that has failed or has more to say than `done`, or NULL.
static const kb_bot_job *first_to_play(const kb_room *room) {
    const kb_stored_room *stored = &room->stored;
    int count = kb_stored_seat_count(stored);
    bool closing = kb_stored_is_closing(stored);
    for (int step = 0; step < count; step++) {
        const kb_bot_job *it = room->bot_jobs[(kb_stored_turn(stored) + step) % count];
        if (it && (!it->chosen ||
                   !(closing ? declines(kb_stored_rules(stored), it->move) : it->move == KB_WAIT)))
            return it;
    }
    return NULL;
}

static bool play(kb_stored_room *next, const kb_bot_job *first, kb_error *error) {
    return first
               ? first->chosen && kb_round_play(next, first->seat, first->move, KB_BOT_MOVES, error)
               : kb_round_decline(next, kb_stored_acting_bots(next), KB_BOT_MOVES, error);
}

// The jobs are kept, so that a move which cannot be stored is tried again with no new search.
bool kb_bot_jobs_play(kb_hub *hub, kb_room *room) {
    const kb_bot_job *first = first_to_play(room);
    if (!first && !kb_stored_is_closing(&room->stored))
        return true;
    kb_error error = {0};
    kb_change *change = kb_change_begin(room, &error);
    if (change && !play(&change->next, first, &error))
        kb_change_drop(change);
    else if (change && kb_change_commit(hub, change, &error))
        return true;
    kb_bot_jobs_keep(room, 0);
    return false;
}
