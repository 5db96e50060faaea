// A seat and a game's spec or a record, such as "1 durak", then the lines typed to follow it.
#include "check.h"
#include "follow/entries.h"
#include "follow/saving.h"
#include "follow/story.h"
#include "games/registry.h"

// What the player would be asked next, and what would be saved.
static kb_text standing(const kb_follower *follower) {
    kb_text text = {0};
    kb_follow_question asked = kb_follow_ask(follower);
    kb_text_add(&text, "%s\n", asked.text);
    for (int i = 0; i < asked.readings.count; i++)
        kb_follow_write_reading(follower, asked.readings.moves[i], &(kb_style){0}, &text);
    if (follower->now.started)
        kb_follow_write(follower, &text);
    return text;
}

static void check_resumes(const kb_follower *follower) {
    kb_error error = {.lang = follower->style.lang};
    kb_text saved = {0};
    kb_follower resumed;
    check_reads_back(&follower->now.record);
    kb_follow_write(follower, &saved);
    REQUIRE(kb_follow_open_from(&resumed, kb_text_string(&saved), follower->seat, &error));
    kb_text_free(&saved);
    require_same_text(written(&follower->now.record), written(&resumed.now.record));
    kb_follow_free(&resumed);
}

static void hear(kb_follower *follower, const char *line) {
    kb_error error = {.lang = follower->style.lang};
    kb_text before = standing(follower);
    int lines = follower->entries.made;
    bool waited = follower->entries.waiting || follower->change != KB_NO_CHANGE;
    if (!accepted(kb_follow_input(follower, line, &error), &error)) {
        require_same_text(before, standing(follower));
    } else if (follower->entries.made > lines && !follower->entries.waiting && !waited &&
               follower->change == KB_NO_CHANGE) {
        REQUIRE(kb_follow_input(follower, "undo", &error));
        require_same_text(before, standing(follower));
        REQUIRE(kb_follow_input(follower, "redo", &error));
        kb_text story = {0};
        REQUIRE(kb_follow_story(follower, &(kb_style){true, false, error.lang}, &story, &error));
        kb_follow_write_outcome(follower, &(kb_style){true, false, error.lang}, &story);
        kb_text_free(&story);
    } else {
        kb_text_free(&before);
    }
}

static bool open_game(kb_follower *follower, const char *line, kb_error *error) {
    kb_setup setup;
    int seat = *line - '1';
    if (seat < 0 || seat >= KB_MAX_SEATS)
        return false;
    if (kb_setup_from_spec(line + 1, &setup, error))
        return accepted(kb_follow_open(follower, &setup, seat, error), error);
    return accepted(kb_follow_open_from(follower, line + 1, seat, error), error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size), *rest = text;
    kb_error error = {.lang = (kb_lang)(size % (KB_CHINESE + 1))};
    kb_follower follower = {0};
    if (open_game(&follower, kb_split(&rest, "\n"), &error)) {
        while (rest)
            hear(&follower, kb_split(&rest, "\n"));
        if (follower.now.started)
            check_resumes(&follower);
    }
    kb_follow_free(&follower);
    free(text);
    return 0;
}
