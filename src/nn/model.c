#include "nn/model.h"

#include "nn/packed_layer.h"
#include <stdio.h>

#define ARCHITECTURE "sparse-relu"
#define MAX_TENSORS (KB_MAX_NETS * (1 + KB_MAX_STACKS * KB_STACK_LAYERS))

// These are stored names.
const char *kb_net_name(int which) {
    return which == KB_POLICY ? "policy" : which == KB_CRITIC ? "critic" : "reader";
}

// Files name only the policy's widths, so this rule is part of their format.
static kb_shape hand_model_shape(int words, int stacks, const int *widths) {
    return (kb_shape){
        words,
        stacks,
        {kb_min(widths[0], 256), kb_min(widths[1], 96), kb_min(widths[1], 64), KB_MAX_OUTPUTS}};
}

static bool has_nets(const kb_game *game, kb_error *error) {
    return game->features || kb_refuse(error, "%s has no nets", game->name);
}

static bool create(kb_model *model, const kb_game *game, int version, const int *widths,
                   kb_error *error) {
    kb_input_words words = game->features->words[version - 1];
    int stacks = game->features->stacks;
    *model = (kb_model){.game = game, .version = version, .calibration = {.slope = 1}};
    kb_shape policy = {words.policy, stacks, {widths[0], widths[1], widths[2], KB_OUTPUTS}};
    kb_shape critic = policy;
    critic.words = words.critic;
    bool ok = kb_net_create(&model->policy, &policy) && kb_net_create(&model->critic, &critic);
    if (ok && words.hand_model) {
        kb_shape hand_model = hand_model_shape(words.hand_model, stacks, widths);
        ok = kb_net_create(&model->hand_model, &hand_model);
    }
    return ok || kb_no_memory(error);
}

bool kb_model_create(kb_model *model, const kb_game *game, const int *widths, kb_error *error) {
    *model = (kb_model){0};
    return has_nets(game, error) && create(model, game, game->features->version, widths, error);
}

void kb_model_free(kb_model *model) {
    kb_net_free(&model->policy);
    kb_net_free(&model->critic);
    kb_net_free(&model->hand_model);
}

bool kb_model_use_bytes(kb_model *model, kb_error *error) {
    return (kb_net_use_bytes(&model->policy) && kb_net_use_bytes(&model->critic)) ||
           kb_no_memory(error);
}

void kb_model_prepare(const kb_model *model) {
    for (int which = 0; which < kb_model_nets(model); which++)
        kb_net_prepare(kb_model_net(model, which));
}

bool kb_check_net_game(const kb_tensor_file *file, const kb_game *game, kb_error *error) {
    const char *name = kb_tensors_note(file, "game");
    return strcmp(name, game->name) == 0 ||
           kb_refuse(error, "it was trained for %.40s, not for %s", name, game->name);
}

bool kb_read_widths(const char *spec, int *widths, kb_error *error) {
    static const kb_option options[] = {{"first", KB_OPTION_INT, 0, KB_LANES, KB_MAX_WIDTH, NULL},
                                        {"second", KB_OPTION_INT, 4, KB_LANES, KB_MAX_WIDTH, NULL},
                                        {"third", KB_OPTION_INT, 8, KB_LANES, KB_MAX_WIDTH, NULL},
                                        {0}};
    if (!kb_spec_read(spec, options, widths, error))
        return false;
    for (int i = 0; i < KB_STACK_LAYERS; i++) {
        int unit = i ? KB_LANES : KB_FIXED_LANES;
        if (widths[i] == 0 || widths[i] % unit != 0)
            return kb_refuse(error, "%s takes a multiple of %d", options[i].name, unit);
    }
    return true;
}

static bool read_widths(const kb_tensor_file *file, int *widths, kb_error *error) {
    const char *architecture = kb_tensors_note(file, "architecture");
    return (kb_spec_is(architecture, ARCHITECTURE) &&
            kb_read_widths(architecture, widths, error)) ||
           kb_refuse(error, "unknown architecture \"%.80s\"", architecture);
}

bool kb_model_create_for(kb_model *model, const kb_game *game, const kb_tensor_file *file,
                         kb_error *error) {
    int widths[KB_STACK_LAYERS] = {0};
    uint64_t version;
    *model = (kb_model){0};
    if (!kb_check_net_game(file, game, error) || !read_widths(file, widths, error) ||
        !has_nets(game, error))
        return false;
    const char *features = kb_tensors_note(file, "features");
    if (!kb_read_number(features, &version) || version < 1 ||
        version > (uint64_t)game->features->version)
        return kb_refuse(error, "its features are of version %.20s, and this Kibitz reads up to %d",
                         features, game->features->version);
    return create(model, game, (int)version, widths, error);
}

static bool read_calibration(const kb_tensor_file *file, kb_calibration *calibration,
                             kb_error *error) {
    static const kb_option options[] = {
        {"slope", KB_OPTION_REAL, offsetof(kb_calibration, slope), 0, 10, NULL},
        {"bias", KB_OPTION_REAL, offsetof(kb_calibration, bias), -10, 10, NULL},
        {0}};
    const char *note = kb_tensors_note(file, "calibration");
    return !*note ||
           (kb_spec_is(note, "logit") && kb_spec_read(note, options, calibration, error)) ||
           kb_refuse(error, "unknown calibration \"%.80s\"", note);
}

static kb_tensor tensor_of(const kb_net *net, const kb_layer *layer) {
    return (kb_tensor){.bytes_each = sizeof(kb_half),
                       .rows = (size_t)layer->inputs + 1,
                       .columns = (size_t)layer->width,
                       .data = net->parameters + layer->offset};
}

static int list_net(const kb_net *net, const char *name, kb_tensor *tensors) {
    kb_tensor *next = tensors;
    *next = tensor_of(net, &net->first);
    snprintf(next->name, sizeof next->name, "%s.first", name);
    for (uint8_t stack = 0; stack < net->shape.stacks; stack++) {
        for (int i = 0; i < KB_STACK_LAYERS; i++) {
            *++next = tensor_of(net, &net->stacks[stack][i]);
            snprintf(next->name, sizeof next->name, "%s.stack%d.%d", name, stack, i);
        }
    }
    return (int)(next - tensors) + 1;
}

static int list_tensors(const kb_model *model, kb_tensor *tensors) {
    int count = 0;
    for (int which = 0; which < kb_model_nets(model); which++)
        count += list_net(kb_model_net(model, which), kb_net_name(which), tensors + count);
    return count;
}

bool kb_model_read(kb_model *model, const kb_game *game, const kb_tensor_file *file,
                   kb_error *error) {
    kb_tensor tensors[MAX_TENSORS];
    bool ok = kb_model_create_for(model, game, file, error) &&
              read_calibration(file, &model->calibration, error);
    int count = ok ? list_tensors(model, tensors) : 0;
    for (int i = 0; ok && i < count; i++)
        ok = kb_layer_read(file, &tensors[i], error);
    if (ok)
        kb_model_prepare(model);
    return ok;
}

bool kb_model_describe(const kb_model *model, json_t *metadata) {
    const int *widths = model->policy.shape.widths;
    json_t *more = json_pack(
        "{ss so so}", "game", model->game->name, "features", json_sprintf("%d", model->version),
        "architecture",
        json_sprintf(ARCHITECTURE ":first=%d,second=%d,third=%d", widths[0], widths[1], widths[2]));
    return json_object_update_new(metadata, more) == 0;
}

char *kb_model_write(const kb_model *model, json_t *metadata, size_t *size, kb_error *error) {
    kb_tensor tensors[MAX_TENSORS];
    if (!kb_model_describe(model, metadata)) {
        kb_no_memory(error);
        return NULL;
    }
    return kb_tensors_write(tensors, list_tensors(model, tensors), metadata, size, error);
}
