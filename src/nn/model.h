// What a net file holds for a game: a policy, which scores moves from the mover's view, a critic,
// which scores them with every hand open, and in some games a hand model (nn/hand_model.h).
// docs/researchers/net-files.md describes the file.
#pragma once

#include "nn/net.h"
#include "nn/safetensors.h"

#define KB_NET_FORMAT "net"
#define KB_NET_VERSION 1        // that training writes
#define KB_PACKED_NET_VERSION 2 // the latest, in which layers may be packed (nn/packed_layer.h)

// The outputs for a move, all for the mover. Advantages compare the moves of one position and mean
// nothing alone; the policy's is at index kb_goal.
enum { KB_POLICY_WIN_ADVANTAGE, KB_POLICY_POINTS_ADVANTAGE, KB_POLICY_WIN_LOGIT };
// The critic's are by kb_goal too: the logit of the win chance, and the points. The next two are
// what is added to them when the other side is the training opponent, and not the net itself.
// The rest serve only training: what the next draws' kb_surprises are worth (train/draw_luck.h).
enum { KB_CRITIC_WIN_LOGIT, KB_CRITIC_POINTS, KB_CRITIC_SPARRING, KB_CRITIC_LUCK = 4 };

// Advantages are this many times the difference in win chance or in points.
#define KB_ADVANTAGE_SCALE 8.0F

// Nets give points in units of this many stakes, which makes them about as spread out as wins.
#define KB_STAKES_PER_UNIT 3.0F

// Corrects the win chances that `expert` finds with a model: logit * slope + bias. It is fitted to
// that model's self-play, so training drops it.
typedef struct {
    double slope, bias;
} kb_calibration;

typedef struct {
    const kb_game *game;
    int version;                       // of the game's features
    kb_net policy, critic, hand_model; // the last is of size 0 if there is none
    kb_calibration calibration;
} kb_model;

// A model's nets by number, for what is done to each alike.
enum { KB_POLICY, KB_CRITIC, KB_HAND_MODEL, KB_MAX_NETS };

static inline int kb_model_nets(const kb_model *model) {
    return model->hand_model.size ? KB_MAX_NETS : KB_HAND_MODEL;
}

static inline const kb_net *kb_model_net(const kb_model *model, int which) {
    return which == KB_POLICY   ? &model->policy
           : which == KB_CRITIC ? &model->critic
                                : &model->hand_model;
}

const char *kb_net_name(int which);

// A model of zeros with these three hidden widths, for the latest features. Free it whether or not
// this succeeds.
bool kb_model_create(kb_model *model, const kb_game *game, const int *widths, kb_error *error);
void kb_model_free(kb_model *model);

// Reads the hidden widths after the colon of `spec` over those that `widths` holds.
bool kb_read_widths(const char *spec, int *widths, kb_error *error);

// kb_net_use_bytes for the policy and the critic, which are run most.
bool kb_model_use_bytes(kb_model *model, kb_error *error);

// kb_net_prepare for each net.
void kb_model_prepare(const kb_model *model);

// Creates the model that a file's metadata describes, if it is for this game and its features.
bool kb_model_create_for(kb_model *model, const kb_game *game, const kb_tensor_file *file,
                         kb_error *error);

// That, with the file's weights.
bool kb_model_read(kb_model *model, const kb_game *game, const kb_tensor_file *file,
                   kb_error *error);

// Adds what kb_model_create_for reads to `metadata`.
bool kb_model_describe(const kb_model *model, json_t *metadata);

// The bytes of a net file with `metadata` in it, for the caller to free.
char *kb_model_write(const kb_model *model, json_t *metadata, size_t *size, kb_error *error);

// Refuses a file whose metadata names another game.
bool kb_check_net_game(const kb_tensor_file *file, const kb_game *game, kb_error *error);
