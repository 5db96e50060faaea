#include "follow/story.h"

#include "coach/reason.h"
#include "follow/naming.h"
#include "interface/display.h"
#include <limits.h>
#include <stdio.h>

void kb_follow_name_seats(const kb_follower *follower, const kb_style *style,
                          kb_follow_viewer *named) {
    named->viewer = (kb_viewer){.seat = follower->seat, .style = *style};
    for (int seat = 0; seat < KB_MAX_SEATS; seat++) {
        snprintf(named->names[seat], sizeof named->names[seat], kb_tr(style->lang, "Player %d"),
                 seat + 1);
        named->viewer.names[seat] =
            seat == follower->seat ? kb_tr(style->lang, "You") : named->names[seat];
    }
}

// A line may take a `done` out of the record, so the moves that it made start where the two differ.
static int first_new_move(const kb_record *before, const kb_record *after) {
    int same = 0;
    while (same < kb_min(after->count, before->count) && after->moves[same] == before->moves[same])
        same++;
    return same;
}

static bool narrate(const kb_follower *follower, const kb_record *before, const kb_record *after,
                    const kb_style *style, kb_text *out, kb_error *error) {
    kb_follow_viewer named;
    kb_follow_name_seats(follower, style, &named);
    return kb_show_story(after, first_new_move(before, after), &named.viewer, out, error);
}

bool kb_follow_story(const kb_follower *follower, const kb_style *style, kb_text *out,
                     kb_error *error) {
    int made = follower->entries.made;
    return !made || !follower->now.started ||
           narrate(follower, &follower->before[made - 1].record, &follower->now.record, style, out,
                   error);
}

// A hash of the kinds of the moves from `first` on, and of whether each is the user's. Where cards
// were laid, the passes that they implied do not count.
static uint64_t sense_of(const kb_record *record, int first, int seat) {
    const kb_game *game = record->setup.game;
    kb_setup start = kb_record_start(record);
    kb_rng rng = kb_rng_from(0);
    kb_state state = {0};
    uint64_t cards = 0, words = 0;
    game->rules->begin(&start, &state);
    for (int i = 0; game->display->explain && i < record->count; i++) {
        kb_move move = record->moves[i];
        bool silent =
            game->rules->free_order && kb_without_seat(move) == game->rules->free_order->decline;
        if (i >= first && !silent) {
            kb_move_facts facts = {.target = KB_UNSEEN};
            game->display->explain(&state, move, &facts);
            uint64_t *hash = facts.count ? &cards : &words;
            *hash = kb_mix(*hash + 1 + (kb_mover(game->rules, &state, move) == seat));
            for (const char *letter = facts.kind; *letter; letter++)
                *hash = kb_mix(*hash + (uint64_t)*letter);
        }
        kb_replay_move(game->rules, &state, move, &rng);
    }
    return cards ? cards : words;
}

// What is not cards, such as a suit, stays as it was typed. So do the strokes between them.
static void write_typed_cards(const kb_follower *follower, const char *line, kb_text *out) {
    const kb_setup *setup = &follower->setup;
    kb_text typed = {0};
    kb_text_add(&typed, "%s", line);
    for (char *rest = typed.chars; rest;) {
        uint8_t faces[KB_MAX_CARDS];
        const char *piece = kb_split(&rest, "/");
        int count =
            setup->game->notation->read_cards(&setup->options, piece, faces, &(kb_error){0});
        if (count > 0 && !memchr(faces, KB_UNSEEN, (size_t)count))
            kb_write_faces(setup->game, faces, count, &follower->style, out);
        else
            kb_text_add(out, "%s", piece);
        kb_text_add(out, "%s", rest ? "/" : "");
    }
    kb_text_free(&typed);
}

// A question, less its hint on how to type, and the answer with its cards as people see them.
static void write_answer(const kb_follower *follower, const kb_follow_question *asked,
                         const char *line, kb_text *out) {
    static const char *const with_cards[] = {"hand", "trump", "discard", "table",
                                             "draw", "kitty", "open",    "wild"};
    bool example = strcmp(asked->key, "table") == 0 && strchr(asked->text, '/');
    const char *hint = strstr(asked->text, example ? ", " : " (");
    const char *wide = strstr(asked->text, example ? "，" : "（");
    hint = hint ? hint : wide;
    kb_text_add(out, "%.*s%s ", hint ? (int)(hint - asked->text) : INT_MAX, asked->text,
                !hint          ? ""
                : hint == wide ? "？"
                               : "?");
    bool cards = false;
    for (int i = 0; i < KB_COUNT(with_cards); i++)
        cards |= strcmp(asked->key, with_cards[i]) == 0;
    kb_follow_skip_draw(&line);
    if (cards && *line)
        write_typed_cards(follower, line, out);
    else
        kb_text_add(out, "%s", *line ? line : "—");
}

// The cards that a line has named besides its moves, as in `done +8c`.
static void write_named(const kb_follower *follower, const kb_deal *before, const kb_deal *after,
                        kb_text *out) {
    uint8_t faces[KB_MAX_CARDS];
    int count = 0;
    for (uint64_t slots = kb_deal_unseen(before) & ~kb_deal_unseen(after); slots;)
        faces[count++] = after->face[kb_pop_lowest(&slots)];
    kb_text_add(out, "%s", count ? " · +" : "");
    kb_write_faces(follower->setup.game, faces, count, &follower->style, out);
}

bool kb_follow_describe(const kb_follower *follower, int count, const kb_follow_entry *entry,
                        const kb_follow_state *next, kb_text *out, uint64_t *sense,
                        kb_error *error) {
    const kb_follow_state *before = kb_follow_after(follower, count);
    const char *line = kb_follow_string(follower, entry->line);
    kb_follow_question asked = kb_follow_ask_after(follower, count);
    kb_text story = {0};
    bool moved = before->started && strcmp(asked.key, "open") != 0 &&
                 first_new_move(&before->record, &next->record) < next->record.count;
    bool ok = !moved ||
              narrate(follower, &before->record, &next->record, &follower->style, &story, error);
    for (char *rest = story.chars; rest && *rest;)
        kb_text_add(out, "%s%s", out->length ? " · " : "", kb_split(&rest, "\n"));
    kb_text_free(&story);
    *sense = 0;
    if (moved) {
        write_named(follower, &before->record.setup.deal, &next->record.setup.deal, out);
        *sense =
            sense_of(&next->record, first_new_move(&before->record, &next->record), follower->seat);
    } else if (!before->started && strcmp(line, "midway") == 0) {
        kb_text_add(out, "%s", kb_tr(follower->style.lang, "The game is under way"));
    } else {
        asked.key = next->readings.count ? "table" : asked.key;
        write_answer(follower, &asked, line, out);
    }
    return ok && (!out->failed || kb_no_memory(error));
}

void kb_follow_write_reading(const kb_follower *follower, kb_move move, const kb_style *style,
                             kb_text *out) {
    const kb_game *game = follower->setup.game;
    const kb_state *state = &follower->now.record.state;
    kb_move_facts facts = {.target = KB_UNSEEN};
    game->display->explain(state, move, &facts);
    game->notation->write_move(state, move, style, out);
    kb_text_add(out, "  (%s)", kb_tr(style->lang, facts.kind));
}

void kb_follow_write_outcome(const kb_follower *follower, const kb_style *style, kb_text *out) {
    const kb_record *record = &follower->now.record;
    const kb_game *game = record->setup.game;
    kb_result result;
    if (!follower->now.started || kb_record_turn(record) != KB_NOBODY ||
        !kb_record_result(record, &result, &(kb_error){0}) ||
        kb_thrown_in(&result, record->setup.options.seats))
        return;
    if (game->rules->has_stakes)
        kb_text_add(out, kb_tr(style->lang, "Your points: %+.0f\n"), result.points[follower->seat]);
    kb_follow_viewer named;
    kb_follow_name_seats(follower, style, &named);
    if (game->following && game->following->write_outcome)
        game->following->write_outcome(&record->state, named.viewer.names, style, out);
}
