#include "bots/kind.h"

bool kb_bot_check_exact(const kb_bot *bot, const kb_view *view, kb_error *error) {
    if (kb_view_is_exact(view))
        return true;
    return kb_refuse(error, "%s needs to see everything: add open=on to the game, or use ismcts",
                     bot->name);
}
