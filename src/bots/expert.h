// The inside of an `expert` bot, for the coach.
#pragma once

#include "bots/bot.h"
#include "search/expert/setup.h"

// The nets and solvers of a bot that was opened as `expert`; NULL if its game has no net.
const kb_expert *kb_bot_expert(const kb_bot *bot);
