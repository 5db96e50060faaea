#include "bots/netfile.h"

#include "classic/sigmoid_net.h"
#include "nn/shipped.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const kb_shipped_net *shipped_for(const kb_bot *bot) {
    const kb_features *features = bot->game->features;
    if (!features || !features->shipped)
        return NULL;
    for (const kb_shipped_net *net = kb_shipped_nets; net->name; net++)
        if (strcmp(net->name, features->shipped(&bot->options)) == 0)
            return net;
    return NULL;
}

bool kb_bot_has_net(const kb_bot *bot) {
    return bot->settings.file[0] || shipped_for(bot);
}

// Tells nets apart by their weights; it is no defence against forgery.
static uint64_t hash_of(const char *bytes, size_t size) {
    uint64_t hash = size;
    for (size_t at = 0; at + sizeof hash <= size; at += sizeof hash) {
        uint64_t word;
        memcpy(&word, bytes + at, sizeof word);
        hash += kb_mix(word + kb_mix(at));
    }
    return hash;
}

static const char *find_bytes(kb_net_file *file, const kb_bot *bot, const kb_host *host,
                              size_t *size, kb_error *error) {
    const kb_shipped_net *shipped = shipped_for(bot);
    if (bot->settings.file[0] && host->read_file) {
        file->name = bot->settings.file;
        return file->read = host->read_file(file->name, KB_MAX_NET_BYTES, size, error);
    }
    if (bot->settings.file[0]) {
        kb_refuse(error, "net files cannot be read here");
    } else if (!bot->game->features) {
        kb_refuse(error, "%s has no nets", bot->game->name);
    } else if (!shipped) {
        kb_refuse(error, "no net is shipped for %s: make one with `kibitz train` and add file=",
                  bot->game->name);
    } else {
        file->name = shipped->name;
        if (!shipped->bytes)
            return file->read = host->read_shipped(shipped->name, size, error);
        *size = (size_t)(shipped->end - shipped->bytes);
        return shipped->bytes;
    }
    return NULL;
}

bool kb_net_file_open(kb_net_file *file, kb_bot *bot, const kb_host *host, kb_error *error) {
    size_t size;
    *file = (kb_net_file){0};
    const char *bytes = find_bytes(file, bot, host, &size, error);
    if (!bytes)
        return false;
    if (!kb_tensors_open(&file->tensors, bytes, size, KB_NET_FORMAT, KB_PACKED_NET_VERSION, error))
        return kb_at(error, "%s", file->name);
    snprintf(bot->net_hash, sizeof bot->net_hash, "%016" PRIx64,
             hash_of(file->tensors.data, file->tensors.size));
    return true;
}

void kb_net_file_close(kb_net_file *file) {
    kb_tensors_close(&file->tensors);
    free(file->read);
}

bool kb_bot_read_model(kb_bot *bot, const kb_host *host, kb_model *model, kb_error *error) {
    kb_net_file file;
    *model = (kb_model){0};
    bool ok = kb_net_file_open(&file, bot, host, error);
    if (ok && kb_is_sigmoid_file(&file.tensors))
        ok = kb_refuse(error, "%s is a classic learner's net, which only net:file= plays",
                       file.name);
    ok = ok &&
         (kb_model_read(model, bot->game, &file.tensors, error) || kb_at(error, "%s", file.name));
    kb_net_file_close(&file);
    return ok;
}

kb_goal kb_bot_settle_goal(kb_bot *bot) {
    if (!bot->game->rules->has_stakes)
        return KB_GOAL_WIN;
    if (bot->settings.goal < 0)
        bot->settings.goal = KB_GOAL_POINTS;
    return (kb_goal)bot->settings.goal;
}
