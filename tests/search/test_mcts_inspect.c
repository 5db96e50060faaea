// The page, the graph and the trace of a search.
#include "search/mcts/inspect.h"
#include "support/advice.h"
#include "support/variants.h"
#include <stdio.h>

static int occurrences(const kb_text *text, const char *word) {
    int count = 0;
    size_t length = strlen(word);
    for (size_t at = 0; at + length <= text->length; at++)
        count += text->chars[at] == word[0] && memcmp(text->chars + at, word, length) == 0;
    return count;
}

static void free_inspect(kb_inspect *inspect) {
    kb_text_free(&inspect->tree);
    kb_text_free(&inspect->trace);
}

static void check_inspection(const kb_record *record, kb_rng *rng) {
    static const char *const specs[] = {"ismcts:iterations=12",
                                        "ismcts:iterations=12,playout=random,depth=5"};
    if (kb_record_turn(record) == KB_NOBODY)
        return;
    const char *spec = specs[kb_rng_below(rng, KB_COUNT(specs))];
    kb_inspect inspect = {.format = KB_TREE_HTML, .trace_iterations = 5};
    kb_ask ask = {.seed = kb_rng_next(rng)};
    kb_advice plain, inspected;
    assert_true(try_advice(record, spec, &ask, &plain, &(kb_error){0}));
    ask.inspect = &inspect;
    assert_true(try_advice(record, spec, &ask, &inspected, &(kb_error){0}));
    assert_same_advice(&plain, &inspected);
    static const char *const phases[] = {"  select ", "  expand ", "  simulate ", "  back up "};
    for (int i = 0; i < KB_COUNT(phases); i++)
        assert_int_equal(occurrences(&inspect.trace, phases[i]), 5);
    assert_int_equal(occurrences(&inspect.trace, "?"), 0);
    assert_true(occurrences(&inspect.tree, "<details") > 1);
    assert_int_equal(occurrences(&inspect.tree, "<details"),
                     occurrences(&inspect.tree, "</details>"));
    free_inspect(&inspect);
}

static void inspection_works_in_every_game_and_changes_nothing(void **state) {
    (void)state;
    check_positions(1, 50, check_inspection);
}

static void a_graph_gives_the_figures_of_the_advice(void **state) {
    (void)state;
    kb_inspect inspect = {.format = KB_TREE_DOT};
    kb_advice advice;
    get_advice("game: tictactoe", "uct:iterations=511,c=2", &(kb_ask){.inspect = &inspect},
               &advice);
    assert_int_equal(occurrences(&inspect.tree, "[label="), KB_GRAPHED_NODES);
    assert_int_equal(occurrences(&inspect.tree, " -> "), KB_GRAPHED_NODES - 1);
    for (int i = 0; i < advice.count; i++) {
        kb_ranked ranked = advice.moves[i];
        char figures[100];
        snprintf(figures, sizeof figures, "visits %d\\lmean %.3f\\lexploration %.3f\\l",
                 (int)ranked.visits, ranked.win, 2 * sqrt(log(512) / (double)ranked.visits));
        assert_true(occurrences(&inspect.tree, figures) > 0);
    }
    free_inspect(&inspect);
}

static void a_page_is_bounded_and_stands_alone(void **state) {
    (void)state;
    kb_inspect inspect = {.format = KB_TREE_HTML};
    kb_advice advice;
    get_advice("game: connect4", "uct:iterations=20000,threads=2", &(kb_ask){.inspect = &inspect},
               &advice);
    assert_int_equal(occurrences(&inspect.tree, "<details"), KB_SHOWN_NODES);
    assert_int_equal(occurrences(&inspect.tree, "<pre>"), KB_SHOWN_NODES);
    assert_int_equal(occurrences(&inspect.tree, ">20000<"), 1);
    assert_int_equal(occurrences(&inspect.tree, "src=") + occurrences(&inspect.tree, "href="), 0);
    free_inspect(&inspect);
}

static void a_bot_with_no_tree_shows_none(void **state) {
    (void)state;
    kb_inspect inspect = {.format = KB_TREE_HTML, .trace_iterations = 1};
    kb_advice advice;
    get_advice("game: nim", "random", &(kb_ask){.inspect = &inspect}, &advice);
    assert_false(inspect.searched);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(inspection_works_in_every_game_and_changes_nothing,
                                  report_position),
        cmocka_unit_test(a_graph_gives_the_figures_of_the_advice),
        cmocka_unit_test(a_page_is_bounded_and_stands_alone),
        cmocka_unit_test(a_bot_with_no_tree_shows_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
