#include "cli/arena/report.h"

#include "host/chart.h"
#include <inttypes.h>
#include <stdlib.h>

#define LOG_AXIS_RATIO 30 // values that span this factor are plotted on a logarithmic axis

typedef struct {
    char chars[48];
} figure;

// "0.612 ± 0.011", or as much of that as is known.
static figure figure_of(double value, double error) {
    figure f = {"-"};
    if (isfinite(value))
        snprintf(f.chars, sizeof f.chars, "%.3f", value);
    if (isfinite(value) && isfinite(error))
        snprintf(f.chars, sizeof f.chars, "%.3f ± %.3f", value, error);
    return f;
}

static figure mean_figure(const kb_mean *mean) {
    return figure_of(kb_mean_value(mean), kb_mean_error(mean));
}

// printf pads to a number of bytes, and "±" has two.
static void print_cell(figure f) {
    printf("  %*s", strchr(f.chars, ' ') ? 15 : 14, f.chars);
}

static void print_verdict(const kb_match *match, const kb_tally *tally) {
    double margin = match->margin;
    static const char *const verdicts[] = {"undecided", "the first bot is better",
                                           "the first bot is not better by the margin"};
    printf("SPRT        %s (margin %g, LLR %.2f, bounds ±%.2f)\n", verdicts[tally->verdict], margin,
           kb_sprt_ratio(kb_tested_mean(match, tally), margin), kb_sprt_bound());
}

static void print_match(const kb_arena *arena, const kb_tally *tally) {
    for (int i = 0; i < 2; i++) {
        const kb_entrant *bot = &tally->bots[i];
        printf("%-12s%s  (%.3f ms a move%s%s)\n", i ? "against" : "bot", kb_text_string(&bot->spec),
               kb_ms_per_move(bot), bot->net_hash.length ? ", net " : "",
               kb_text_string(&bot->net_hash));
    }
    printf("deals       %d, each played %d times\n", tally->score.count, tally->seatings.count);
    if (tally->thrown_in)
        printf("thrown in   %d of the games, scored as draws\n", tally->thrown_in);
    printf("score       %s\n", mean_figure(&tally->score).chars);
    if (arena->match.adjust)
        printf("adjusted    %s  (less the luck of the draws)\n",
               mean_figure(&tally->adjusted).chars);
    if (tally->seatings.count > 2)
        printf("relative    %s  (0.5 is as good as the other seats)\n",
               mean_figure(&tally->relative).chars);
    if (arena->match.setup.game->rules->has_stakes)
        printf("points      %s\n", mean_figure(&tally->points).chars);
    printf("by seat   ");
    for (int seat = 0; seat < arena->match.setup.options.seats; seat++)
        printf("  %d: %s", seat + 1,
               figure_of(kb_mean_value(kb_seat_scores(tally, seat)), NAN).chars);
    printf("\n");
    if (arena->match.margin > 0)
        print_verdict(&arena->match, tally);
}

static void print_sweep(const kb_arena *arena) {
    bool stakes = arena->match.setup.game->rules->has_stakes;
    int width = 0;
    for (int i = 0; i < arena->begun; i++)
        width = kb_max(width, (int)arena->specs[i].length);
    printf("against %s\n\n%-*s  %14s%s  ms a move  deals\n",
           kb_text_string(&arena->pairings[0].tally.bots[1].spec), width, "bot", "score",
           stakes ? "          points" : "");
    for (int i = 0; i < arena->begun; i++) {
        const kb_tally *tally = &arena->pairings[i].tally;
        printf("%-*s", width, kb_text_string(&arena->specs[i]));
        print_cell(mean_figure(&tally->score));
        if (stakes)
            print_cell(mean_figure(&tally->points));
        printf("  %9.3f  %5d\n", kb_ms_per_move(&tally->bots[0]), tally->score.count);
    }
}

// How bot `a` did against bot `b`: from its own match if it had one, else from the reverse.
static double result_of(const kb_arena *arena, int a, int b, double *error) {
    double score = *error = NAN;
    for (const kb_pairing *p = arena->pairings; p < arena->pairings + arena->begun; p++) {
        bool own = p->bots[0] == a && p->bots[1] == b;
        if (own || (p->bots[0] == b && p->bots[1] == a && p->tally.seatings.count == 2)) {
            score = kb_mean_value(&p->tally.relative);
            score = own ? score : 1 - score;
            *error = kb_mean_error(&p->tally.relative);
        }
    }
    return score;
}

static int compare_standings(const void *left, const void *right) {
    const kb_standing *a = left, *b = right;
    double gap = fmax(b->score, -1) - fmax(a->score, -1); // fmax turns NAN into -1
    return gap > 0 ? 1 : gap < 0 ? -1 : a->bot - b->bot;
}

void kb_arena_standings(const kb_arena *arena, kb_standing *standings) {
    for (int a = 0; a < arena->spec_count; a++) {
        kb_mean mean = {0};
        for (int b = 0; b < arena->spec_count; b++) {
            double error, score = result_of(arena, a, b, &error);
            if (isfinite(score))
                kb_mean_add(&mean, score);
        }
        standings[a] = (kb_standing){a, kb_mean_value(&mean)};
    }
    qsort(standings, (size_t)arena->spec_count, sizeof *standings, compare_standings);
}

static void print_round_robin(const kb_arena *arena) {
    kb_standing standings[KB_MAX_ARENA_BOTS];
    kb_arena_standings(arena, standings);
    int width = 3;
    for (int i = 0; i < arena->spec_count; i++)
        width = kb_max(width, (int)arena->specs[i].length);
    printf("%d deals a match\n\n    %-*s  score", arena->match.deals, width, "bot");
    for (int i = 0; i < arena->spec_count; i++)
        printf("  %*s %d", i < 9 ? 12 : 11, "against", i + 1);
    for (int i = 0; i < arena->spec_count; i++) {
        printf("\n%2d  %-*s  %5s", i + 1, width, kb_text_string(&arena->specs[standings[i].bot]),
               figure_of(standings[i].score, NAN).chars);
        for (int j = 0; j < arena->spec_count; j++) {
            double error, score = result_of(arena, standings[i].bot, standings[j].bot, &error);
            print_cell(figure_of(score, error));
        }
    }
    printf("\n");
}

static void print_forfeits(const kb_tally *tally) {
    for (int i = 0; i < 2; i++)
        if (tally->bots[i].forfeits)
            printf("%s forfeited %d of its games against %s; the first time: %s\n",
                   kb_text_string(&tally->bots[i].spec), tally->bots[i].forfeits,
                   kb_text_string(&tally->bots[1 - i].spec), tally->bots[i].first_forfeit.message);
}

void kb_arena_print(const kb_arena *arena) {
    printf("%s, seed %" PRIu64 ", kibitz " KB_VERSION "\n", kb_text_string(&arena->game),
           arena->match.seed);
    if (arena->mode == KB_SINGLE_MATCH)
        print_match(arena, &arena->pairings[0].tally);
    else if (arena->mode == KB_SWEEP)
        print_sweep(arena);
    else
        print_round_robin(arena);
    for (int i = 0; i < arena->begun; i++)
        print_forfeits(&arena->pairings[i].tally);
    if (arena->interrupted)
        printf("Interrupted in match %d of %d, after %d of its deals.\n", arena->begun,
               arena->pairing_count, arena->pairings[arena->begun - 1].tally.score.count);
}

static int compare_points(const void *left, const void *right) {
    const kb_chart_point *a = left, *b = right;
    return (a->x > b->x) - (a->x < b->x);
}

bool kb_arena_plot(const kb_arena *arena, const char *first, kb_output *file, kb_error *error) {
    kb_chart_point points[KB_MAX_ARENA_BOTS] = {0};
    int count = arena->begun;
    bool numbers = true;
    for (int i = 0; i < count; i++) {
        char *end;
        const kb_mean *score = &arena->pairings[i].tally.score;
        points[i] = (kb_chart_point){strtod(arena->values[i], &end), kb_mean_value(score),
                                     kb_mean_error(score), NULL};
        numbers = numbers && !*end;
    }
    for (int i = 0; !numbers && i < count; i++) {
        points[i].x = i;
        points[i].label = arena->values[i];
    }
    qsort(points, (size_t)count, sizeof *points, compare_points);
    kb_text title = {0}, image = {0};
    kb_text_add(&title, "%s against %s in %s", first,
                kb_text_string(&arena->specs[arena->spec_count - 1]), kb_text_string(&arena->game));
    bool log_x =
        count > 0 && points[0].x > 0 && points[count - 1].x >= LOG_AXIS_RATIO * points[0].x;
    kb_chart_write(&(kb_chart){kb_text_string(&title), arena->swept, "score ± standard error",
                               points, count, log_x},
                   &image);
    bool written = kb_output_write_text(file, &image, error);
    kb_text_free(&title);
    kb_text_free(&image);
    return written;
}
