#include "arena/stats.h"
#include "host/chart.h"
#include "support/records.h"

#include <math.h>

#define MARGIN 0.02
#define TRIALS 2000

static void a_mean_has_its_standard_error(void **state) {
    (void)state;
    kb_mean mean = {0};
    assert_true(isnan(kb_mean_value(&mean)));
    kb_mean_add(&mean, 1);
    assert_true(isnan(kb_mean_error(&mean)));
    kb_mean_add(&mean, 2);
    kb_mean_add(&mean, 6);
    assert_true(kb_mean_value(&mean) == 3);
    assert_true(fabs(kb_mean_error(&mean) - sqrt(7.0 / 3)) < 1e-12);
}

// The share of tests that say "better" when a deal's mean is `score`, and the share `decisive` of
// deals goes wholly to one bot while the rest are split.
static double share_accepted(double score, double decisive) {
    kb_rng rng = kb_rng_from(1);
    double win = 0.5 + (score - 0.5) / decisive;
    int accepted = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        kb_mean mean = {0};
        while (kb_sprt_verdict(&mean, MARGIN) == KB_UNDECIDED)
            kb_mean_add(&mean, kb_rng_unit(&rng) >= decisive ? 0.5 : kb_rng_unit(&rng) < win);
        accepted += kb_sprt_verdict(&mean, MARGIN) == KB_BETTER;
    }
    return (double)accepted / TRIALS;
}

static void sprt_keeps_its_error_rates(void **state) {
    (void)state;
    const double spreads[] = {0.05, 0.3, 1};
    const double most = KB_SPRT_RISK + 3 * sqrt(KB_SPRT_RISK / TRIALS);
    for (int i = 0; i < KB_COUNT(spreads); i++) {
        double false_gains = share_accepted(0.5, spreads[i]);
        double missed_gains = 1 - share_accepted(0.5 + MARGIN, spreads[i]);
        print_message("decisive %.2f: errors %.3f, %.3f\n", spreads[i], false_gains, missed_gains);
        assert_true(false_gains < most && missed_gains < most);
    }
}

static void sprt_ends_when_every_deal_is_split(void **state) {
    (void)state;
    kb_mean mean = {0};
    while (mean.count < 1000 && kb_sprt_verdict(&mean, MARGIN) == KB_UNDECIDED)
        kb_mean_add(&mean, 0.5);
    assert_int_equal(kb_sprt_verdict(&mean, MARGIN), KB_NOT_BETTER);
    assert_true(mean.count > 100);
}

static void a_chart_copes_with_too_few_points(void **state) {
    (void)state;
    const kb_chart_point points[] = {{10, NAN, NAN, NULL}, {10, 1, NAN, NULL}, {10, 1, 0, NULL}};
    for (int count = 0; count <= KB_COUNT(points); count++) {
        kb_text svg = {0};
        kb_chart_write(&(kb_chart){"a<b\xff", "x", "y", points, count, count % 2}, &svg);
        assert_non_null(strstr(svg.chars, ">a&#60;b </text>"));
        assert_null(strstr(svg.chars, "nan"));
        assert_null(strstr(svg.chars, "inf"));
        assert_int_equal(strstr(svg.chars, "<circle") != NULL, count > 1);
        kb_text_free(&svg);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mean_has_its_standard_error),
        cmocka_unit_test(sprt_keeps_its_error_rates),
        cmocka_unit_test(sprt_ends_when_every_deal_is_split),
        cmocka_unit_test(a_chart_copes_with_too_few_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
