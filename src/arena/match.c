#include "arena/match.h"

#include "base/threads.h"
#include "bots/kind.h"
#include <pthread.h>
#include <stdlib.h>

// A deal that has been played, and waits for those before it to be counted.
typedef struct played {
    struct played *next;
    int deal;
    bool ok;
    kb_error error;
    kb_outcome outcomes[KB_MAX_SEATS];
} played;

// While one deal drags on, the other threads run at most this far ahead, which bounds memory.
#define MAX_LEAD 1024

typedef struct {
    const kb_match *match;
    kb_duplicate *duplicates; // one for each thread
    pthread_mutex_t lock;     // guards the rest
    pthread_cond_t changed;
    int next_deal;
    bool over;
    played *waiting; // lowest deal first
    kb_tally *tally;
    kb_error *error;
    bool ok;
} run;

static void add_game(kb_tally *tally, const kb_outcome *outcome) {
    tally->thrown_in += outcome->thrown_in;
    for (int i = 0; i < 2; i++) {
        kb_entrant *bot = &tally->bots[i];
        bot->choices += outcome->choices[i];
        bot->seconds += outcome->seconds[i];
        if (outcome->forfeiter == i && bot->forfeits++ == 0)
            bot->first_forfeit = outcome->reason;
    }
}

static void add_deal(kb_tally *tally, const kb_outcome *outcomes) {
    double score = 0, points = 0, relative = 0;
    int games = tally->seatings.count;
    for (int i = 0; i < games; i++) {
        score += outcomes[i].score;
        points += outcomes[i].points;
        relative += outcomes[i].relative;
        kb_mean_add(&tally->by_seating[i], outcomes[i].score);
        add_game(tally, &outcomes[i]);
    }
    kb_mean_add(&tally->score, score / games);
    kb_mean_add(&tally->points, points / games);
    kb_mean_add(&tally->relative, relative / games);
}

static void count_deal(run *r, const played *deal) {
    const kb_match *match = r->match;
    r->ok = deal->ok;
    if (r->ok) {
        add_deal(r->tally, deal->outcomes);
        if (match->margin > 0)
            r->tally->verdict = kb_sprt_verdict(&r->tally->relative, match->margin);
        r->ok =
            !match->counted || match->counted(match->context, r->tally, deal->outcomes, r->error);
    } else {
        *r->error = deal->error;
    }
    if (!r->ok || r->tally->verdict != KB_UNDECIDED)
        r->over = true;
}

static void free_played(played *deal) {
    for (int i = 0; i < KB_MAX_SEATS; i++)
        kb_record_free(&deal->outcomes[i].record);
    free(deal);
}

// Takes the deal, and counts all whose turn has come.
static void hand_in(run *r, played *deal) {
    played **place = &r->waiting;
    while (*place && (*place)->deal < deal->deal)
        place = &(*place)->next;
    deal->next = *place;
    *place = deal;
    // The stop flag cuts searches short, so a deal that ends after it was set is spoilt.
    if (r->match->stop && *r->match->stop)
        r->over = true;
    while (!r->over && r->waiting && r->waiting->deal == r->tally->score.count) {
        played *first = r->waiting;
        r->waiting = first->next;
        count_deal(r, first);
        free_played(first);
    }
}

static void play_deals(void *context, int thread) {
    run *r = context;
    pthread_mutex_lock(&r->lock);
    while (!r->over && r->next_deal < r->match->deals) {
        if (r->next_deal - r->tally->score.count > MAX_LEAD) {
            pthread_cond_wait(&r->changed, &r->lock); // for a thread that is running
            continue;
        }
        played *deal = calloc(1, sizeof *deal);
        if (deal) {
            deal->deal = r->next_deal++;
            deal->error.lang = r->error->lang;
            pthread_mutex_unlock(&r->lock);
            deal->ok =
                kb_duplicate_play(&r->duplicates[thread], deal->deal, deal->outcomes, &deal->error);
            pthread_mutex_lock(&r->lock);
            hand_in(r, deal);
        } else {
            r->ok = kb_no_memory(r->error);
            r->over = true;
        }
        pthread_cond_broadcast(&r->changed);
    }
    pthread_mutex_unlock(&r->lock);
}

static bool open_bots(const kb_match *match, const kb_seatings *seatings, kb_duplicate *duplicate,
                      kb_error *error) {
    *duplicate = (kb_duplicate){
        .setup = &match->setup, .seatings = *seatings, .seed = match->seed, .stop = match->stop};
    kb_host host = match->host;
    host.threads = 1;
    for (int i = 0; i < 2; i++) {
        duplicate->outside[i] = host.outside && kb_spec_is(match->specs[i], host.outside->name);
        duplicate->bots[i] = kb_bot_open(match->specs[i], &match->setup, &host, error);
        if (!duplicate->bots[i])
            return false;
    }
    return true;
}

static void describe(const kb_bot *bot, kb_entrant *entrant) {
    kb_bot_write_spec(bot, &entrant->spec);
    if (kb_bot_net_hash(bot))
        kb_text_add(&entrant->net_hash, "%s", kb_bot_net_hash(bot));
}

bool kb_match_play(const kb_match *match, kb_tally *tally, kb_error *error) {
    *tally = (kb_tally){0};
    int threads = kb_max(1, kb_min(kb_min(match->threads, match->deals), KB_MAX_THREADS));
    kb_duplicate duplicates[KB_MAX_THREADS] = {0};
    run r = {.match = match,
             .duplicates = duplicates,
             .lock = PTHREAD_MUTEX_INITIALIZER,
             .changed = PTHREAD_COND_INITIALIZER,
             .tally = tally,
             .error = error,
             .ok = kb_seatings_of(&match->setup, &tally->seatings, error)};
    for (int i = 0; r.ok && i < threads; i++)
        r.ok = open_bots(match, &tally->seatings, &duplicates[i], error);
    if (r.ok) {
        for (int i = 0; i < 2; i++)
            describe(duplicates[0].bots[i], &tally->bots[i]);
        kb_parallel(threads, play_deals, &r);
    }
    for (played *next; r.waiting; r.waiting = next) {
        next = r.waiting->next;
        free_played(r.waiting);
    }
    for (int i = 0; i < threads; i++) {
        kb_bot_close(duplicates[i].bots[0]);
        kb_bot_close(duplicates[i].bots[1]);
    }
    return r.ok;
}

void kb_tally_free(kb_tally *tally) {
    for (int i = 0; i < 2; i++) {
        kb_text_free(&tally->bots[i].spec);
        kb_text_free(&tally->bots[i].net_hash);
    }
}
