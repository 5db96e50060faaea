// A pool runs each share of each job once, and waits for all.
#include "base/threads.h"
#include "support/records.h"

enum { SHARES = 5, JOBS = 300 };

static void count_share(void *context, int index) {
    ((int *)context)[index]++;
}

static void every_share_runs_once(void **state) {
    (void)state;
    for (int threads = 1; threads <= SHARES + 1; threads += 2) {
        kb_thread_pool *pool = kb_thread_pool_open(threads);
        int counts[SHARES] = {0}, wanted[SHARES] = {0};
        for (int job = 0; job < JOBS; job++) {
            int shares = 1 + job % SHARES;
            kb_thread_pool_run(pool, shares, count_share, counts);
            for (int i = 0; i < shares; i++)
                wanted[i]++;
            assert_memory_equal(counts, wanted, sizeof counts);
        }
        kb_thread_pool_close(pool);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_share_runs_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
