// Searches on several threads, in every game. They share the view and the question.
#include "base/threads.h"
#include "support/advice.h"
#include "support/variants.h"

static void check_threads(const kb_record *record, kb_rng *rng) {
    if (kb_record_turn(record) == KB_NOBODY)
        return;
    const char *spec = "ismcts:iterations=50,threads=3,depth=10";
    kb_ask ask = {.seed = kb_rng_next(rng)};
    kb_advice first, second;
    assert_true(try_advice(record, spec, &ask, &first, &(kb_error){0}));
    assert_true(try_advice(record, spec, &ask, &second, &(kb_error){0}));
    assert_same_advice(&first, &second);
    int64_t visits = 0;
    for (int i = 0; i < first.count; i++)
        visits += first.moves[i].visits;
    assert_int_equal(visits, 50);
    assert_int_equal(first.iterations, 50);
}

static void threads_share_the_iterations_and_repeat(void **state) {
    (void)state;
    check_positions(1, 100, check_threads);
}

static void one_threads_proof_ends_the_search(void **state) {
    (void)state;
    kb_advice advice;
    get_advice("game: tictactoe; moves: 4, 1", "uct:ms=600000,threads=3,solver=on", &(kb_ask){0},
               &advice);
    assert_true(advice.moves[0].win == 1 && advice.moves[0].error == 0);
}

typedef struct {
    kb_record record;
    atomic_bool stop;
    kb_advice advice;
    bool answered;
} race;

static void search_or_stop(void *context, int index) {
    race *both = context;
    if (index == 0) {
        nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
        atomic_store(&both->stop, true);
    } else {
        both->answered = try_advice(&both->record, "ismcts:ms=600000,threads=2",
                                    &(kb_ask){.stop = &both->stop}, &both->advice, &(kb_error){0});
    }
}

static void another_thread_stops_a_search(void **state) {
    (void)state;
    race both = {.record = deal_record("durak", 1)};
    kb_parallel(2, search_or_stop, &both);
    assert_true(both.answered && both.advice.moves[0].visits > 0);
    kb_record_free(&both.record);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(threads_share_the_iterations_and_repeat, report_position),
        cmocka_unit_test(one_threads_proof_ends_the_search),
        cmocka_unit_test(another_thread_stops_a_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
