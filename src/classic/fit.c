#include "classic/fit.h"

#include <stdlib.h>

// The targets. The log's own weights are spread over the middle, from its lowest to its highest.
#define WINS_AT_ONCE 1.0F
#define FORKS 0.9F
#define HIGHEST_WEIGHT 0.85F
#define LOWEST_WEIGHT 0.3F
#define LETS_FORK 0.15F
#define LETS_WIN 0.0F

// A board is taught as often as it has rows, to this power. At 1 the first few boards would leave
// too little for the rest; near 0 their close calls would be fitted too roughly.
#define SHARE_POWER 0.75
#define BATCH 32
#define BATCHES_A_BOARD 12
#define LEAST_BATCHES 1000
#define MOST_BATCHES 100000
#define LEARNING_RATE 0.03F

static int compare_marks(kb_marks a, kb_marks b) {
    if (a.mine != b.mine)
        return a.mine < b.mine ? -1 : 1;
    return (a.theirs > b.theirs) - (a.theirs < b.theirs);
}

// Weights are in order too, so that their sums round alike however the log was sorted.
static int compare_rows(const void *left, const void *right) {
    const kb_log_row *a = *(const kb_log_row *const *)left, *b = *(const kb_log_row *const *)right;
    int order = compare_marks(a->marks, b->marks);
    return order ? order : (a->weight > b->weight) - (a->weight < b->weight);
}

static int compare_to_lesson(const void *marks, const void *lesson) {
    return compare_marks(*(const kb_marks *)marks, ((const kb_lesson *)lesson)->marks);
}

static kb_lesson *find(const kb_lessons *lessons, kb_marks marks) {
    return bsearch(&marks, lessons->items, lessons->count, sizeof(kb_lesson), compare_to_lesson);
}

const kb_lesson *kb_lesson_for(const kb_lessons *lessons, kb_marks marks) {
    return find(lessons, marks);
}

typedef struct {
    float lowest, highest;
} range;

static range range_of(const kb_log *log) {
    range weights = {1, 0};
    for (size_t i = 0; i < log->count; i++)
        weights = (range){fminf(weights.lowest, log->rows[i].weight),
                          fmaxf(weights.highest, log->rows[i].weight)};
    return weights;
}

// The lesson of the rows that have the first one's board.
static kb_lesson gather(const kb_log_row *const *rows, size_t count, range weights) {
    kb_lesson lesson = {.marks = rows[0]->marks};
    double sums[KB_MAX_BOARD_MOVES] = {0}, times[KB_MAX_BOARD_MOVES] = {0};
    for (size_t i = 0; i < count && compare_marks(rows[i]->marks, lesson.marks) == 0; i++) {
        sums[rows[i]->move] += rows[i]->weight - weights.lowest;
        times[rows[i]->move]++;
        lesson.made |= 1U << rows[i]->move;
        lesson.rows++;
    }
    float scale = (HIGHEST_WEIGHT - LOWEST_WEIGHT) / fmaxf(weights.highest - weights.lowest, 1e-6F);
    for (uint64_t made = lesson.made; made;) {
        int move = kb_pop_lowest(&made);
        lesson.targets[move] = LOWEST_WEIGHT + scale * (float)(sums[move] / times[move]);
    }
    return lesson;
}

// A game's last move has won if it weighs more than the opponent's move before it.
static void note_wins_and_forks(const kb_lessons *lessons, const kb_log *log) {
    for (const kb_log_row *row = log->rows; row < log->rows + log->count; row++) {
        bool wins = row->number + 1 == row->length && row->number && row->weight > row[-1].weight;
        if (!wins && !row->fork)
            continue;
        kb_lesson *lesson = find(lessons, row->marks);
        *(wins ? &lesson->wins : &lesson->forks) |= 1U << row->move;
    }
}

// The board that a row's move left for the opponent, or NULL if the game ended there.
static const kb_lesson *reply_to(const kb_lessons *lessons, const kb_log_row *row) {
    return row->number + 1 < row->length ? find(lessons, row[1].marks) : NULL;
}

// What any game shows of a board holds in all of them: a move lets the opponent win even where he
// missed his chance. Such a move is no fork, whatever it threatens.
static void reweigh(const kb_lessons *lessons, const kb_log *log) {
    const kb_log_row *end = log->rows + log->count;
    note_wins_and_forks(lessons, log);
    for (const kb_log_row *row = log->rows; row < end; row++) {
        const kb_lesson *reply = row->fork ? reply_to(lessons, row) : NULL;
        if (reply && reply->wins)
            find(lessons, row->marks)->forks &= ~(1U << row->move);
    }
    for (const kb_log_row *row = log->rows; row < end; row++) {
        kb_lesson *lesson = find(lessons, row->marks);
        const kb_lesson *reply = reply_to(lessons, row);
        float *target = &lesson->targets[row->move];
        if (lesson->wins >> row->move & 1)
            *target = WINS_AT_ONCE;
        else if (lesson->forks >> row->move & 1)
            *target = FORKS;
        else if (reply && (reply->wins || reply->forks))
            *target = reply->wins ? LETS_WIN : LETS_FORK;
    }
}

static bool gather_all(kb_lessons *lessons, const kb_log *log, const kb_log_row **sorted) {
    size_t boards = 1;
    for (size_t i = 0; i < log->count; i++)
        sorted[i] = &log->rows[i];
    qsort(sorted, log->count, sizeof(const kb_log_row *), compare_rows);
    for (size_t i = 1; i < log->count; i++)
        boards += compare_marks(sorted[i - 1]->marks, sorted[i]->marks) != 0;
    lessons->items = malloc(boards * sizeof(kb_lesson));
    range weights = range_of(log);
    double reach = 0;
    for (size_t i = 0; lessons->items && i < log->count;) {
        kb_lesson lesson = gather(sorted + i, log->count - i, weights);
        lesson.reach = reach += pow(lesson.rows, SHARE_POWER);
        lessons->items[lessons->count++] = lesson;
        i += (size_t)lesson.rows;
    }
    return lessons->items != NULL;
}

bool kb_lessons_from(kb_lessons *lessons, const kb_log *log, bool forks, kb_error *error) {
    *lessons = (kb_lessons){0};
    const kb_log_row **sorted = malloc(log->count * sizeof(const kb_log_row *));
    bool ok = sorted && gather_all(lessons, log, sorted);
    free(sorted);
    if (ok && forks)
        reweigh(lessons, log);
    return ok || kb_no_memory(error);
}

void kb_lessons_free(kb_lessons *lessons) {
    free(lessons->items);
    *lessons = (kb_lessons){0};
}

int kb_fit_batches(const kb_lessons *lessons) {
    return kb_max(LEAST_BATCHES, kb_min((int)lessons->count * BATCHES_A_BOARD, MOST_BATCHES));
}

static const kb_lesson *draw_lesson(const kb_lessons *lessons, kb_rng *rng) {
    size_t low = 0, high = lessons->count - 1;
    double reach = kb_rng_unit(rng) * lessons->items[high].reach;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (lessons->items[middle].reach > reach)
            high = middle;
        else
            low = middle + 1;
    }
    return &lessons->items[low];
}

void kb_fit(kb_classic_learner *learner, const kb_lessons *lessons, double progress) {
    for (int i = 0; i < BATCH; i++) {
        const kb_lesson *lesson = draw_lesson(lessons, &learner->rng);
        float strengths[KB_MAX_BOARD_MOVES];
        for (int move = 0; move < KB_MAX_BOARD_MOVES; move++)
            strengths[move] = (float)(lesson->made >> move & 1);
        kb_classic_learner_show(learner, lesson->marks, lesson->targets, strengths);
    }
    kb_classic_learner_step(learner, LEARNING_RATE * (float)(1 - progress));
}
