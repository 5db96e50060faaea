#include "cli/follow/session.h"

#include "cli/record_comments.h"

// Only a file with this comment is written to again: another may hold more than one seat saw.
#define FOLLOWED_COMMENT KB_FOLLOWED_COMMENT " `kibitz follow --from FILE` goes on\n"

bool kb_follow_autosave(kb_follow_session *session, kb_error *error) {
    if (!session->follower.now.started)
        return true;
    kb_text text = {0};
    kb_follow_write(&session->follower, &text);
    kb_text_add(&text, KB_SEAT_COMMENT "%d\n" FOLLOWED_COMMENT, session->follower.seat + 1);
    bool written = kb_output_write_text(&session->file, &text, error);
    kb_text_free(&text);
    return written;
}
