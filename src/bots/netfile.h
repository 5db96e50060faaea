// Finding a bot's net: the file that its spec names, or the one shipped for its game.
#pragma once

#include "bots/kind.h"
#include "nn/model.h"

typedef struct {
    kb_tensor_file tensors;
    const char *name; // for messages
    char *read;       // the bytes, if they came from a file
} kb_net_file;

// Whether the spec names a net, or one is shipped.
bool kb_bot_has_net(const kb_bot *bot);

// Also sets the bot's net_hash. Close the file whether or not this succeeds.
bool kb_net_file_open(kb_net_file *file, kb_bot *bot, const kb_host *host, kb_error *error);
void kb_net_file_close(kb_net_file *file);

// Opens the file, reads it and closes it. Free the model whether or not this succeeds.
bool kb_bot_read_model(kb_bot *bot, const kb_host *host, kb_model *model, kb_error *error);

// What the bot plays for: its `goal`, by default points. A game without stakes has only wins.
kb_goal kb_bot_settle_goal(kb_bot *bot);

#define KB_NET_OPTIONS                                                                             \
    KB_BOT_OPTION(goal, KB_OPTION_CHOICE, 0, 0, "win|points"),                                     \
        KB_BOT_OPTION(file, KB_OPTION_TEXT, 0, 0, NULL)
