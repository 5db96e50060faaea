// The textbook three-layer net of the classic learners: an input for each cell of a board, one
// hidden layer of sigmoids, and a sigmoid output for each move. docs/researchers/net-files.md
// describes its file.
#pragma once

#include "interface/board.h"
#include "nn/model.h"

// Reading a net changes nothing in it, so threads may share one.
typedef struct {
    const kb_game *game;
    const kb_board *board;
    int hidden;
    kb_layer layers[2]; // their rows are padded to a multiple of KB_LANES
    size_t size;        // of the parameters
    kb_half *parameters;
    const kb_kernels *kernels;
} kb_sigmoid_net;

// One run through a net: its outputs, by move, and the inputs of each layer.
typedef struct {
    float outputs[KB_MAX_BOARD_MOVES];
    uint32_t index[2][KB_MAX_WIDTH + KB_LANES];
    float value[2][KB_MAX_WIDTH + KB_LANES];
    int count[2];
} kb_sigmoid_pass;

// The game's board. Refuses a game that has none.
const kb_board *kb_board_of(const kb_game *game, kb_error *error);

// A net of zeros, with 1 to KB_MAX_WIDTH hidden units. Free it whether or not this succeeds.
bool kb_sigmoid_create(kb_sigmoid_net *net, const kb_game *game, int hidden, kb_error *error);
void kb_sigmoid_free(kb_sigmoid_net *net);

// A cell's input is 1 for the mover's mark, -1 for the other seat's, and 0 if it is empty.
void kb_sigmoid_run(const kb_sigmoid_net *net, kb_marks marks, kb_sigmoid_pass *pass);

// Backpropagation: adds the gradient of one run to `gradient`, which is laid out as the parameters
// are. `logit_gradients` is the loss's derivative by each of the KB_MAX_BOARD_MOVES output logits.
void kb_sigmoid_gradient(const kb_sigmoid_net *net, kb_sigmoid_pass *pass,
                         const float *logit_gradients, float *gradient);

// Whether a net file says that it holds such a net.
bool kb_is_sigmoid_file(const kb_tensor_file *file);

// Creates the net that such a file holds. Free it whether or not this succeeds.
bool kb_sigmoid_read(kb_sigmoid_net *net, const kb_game *game, const kb_tensor_file *file,
                     kb_error *error);

// The bytes of a net file that says which method made it, for the caller to free.
char *kb_sigmoid_write(const kb_sigmoid_net *net, const char *method, int64_t games, size_t *size,
                       kb_error *error);
