// A review is the same on any number of threads.
#include "coach/review.h"
#include "support/records.h"

static kb_text review_on(const kb_record *record, int threads) {
    kb_host host = {.threads = threads};
    kb_review_ask ask = {.seat = 0, .ms = KB_MAX_REVIEW_MS, .seed = 3, .host = &host};
    kb_review review;
    kb_text text = {0};
    assert_true(kb_review_game(&review, record, &ask, &(kb_error){0}));
    assert_true(review.count > 1 && !review.hurried);
    kb_review_write(&review, record->setup.game, &(kb_style){0}, false, &text);
    for (int i = 0; i < review.count; i++)
        kb_text_add(&text, "%a %a\n", review.choices[i].win, review.choices[i].loss);
    kb_review_free(&review);
    return text;
}

static void threads_change_nothing(void **state) {
    (void)state;
    kb_record record =
        read_record("game: durak; hand1: 6S 7S 9D AH; hand2: ?4; deck: ? QH; turn: 1;"
                    "moves: 6S, take, done, draw1 6D, 6D, 9H, done");
    kb_text one = review_on(&record, 1), three = review_on(&record, 3);
    assert_string_equal(kb_text_string(&one), kb_text_string(&three));
    kb_text_free(&one);
    kb_text_free(&three);
    kb_record_free(&record);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_change_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
