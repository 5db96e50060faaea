#include "cli/print_review.h"

#include "cli/cli.h"

bool kb_print_review(const kb_review *review, const kb_game *game, const kb_style *style,
                     bool brief, kb_error *error) {
    kb_text text = {0};
    kb_review_write(review, game, style, brief, &text);
    bool complete = !text.failed;
    kb_cli_print_text(&text);
    return complete || kb_no_memory(error);
}

bool kb_review_and_print(const kb_record *record, const kb_review_ask *ask, const kb_style *style,
                         bool brief, kb_error *error) {
    kb_review review;
    if (!kb_review_game(&review, record, ask, error))
        return false;
    bool ok = kb_print_review(&review, record->setup.game, style, brief, error);
    kb_review_free(&review);
    return ok;
}
