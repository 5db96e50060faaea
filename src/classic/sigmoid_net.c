#include "classic/sigmoid_net.h"

#include "nn/evaluator.h"
#include <stdlib.h>

#define ARCHITECTURE "sigmoid"

_Static_assert(KB_MAX_BOARD_MOVES % KB_LANES == 0, "the outputs fill whole vectors");

const kb_board *kb_board_of(const kb_game *game, kb_error *error) {
    if (game->features && game->features->board)
        return game->features->board;
    kb_refuse(error, "%s is not played on a board of cells", game->name);
    return NULL;
}

static size_t size_of(const kb_layer *layer) {
    return ((size_t)layer->inputs + 1) * (size_t)layer->width;
}

bool kb_sigmoid_create(kb_sigmoid_net *net, const kb_game *game, int hidden, kb_error *error) {
    *net = (kb_sigmoid_net){.game = game,
                            .board = kb_board_of(game, error),
                            .hidden = hidden,
                            .kernels = kb_kernels_best()};
    if (!net->board)
        return false;
    int padded = (hidden + KB_LANES - 1) / KB_LANES * KB_LANES;
    net->layers[0] = (kb_layer){0, net->board->cells, padded};
    net->layers[1] = (kb_layer){size_of(&net->layers[0]), hidden, KB_MAX_BOARD_MOVES};
    net->size = net->layers[1].offset + size_of(&net->layers[1]);
    net->parameters = kb_aligned_zeros(net->size * sizeof(kb_half));
    return net->parameters || kb_no_memory(error);
}

void kb_sigmoid_free(kb_sigmoid_net *net) {
    free(net->parameters);
    net->parameters = NULL;
}

static void add_input(kb_sigmoid_pass *pass, int layer, int index, float value) {
    pass->index[layer][pass->count[layer]] = (uint32_t)index;
    pass->value[layer][pass->count[layer]++] = value;
}

static kb_sparse inputs_of(kb_sigmoid_pass *pass, int layer) {
    return (kb_sparse){pass->index[layer], pass->value[layer], pass->count[layer]};
}

// The biases are the row of one more input, which is always 1.
static void sum_layer(const kb_sigmoid_net *net, int which, kb_sigmoid_pass *pass, float *sums) {
    const kb_layer *layer = &net->layers[which];
    add_input(pass, which, layer->inputs, 1);
    kb_sparse inputs = inputs_of(pass, which);
    net->kernels->gather(sums, net->parameters + layer->offset, layer->width, &inputs);
}

void kb_sigmoid_run(const kb_sigmoid_net *net, kb_marks marks, kb_sigmoid_pass *pass) {
    float sums[KB_MAX_WIDTH];
    pass->count[0] = pass->count[1] = 0;
    for (uint64_t marked = marks.mine | marks.theirs; marked;) {
        int cell = kb_pop_lowest(&marked);
        add_input(pass, 0, cell, marks.mine >> cell & 1 ? 1 : -1);
    }
    sum_layer(net, 0, pass, sums);
    for (int unit = 0; unit < net->hidden; unit++)
        add_input(pass, 1, unit, kb_sigmoid(sums[unit]));
    sum_layer(net, 1, pass, sums);
    for (int move = 0; move < net->board->moves; move++)
        pass->outputs[move] = kb_sigmoid(sums[move]);
}

void kb_sigmoid_gradient(const kb_sigmoid_net *net, kb_sigmoid_pass *pass,
                         const float *logit_gradients, float *gradient) {
    const kb_layer *first = &net->layers[0], *last = &net->layers[1];
    kb_sparse cells = inputs_of(pass, 0), units = inputs_of(pass, 1);
    float deltas[KB_MAX_WIDTH + KB_LANES];
    net->kernels->backward(deltas, gradient + last->offset, net->parameters + last->offset,
                           last->width, logit_gradients, &units);
    for (int unit = 0; unit < net->hidden; unit++)
        deltas[unit] *= units.value[unit] * (1 - units.value[unit]);
    for (int unit = net->hidden; unit < first->width; unit++)
        deltas[unit] = 0;
    net->kernels->scatter(gradient, first->width, deltas, &cells);
}

static void list_tensors(const kb_sigmoid_net *net, kb_tensor *tensors) {
    tensors[0] = (kb_tensor){.name = "hidden"};
    tensors[1] = (kb_tensor){.name = "output"};
    for (int i = 0; i < KB_COUNT(net->layers); i++) {
        tensors[i].bytes_each = sizeof(kb_half);
        tensors[i].rows = (size_t)net->layers[i].inputs + 1;
        tensors[i].columns = (size_t)net->layers[i].width;
        tensors[i].data = net->parameters + net->layers[i].offset;
    }
}

bool kb_is_sigmoid_file(const kb_tensor_file *file) {
    return kb_spec_is(kb_tensors_note(file, "architecture"), ARCHITECTURE);
}

bool kb_sigmoid_read(kb_sigmoid_net *net, const kb_game *game, const kb_tensor_file *file,
                     kb_error *error) {
    static const kb_option options[] = {{"hidden", KB_OPTION_INT, 0, 1, KB_MAX_WIDTH, NULL}, {0}};
    const char *architecture = kb_tensors_note(file, "architecture");
    int hidden = 0;
    kb_tensor tensors[2];
    *net = (kb_sigmoid_net){0};
    if (!kb_check_net_game(file, game, error))
        return false;
    if (!kb_spec_read(architecture, options, &hidden, error) || hidden == 0)
        return kb_refuse(error, "unknown architecture \"%.80s\"", architecture);
    if (!kb_sigmoid_create(net, game, hidden, error))
        return false;
    list_tensors(net, tensors);
    return kb_tensors_read(file, &tensors[0], error) && kb_tensors_read(file, &tensors[1], error);
}

char *kb_sigmoid_write(const kb_sigmoid_net *net, const char *method, int64_t games, size_t *size,
                       kb_error *error) {
    kb_tensor tensors[2];
    char *bytes = NULL;
    json_t *metadata = kb_tensors_metadata(KB_NET_FORMAT, KB_NET_VERSION);
    json_t *more = json_pack("{ss so ss so}", "game", net->game->name, "architecture",
                             json_sprintf(ARCHITECTURE ":hidden=%d", net->hidden), "method", method,
                             "games", json_sprintf("%lld", (long long)games));
    list_tensors(net, tensors);
    if (json_object_update_new(metadata, more) == 0)
        bytes = kb_tensors_write(tensors, KB_COUNT(tensors), metadata, size, error);
    else
        kb_no_memory(error);
    json_decref(metadata);
    return bytes;
}
