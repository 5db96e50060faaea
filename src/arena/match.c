#include "arena/match.h"

#include "arena/exchange.h"
#include "base/threads.h"
#include "bots/bot.h"
#include "bots/kind.h"
#include <pthread.h>
#include <stdlib.h>

// While one deal drags on, the others run at most this far ahead for each rank, which bounds
// memory.
#define MAX_LEAD 1024
#define EXCHANGE_NANOSECONDS 5000000 // between exchanges with the other ranks

// Ranks take the deals in turn. Their threads never wait for the network: an exchange thread sends
// what they have finished to the other ranks, and counts all that it receives.
typedef struct {
    const kb_match *match;
    kb_duplicate *duplicates; // one for each thread
    int lead;
    pthread_mutex_t lock; // guards the rest
    pthread_cond_t changed;
    int next_deal;
    bool over;
    kb_played_deal *outbox;
    kb_played_deal **waiting; // by deal, modulo `lead`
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
    double score = 0, points = 0, relative = 0, luck = 0;
    int games = tally->seatings.count;
    for (int i = 0; i < games; i++) {
        score += outcomes[i].score;
        points += outcomes[i].points;
        relative += outcomes[i].relative;
        luck += outcomes[i].luck;
        kb_mean_add(&tally->by_seating[i], outcomes[i].score);
        add_game(tally, &outcomes[i]);
    }
    kb_mean_add(&tally->score, score / games);
    kb_mean_add(&tally->adjusted, (score - luck) / games);
    kb_mean_add(&tally->points, points / games);
    kb_mean_add(&tally->relative, relative / games);
}

static bool is_stopped(const kb_match *match) {
    return match->stop && *match->stop;
}

static void fail(run *r, const kb_error *error) {
    if (r->ok)
        *r->error = *error;
    r->ok = false;
    r->over = true;
}

static void count_deal(run *r, kb_played_deal *deal) {
    const kb_match *match = r->match;
    if (deal->ok) {
        add_deal(r->tally, deal->outcomes);
        if (match->margin > 0)
            r->tally->verdict = kb_sprt_verdict(kb_tested_mean(match, r->tally), match->margin);
        if (match->counted && kb_rank(match->cluster) == 0)
            deal->ok = match->counted(match->context, r->tally, deal->outcomes, &deal->error);
    }
    if (!deal->ok)
        fail(r, &deal->error);
    if (r->tally->verdict != KB_UNDECIDED || r->tally->score.count == match->deals)
        r->over = true;
}

// Takes a list of deals, and counts all whose turn has come.
static void count_in_order(run *r, kb_played_deal *list) {
    for (kb_played_deal *next; list; list = next) {
        next = list->next;
        list->next = NULL;
        r->waiting[list->deal % r->lead] = list;
    }
    for (kb_played_deal **first;
         !r->over && *(first = &r->waiting[r->tally->score.count % r->lead]);) {
        count_deal(r, *first);
        kb_played_deals_free(*first);
        *first = NULL;
    }
}

// Plays the next deal. The lock is held before and after.
static void play_deal(run *r, const kb_duplicate *duplicate) {
    kb_error error = {.lang = r->error->lang};
    kb_played_deal *deal = calloc(1, sizeof *deal);
    if (!deal) {
        kb_no_memory(&error);
        fail(r, &error);
        return;
    }
    deal->deal = r->next_deal;
    deal->error = error;
    r->next_deal += kb_ranks(r->match->cluster);
    pthread_mutex_unlock(&r->lock);
    deal->ok = kb_duplicate_play(duplicate, deal->deal, deal->outcomes, &deal->error);
    pthread_mutex_lock(&r->lock);
    if (is_stopped(r->match)) {
        kb_played_deals_free(deal); // the stop flag cuts searches short, which spoils the deal
    } else if (r->match->cluster) {
        deal->next = r->outbox;
        r->outbox = deal;
    } else {
        count_in_order(r, deal);
    }
}

static void play_deals(void *context, int thread) {
    run *r = context;
    pthread_mutex_lock(&r->lock);
    while (!r->over && !is_stopped(r->match) && r->next_deal < r->match->deals) {
        if (r->next_deal - r->tally->score.count >= r->lead) {
            pthread_cond_wait(&r->changed, &r->lock); // until more deals have been counted
        } else {
            play_deal(r, &r->duplicates[thread]);
            pthread_cond_broadcast(&r->changed);
        }
    }
    pthread_mutex_unlock(&r->lock);
}

// Every rank counts the same deals after each exchange, so all end after the same one.
static void *run_exchange(void *context) {
    run *r = context;
    pthread_mutex_lock(&r->lock);
    while (!r->over) {
        kb_error error = {.lang = r->error->lang};
        kb_played_deal *list = r->outbox;
        r->outbox = NULL;
        pthread_mutex_unlock(&r->lock);
        int stopped = is_stopped(r->match);
        bool ok =
            kb_cluster_max(r->match->cluster, &stopped, &error) &&
            kb_exchange_deals(r->match->cluster, r->duplicates, r->match->records, &list, &error);
        pthread_mutex_lock(&r->lock);
        if (!ok)
            fail(r, &error);
        count_in_order(r, list);
        r->over = r->over || stopped;
        pthread_cond_broadcast(&r->changed);
        if (!r->over) {
            pthread_mutex_unlock(&r->lock);
            nanosleep(&(struct timespec){.tv_nsec = EXCHANGE_NANOSECONDS}, NULL);
            pthread_mutex_lock(&r->lock);
        }
    }
    pthread_mutex_unlock(&r->lock);
    return NULL;
}

static bool play_all(run *r, int threads) {
    const kb_cluster *cluster = r->match->cluster;
    pthread_t exchange;
    if (cluster && pthread_create(&exchange, NULL, run_exchange, r) != 0)
        return kb_fail(r->error, "cannot start a thread");
    kb_parallel(threads, play_deals, r);
    if (cluster)
        pthread_join(exchange, NULL);
    int stopped = is_stopped(r->match);
    bool ok = r->ok && kb_cluster_max(cluster, &stopped, r->error);
    r->tally->interrupted = stopped;
    return ok;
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
    duplicate->luck = match->adjust ? kb_luck_open(&match->setup, &host, error) : NULL;
    return duplicate->luck || !match->adjust;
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
    int lead = kb_min(MAX_LEAD * kb_ranks(match->cluster), match->deals);
    run r = {.match = match,
             .duplicates = duplicates,
             .lead = lead,
             .lock = PTHREAD_MUTEX_INITIALIZER,
             .changed = PTHREAD_COND_INITIALIZER,
             .next_deal = kb_rank(match->cluster),
             .waiting = calloc((size_t)lead, sizeof(kb_played_deal *)),
             .tally = tally,
             .error = error};
    r.ok = r.waiting ? kb_seatings_of(&match->setup, &tally->seatings, error) : kb_no_memory(error);
    for (int i = 0; r.ok && i < threads; i++)
        r.ok = open_bots(match, &tally->seatings, &duplicates[i], error);
    if (r.ok) {
        for (int i = 0; i < 2; i++)
            describe(duplicates[0].bots[i], &tally->bots[i]);
        r.ok = play_all(&r, threads);
    }
    kb_played_deals_free(r.outbox);
    for (int i = 0; r.waiting && i < lead; i++)
        kb_played_deals_free(r.waiting[i]);
    free(r.waiting);
    for (int i = 0; i < threads; i++) {
        kb_bot_close(duplicates[i].bots[0]);
        kb_bot_close(duplicates[i].bots[1]);
        kb_luck_close(duplicates[i].luck);
    }
    return r.ok;
}

void kb_tally_free(kb_tally *tally) {
    for (int i = 0; i < 2; i++) {
        kb_text_free(&tally->bots[i].spec);
        kb_text_free(&tally->bots[i].net_hash);
    }
}
