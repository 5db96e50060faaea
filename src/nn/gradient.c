#include "nn/gradient.h"

#include "base/bits.h"

#define MAX_INPUTS (KB_MAX_INPUT_WORDS * 64)
#define MOST_TOTAL (INT16_MAX - KB_QUEUED_RUNS) // which leaves room for each run's rounding

// Slopes of this share of the root mean square are always kept. That leaves out about half, and
// adds under 5% to the gradient's variance.
#define SURE_SIZE 0.7F
#define LEAST_CHANCE 0.1F

// Adds a layer's gradient, and writes the deltas of the units below that were on. `below` has a
// place for the biases' input too.
static void back_through(const kb_net *net, const kb_layer *layer, float *gradient,
                         const float *deltas, kb_sparse active, float *below) {
    net->kernels->backward(below, gradient + layer->offset, net->parameters + layer->offset,
                           layer->width, deltas, &active);
}

// Turns a run's activations into their deltas, and adds the sizes of those to `sizes`.
static void add_second_layer(const kb_net *net, float *gradient, kb_gradient_queue *queue,
                             int number, float *sizes) {
    const kb_queued_run run = queue->runs[number];
    const kb_layer *layer = &net->stacks[run.stack][0];
    uint32_t index[KB_MAX_WIDTH + 1];
    float below[KB_MAX_WIDTH + 1];
    kb_sparse units = {index, queue->value + run.units, queue->runs[number + 1].units - run.units};
    for (int i = 0; i < units.count; i++)
        index[i] = queue->index[run.units + i];
    back_through(net, layer, gradient, queue->second_deltas + number * layer->width, units, below);
    for (int i = 0; i < units.count - 1; i++) {
        float delta = units.value[i] = below[index[i]] + run.sparsity_penalty;
        sizes[index[i]] += fabsf(delta);
    }
}

// A stretch of the first layer's units. Each unit has a fixed point of its own, at which no sum of
// its deltas can overflow.
typedef struct {
    int first, width;
    float steps[KB_QUEUE_PANEL], scales[KB_QUEUE_PANEL]; // of the fixed point, and their inverses
} panel;

// Gives each run the total of its own deltas and its descendants', and `all` that of every run. It
// takes the panel's units off the front of each run's list, which ends with the biases' input.
static void total_deltas(const kb_net *net, kb_gradient_queue *queue, const panel *p,
                         kb_fixed *all) {
    memset(queue->totals, 0, (size_t)queue->count * (size_t)p->width * sizeof(kb_fixed));
    for (int run = 0, first = p->first, width = p->width; run < queue->count; run++) {
        int i = queue->runs[run].units;
        for (int unit; (unit = queue->index[i] - first) < width; i++) {
            float delta = queue->value[i] * p->scales[unit];
            queue->totals[run * width + unit] = (kb_fixed)(int)(delta + copysignf(0.5F, delta));
        }
        queue->runs[run].units = i;
    }
    for (int run = queue->count - 1; run >= 0; run--) {
        int parent = queue->runs[run].parent;
        net->kernels->patch(parent < 0 ? all : queue->totals + parent * p->width,
                            queue->totals + run * p->width, p->width, &(kb_change){0}, 1);
    }
}

// A counting sort. Row i's changes end at ends[i].
static void sort_changes(kb_gradient_queue *queue, int rows, int *ends) {
    for (int i = 0; i < queue->runs[queue->count].changes; i++)
        ends[queue->changes[i] / 2 + 1]++;
    for (int row = 1; row < rows; row++)
        ends[row] += ends[row - 1];
    for (int run = 0, i = 0; run < queue->count; run++)
        for (int end = queue->runs[run + 1].changes; i < end; i++)
            queue->by_row[ends[queue->changes[i] / 2]++] =
                (kb_change)(2 * run + queue->changes[i] % 2);
}

// The first layer's gradient is patched as its sums are. A row gains a run's total where its input
// comes on and loses it where it goes off, and so gets the deltas of just the runs that had it on.
static void add_first_layer(const kb_net *net, float *gradient, kb_gradient_queue *queue,
                            const panel *p, const int *ends) {
    _Alignas(64) kb_fixed sums[KB_QUEUE_PANEL] = {0};
    int width = net->first.width, rows = net->first.inputs;
    total_deltas(net, queue, p, sums);
    net->kernels->add_scaled(gradient + rows * width + p->first, sums, p->steps, p->width);
    for (int row = 0, first = 0; row < rows; first = ends[row++]) {
        if (ends[row] == first)
            continue;
        float *out = gradient + row * width + p->first;
        for (int at = 0; at < p->width; at += KB_LANES)
            __builtin_prefetch(out + at, 1);
        memset(sums, 0, sizeof sums);
        net->kernels->patch(sums, queue->totals, p->width, queue->by_row + first,
                            ends[row] - first);
        net->kernels->add_scaled(out, sums, p->steps, p->width);
    }
}

static void add_queued(const kb_net *net, float *gradient, kb_gradient_queue *queue) {
    float sizes[KB_MAX_WIDTH] = {0};
    int ends[MAX_INPUTS + 1] = {0};
    for (int stack = 0; stack < net->shape.stacks; stack++)
        for (int run = 0; run < queue->count; run++)
            if (queue->runs[run].stack == stack)
                add_second_layer(net, gradient, queue, run, sizes);
    sort_changes(queue, net->first.inputs, ends);
    for (panel p = {0}; p.first < net->first.width; p.first += p.width) {
        p.width = kb_min(KB_QUEUE_PANEL, net->first.width - p.first);
        for (int unit = 0; unit < p.width; unit++) {
            p.steps[unit] = (sizes[p.first + unit] + 1e-12F) / MOST_TOTAL;
            p.scales[unit] = 1 / p.steps[unit];
        }
        add_first_layer(net, gradient, queue, &p, ends);
    }
    memset(queue->recent, 0, sizeof queue->recent);
    queue->count = queue->runs[0].units = 0;
}

static bool has_room(const kb_net *net, const kb_gradient_queue *queue) {
    const kb_queued_run *next = &queue->runs[queue->count];
    const int *widths = net->shape.widths, runs = queue->count + 1;
    return runs <= KB_QUEUED_RUNS && runs * widths[1] < KB_COUNT(queue->second_deltas) &&
           next->units + widths[0] < KB_COUNT(queue->index) &&
           next->changes + net->first.inputs + KB_FIXED_LANES <= KB_COUNT(queue->changes);
}

// Lists the next run's changes from the nearest recent input. A place in `recent` that no run has
// had yet holds the empty input.
static void queue_input(const kb_net *net, kb_gradient_queue *queue, const kb_input *input) {
    kb_queued_run *run = &queue->runs[queue->count];
    int words = net->shape.words, last = queue->count - 1;
    int near = net->kernels->nearest(queue->recent, input->words, words);
    run->parent = near > last ? -1 : last - (last - near) % KB_NEAR;
    run->stack = input->stack;
    run[1].changes =
        run->changes + net->kernels->compare(queue->recent + near * words, input->words, words,
                                             queue->changes + run->changes);
    memcpy(queue->recent + queue->count % KB_NEAR * words, input->words,
           (size_t)words * sizeof *input->words);
}

static void queue_units(kb_gradient_queue *queue, const kb_pass *pass) {
    kb_queued_run *run = &queue->runs[queue->count];
    run[1].units = run->units + pass->count[0];
    memcpy(queue->index + run->units, pass->first_index,
           (size_t)pass->count[0] * sizeof *queue->index);
    float *values = queue->value + run->units;
    for (int i = 0, count = pass->count[0]; i < count; i++)
        values[i] = (float)pass->first_value[i] * (1 / KB_FIXED_ONE);
}

void kb_gradient_add(const kb_net *net, float *gradient, kb_gradient_queue *queue,
                     const kb_input *input, kb_pass *pass, const float *slopes,
                     float sparsity_penalty) {
    if (!has_room(net, queue))
        add_queued(net, gradient, queue);
    _Alignas(64) float third[KB_MAX_WIDTH + 1];
    const float *deltas = slopes;
    for (int i = KB_STACK_LAYERS - 1; i > 0; i--) {
        const kb_layer *layer = &net->stacks[input->stack][i];
        float *below = i > 1 ? third : queue->second_deltas + queue->count * layer->inputs;
        memset(below, 0, (size_t)layer->inputs * sizeof *below);
        back_through(net, layer, gradient, deltas,
                     (kb_sparse){pass->index[i - 1], pass->value[i - 1], pass->count[i]}, below);
        deltas = below;
    }
    queue_input(net, queue, input);
    queue_units(queue, pass);
    queue->runs[queue->count++].sparsity_penalty = sparsity_penalty;
}

void kb_gradient_close(const kb_net *net, float *gradient, kb_gradient_queue *queue) {
    if (queue->count > 0)
        add_queued(net, gradient, queue);
}

float kb_gradient_draw(kb_slope_sizes *sizes, float (*slopes)[KB_OUTPUTS], int runs, kb_rng *rng) {
    float squares = 0;
    for (int run = 0; run < runs; run++)
        for (int i = 0; i < KB_OUTPUTS; i++)
            squares += slopes[run][i] * slopes[run][i];
    squares /= (float)runs;
    sizes->squares += squares;
    float sure = SURE_SIZE * SURE_SIZE * sizes->squares / ++sizes->draws;
    if (squares >= sure)
        return 1;
    float chance = fmaxf(sqrtf(squares / sure), LEAST_CHANCE);
    if (kb_rng_unit(rng) >= chance)
        return 0;
    for (int run = 0; run < runs; run++)
        for (int i = 0; i < KB_OUTPUTS; i++)
            slopes[run][i] /= chance;
    return 1 / chance;
}
