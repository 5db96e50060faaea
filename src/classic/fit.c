#include "classic/fit.h"

#include <stdlib.h>

// The targets. The log's own weights are spread over the middle, from its lowest to its highest.
#define WINS_AT_ONCE 1.0F
#define FORKS 0.9F
#define HIGHEST_WEIGHT 0.85F
#define LOWEST_WEIGHT 0.3F
#define LETS_FORK 0.15F
#define LETS_WIN 0.0F

// A board is sampled in proportion to its rows, to this power. At 1 the opening boards would crowd
// out the rest; near 0 their close choices would be fitted too roughly.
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

static int compare_to_example(const void *marks, const void *example) {
    return compare_marks(*(const kb_marks *)marks, ((const kb_fit_example *)example)->marks);
}

static kb_fit_example *find(const kb_fit_dataset *dataset, kb_marks marks) {
    return bsearch(&marks, dataset->items, dataset->count, sizeof(kb_fit_example),
                   compare_to_example);
}

const kb_fit_example *kb_fit_example_for(const kb_fit_dataset *dataset, kb_marks marks) {
    return find(dataset, marks);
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

// The example made of the rows that have the first one's board.
static kb_fit_example gather(const kb_log_row *const *rows, size_t count, range weights) {
    kb_fit_example example = {.marks = rows[0]->marks};
    double sums[KB_MAX_BOARD_MOVES] = {0}, times[KB_MAX_BOARD_MOVES] = {0};
    for (size_t i = 0; i < count && compare_marks(rows[i]->marks, example.marks) == 0; i++) {
        sums[rows[i]->move] += rows[i]->weight - weights.lowest;
        times[rows[i]->move]++;
        example.made |= 1U << rows[i]->move;
        example.rows++;
    }
    float scale = (HIGHEST_WEIGHT - LOWEST_WEIGHT) / fmaxf(weights.highest - weights.lowest, 1e-6F);
    for (uint64_t made = example.made; made;) {
        int move = kb_pop_lowest(&made);
        example.targets[move] = LOWEST_WEIGHT + scale * (float)(sums[move] / times[move]);
    }
    return example;
}

// A game's last move has won if it weighs more than the opponent's move before it.
static void note_wins_and_forks(const kb_fit_dataset *dataset, const kb_log *log) {
    for (const kb_log_row *row = log->rows; row < log->rows + log->count; row++) {
        bool wins = row->number + 1 == row->length && row->number && row->weight > row[-1].weight;
        if (!wins && !row->fork)
            continue;
        kb_fit_example *example = find(dataset, row->marks);
        *(wins ? &example->wins : &example->forks) |= 1U << row->move;
    }
}

// The board that a row's move left for the opponent, or NULL if the game ended there.
static const kb_fit_example *reply_to(const kb_fit_dataset *dataset, const kb_log_row *row) {
    return row->number + 1 < row->length ? find(dataset, row[1].marks) : NULL;
}

// What any game shows of a board holds in all of them: a move lets the opponent win even where he
// missed his chance. Such a move is no fork, whatever it threatens.
static void reweigh(const kb_fit_dataset *dataset, const kb_log *log) {
    const kb_log_row *end = log->rows + log->count;
    note_wins_and_forks(dataset, log);
    for (const kb_log_row *row = log->rows; row < end; row++) {
        const kb_fit_example *reply = row->fork ? reply_to(dataset, row) : NULL;
        if (reply && reply->wins)
            find(dataset, row->marks)->forks &= ~(1U << row->move);
    }
    for (const kb_log_row *row = log->rows; row < end; row++) {
        kb_fit_example *example = find(dataset, row->marks);
        const kb_fit_example *reply = reply_to(dataset, row);
        float *target = &example->targets[row->move];
        if (example->wins >> row->move & 1)
            *target = WINS_AT_ONCE;
        else if (example->forks >> row->move & 1)
            *target = FORKS;
        else if (reply && (reply->wins || reply->forks))
            *target = reply->wins ? LETS_WIN : LETS_FORK;
    }
}

static bool gather_all(kb_fit_dataset *dataset, const kb_log *log, const kb_log_row **sorted) {
    size_t boards = 1;
    for (size_t i = 0; i < log->count; i++)
        sorted[i] = &log->rows[i];
    qsort(sorted, log->count, sizeof(const kb_log_row *), compare_rows);
    for (size_t i = 1; i < log->count; i++)
        boards += compare_marks(sorted[i - 1]->marks, sorted[i]->marks) != 0;
    dataset->items = malloc(boards * sizeof(kb_fit_example));
    range weights = range_of(log);
    double cumulative_weight = 0;
    for (size_t i = 0; dataset->items && i < log->count;) {
        kb_fit_example example = gather(sorted + i, log->count - i, weights);
        example.cumulative_weight = cumulative_weight += pow(example.rows, SHARE_POWER);
        dataset->items[dataset->count++] = example;
        i += (size_t)example.rows;
    }
    return dataset->items != NULL;
}

bool kb_fit_dataset_from(kb_fit_dataset *dataset, const kb_log *log, bool forks, kb_error *error) {
    *dataset = (kb_fit_dataset){0};
    const kb_log_row **sorted = malloc(log->count * sizeof(const kb_log_row *));
    bool ok = sorted && gather_all(dataset, log, sorted);
    free(sorted);
    if (ok && forks)
        reweigh(dataset, log);
    return ok || kb_no_memory(error);
}

void kb_fit_dataset_free(kb_fit_dataset *dataset) {
    free(dataset->items);
    *dataset = (kb_fit_dataset){0};
}

int kb_fit_batches(const kb_fit_dataset *dataset) {
    return kb_max(LEAST_BATCHES, kb_min((int)dataset->count * BATCHES_A_BOARD, MOST_BATCHES));
}

static const kb_fit_example *sample_example(const kb_fit_dataset *dataset, kb_rng *rng) {
    size_t low = 0, high = dataset->count - 1;
    double cumulative_weight = kb_rng_unit(rng) * dataset->items[high].cumulative_weight;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (dataset->items[middle].cumulative_weight > cumulative_weight)
            high = middle;
        else
            low = middle + 1;
    }
    return &dataset->items[low];
}

void kb_fit(kb_classic_learner *learner, const kb_fit_dataset *dataset, double progress) {
    for (int i = 0; i < BATCH; i++) {
        const kb_fit_example *example = sample_example(dataset, &learner->rng);
        float loss_weights[KB_MAX_BOARD_MOVES];
        for (int move = 0; move < KB_MAX_BOARD_MOVES; move++)
            loss_weights[move] = (float)(example->made >> move & 1);
        kb_classic_learner_add_gradient(learner, example->marks, example->targets, loss_weights);
    }
    kb_classic_learner_step(learner, LEARNING_RATE * (float)(1 - progress));
}
