#include "cli/follow/entries.h"

bool kb_follow_is_change(const char *line, kb_text *out) {
    static const char *const commands[] = {KB_TR("redo"), KB_TR("mend|fix"), KB_TR("insert"),
                                           KB_TR("drop|delete")};
    for (int i = 0; i < KB_COUNT(commands); i++) {
        const char *rest = kb_prompt_match(line, commands[i]);
        if (rest) {
            kb_prompt_spell(commands[i], KB_ENGLISH, out);
            kb_text_add(out, " %s", rest);
            return true;
        }
    }
    return false;
}

void kb_follow_print_entries(const kb_follow_session *session, int first) {
    const kb_follower *follower = &session->follower;
    kb_lang lang = session->style.lang;
    if (!kb_follow_listed(follower))
        puts(kb_tr(lang, "there are no entries yet"));
    for (int i = kb_max(first - 1, 0); i < kb_follow_listed(follower); i++) {
        if (i == follower->entries.made)
            puts(kb_tr(lang, "These wait, and are not in the game:"));
        printf("%4d  %s\n", i + 1, kb_follow_string(follower, follower->entries.items[i].text));
    }
}

void kb_follow_print_waiting(kb_follow_session *session) {
    kb_follower *follower = &session->follower;
    kb_error misfit = {.lang = session->style.lang};
    int number = follower->entries.made + 1;
    if (!follower->entries.waiting)
        return;
    if (kb_follow_check_waiting(follower, &misfit)) {
        printf(kb_tr(misfit.lang, "Entry %d fits now: type redo to go on with it.\n"), number);
        return;
    }
    printf(kb_tr(misfit.lang, "Entry %d does not fit: %s\n"), number, misfit.message);
    printf(kb_tr(misfit.lang, "Type mend %d and what happened, drop %d, or what came before it.\n"
                              "Just drop forgets all that wait.\n"),
           number, number);
    if (kb_follow_can_redo(follower))
        fputs(kb_tr(misfit.lang, "If that meaning is right, type redo.\n"), stdout);
}
