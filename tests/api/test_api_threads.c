// Separate engines on separate threads, and stopping one from another thread.
#include "support/records.h"
#include <kibitz.h>
#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

#define THREADS 4
#define STACK_BYTES (128 << 10) // what docs/developers/c.md asks for
#define AN_HOUR "3600000"

static pthread_t start(void *(*run)(void *), void *argument) {
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    assert_int_equal(pthread_create(&thread, &attributes, run, argument), 0);
    pthread_attr_destroy(&attributes);
    return thread;
}

typedef struct {
    const char *game;
    kb_text log; // all that the engine said
    bool failed;
} session;

static void *play(void *argument) {
    session *own = argument;
    kb_engine *engine = kb_open();
    const char *move, *text, *const *moves;
    own->failed = kb_new_game(engine, own->game, 5) != KB_SUCCESS;
    for (int ply = 0; ply < 8 && !own->failed; ply++) {
        own->failed = kb_bot_move(engine, "expert:iterations=4", 5, &move) ||
                      kb_legal_moves(engine, &moves) || kb_play(engine, move) ||
                      kb_seat_view(engine, 1, &text);
        if (!own->failed)
            kb_text_add(&own->log, "%s %s\n", moves[0], text);
    }
    own->failed |= kb_play(engine, own->game) != KB_ERROR_INPUT;
    kb_text_add(&own->log, "%s\n", kb_message(engine));
    own->failed |= kb_json_request(engine, "{\"do\":\"new\",\"game\":\"durak\",\"seed\":1}", &text);
    kb_text_add(&own->log, "%s\n", text);
    kb_close(engine);
    return NULL;
}

static void engines_do_not_disturb_each_other(void **state) {
    (void)state;
    session alone[] = {{.game = "durak"}, {.game = "doudizhu:bidding=off"}}, together[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        together[i] = alone[i % 2];
        threads[i] = start(play, &together[i]);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    play(&alone[0]);
    play(&alone[1]);
    for (int i = 0; i < THREADS; i++) {
        assert_false(together[i].failed);
        assert_string_equal(kb_text_string(&together[i].log), kb_text_string(&alone[i % 2].log));
        kb_text_free(&together[i].log);
    }
    kb_text_free(&alone[0].log);
    kb_text_free(&alone[1].log);
}

// A stop holds whenever it comes; the pause only makes it likely to come during the search.
static void *stop_soon(void *engine) {
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
    kb_stop(engine);
    return NULL;
}

static void another_thread_stops_a_bot(void **state) {
    (void)state;
    kb_engine *engine = kb_open();
    const char *move;
    assert_int_equal(kb_new_game(engine, "durak", 1), KB_SUCCESS);
    pthread_t stopper = start(stop_soon, engine);
    assert_int_equal(kb_bot_move(engine, "ismcts:threads=2,ms=" AN_HOUR, 1, &move), KB_SUCCESS);
    pthread_join(stopper, NULL);
    // Still stopped.
    assert_int_equal(kb_bot_move(engine, "expert:ms=" AN_HOUR, 1, &move), KB_SUCCESS);
    assert_int_equal(kb_play(engine, move), KB_SUCCESS);
    kb_close(engine);
}

static void a_request_is_stopped_until_resumed(void **state) {
    (void)state;
    kb_engine *engine = kb_open();
    const char *reply;
    pthread_t stopper = start(stop_soon, engine);
    assert_int_equal(
        kb_json_request(engine, "{\"do\":\"solve\",\"record\":\"game: connect4\",\"memory\":1}",
                        &reply),
        KB_SUCCESS);
    pthread_join(stopper, NULL);
    assert_non_null(strstr(reply, "\"unknown\""));
    kb_resume(engine);
    assert_int_equal(kb_json_request(engine,
                                     "{\"do\":\"analyse\",\"record\":\"game: connect4\","
                                     "\"bot\":\"uct:iterations=5000\"}",
                                     &reply),
                     KB_SUCCESS);
    assert_non_null(strstr(reply, "\"iterations\":5000"));
    kb_close(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(engines_do_not_disturb_each_other),
        cmocka_unit_test(another_thread_stops_a_bot),
        cmocka_unit_test(a_request_is_stopped_until_resumed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
