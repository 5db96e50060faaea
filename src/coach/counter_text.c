#include "coach/counter_text.h"

#include "base/decimal.h"
#include "coach/reason.h"

#define LIKELY 0.6F    // the least chance that is shown
#define MOST_LIKELY 6  // cards shown for a seat
#define RANK_COLUMNS 3 // at least

static void write_by_suit(const uint8_t *counts, const kb_game *game, const kb_style *style,
                          kb_text *out) {
    for (int suit = 0; suit < game->coach->suits; suit++) {
        uint8_t faces[KB_MAX_FACES];
        int count = 0;
        for (int face = suit; face < KB_MAX_FACES; face += game->coach->suits)
            if (counts[face])
                faces[count++] = (uint8_t)face;
        kb_text_add(out, "%s", count ? "  " : "");
        kb_write_faces(game, faces, count, style, out);
        kb_text_add(out, "%s", count ? "\n" : "");
    }
}

// Each rank with its count below it.
static void write_by_rank(const uint8_t *counts, const kb_setup *setup, const kb_style *style,
                          kb_text *out) {
    uint8_t pack[KB_MAX_CARDS];
    int size = setup->game->cards->pack(&setup->options, pack);
    kb_text name = {0}, below = {0};
    for (int face = pack[0]; face <= pack[size - 1]; face++) {
        kb_text_clear(&name);
        setup->game->notation->write_card(face, style, &name);
        int width = kb_columns(kb_text_string(&name), name.length);
        int columns = kb_max(width + 1, RANK_COLUMNS);
        kb_text_add(out, "%*s%s", columns - width, "", kb_text_string(&name));
        kb_text_add(&below, "%*c", columns, counts[face] ? '0' + counts[face] : '-');
    }
    kb_text_add(out, "\n%s\n", kb_text_string(&below));
    out->failed |= name.failed || below.failed;
    kb_text_free(&name);
    kb_text_free(&below);
}

static void write_notes(const kb_counter *counter, kb_lang lang, kb_text *out) {
    int wilds = 0;
    for (uint64_t faces = counter->notes.wilds; faces;)
        wilds += counter->out[kb_pop_lowest(&faces)];
    if (counter->notes.wilds)
        kb_text_add(out, kb_tr(lang, "Wilds among them: %d\n"), wilds);
    if (counter->notes.aside)
        kb_text_add(out, kb_tr(lang, "Of these cards, %d lie aside\n"), counter->notes.aside);
}

static void write_likely(const kb_counter *counter, int seat, const kb_game *game,
                         const kb_viewer *viewer, kb_text *out) {
    const float *chance = counter->chance[seat];
    uint64_t left = 0;
    for (int face = 0; face < KB_MAX_FACES; face++)
        left |= chance[face] >= LIKELY && !counter->known[seat][face] ? kb_bit(face) : 0;
    if (!left)
        return;
    kb_text_add(out, kb_tr(viewer->style.lang, "%s probably holds:"), viewer->names[seat]);
    for (int shown = 0; left && shown < MOST_LIKELY; shown++) {
        int likeliest = kb_highest(left);
        for (int face = likeliest; face >= 0; face--)
            likeliest = left >> face & 1 && chance[face] > chance[likeliest] ? face : likeliest;
        left ^= kb_bit(likeliest);
        kb_text_add(out, " ");
        game->notation->write_card(likeliest, &viewer->style, out);
        kb_text_add(out, kb_tr(viewer->style.lang, " (%.0f%%)"), 100 * chance[likeliest]);
    }
    kb_text_add(out, "\n");
}

static void write_threats(const kb_counter *counter, int seat, const kb_game *game,
                          const kb_viewer *viewer, kb_text *out) {
    kb_lang lang = viewer->style.lang;
    const char *name = viewer->names[seat];
    kb_trump_count trumps = counter->trumps[seat];
    if (game->coach->bomb_odds)
        kb_text_add(out, kb_tr(lang, "%s: chance of a bomb %.0f%%, of the rocket %.0f%%\n"), name,
                    100 * counter->bombs[seat].bomb, 100 * counter->bombs[seat].rocket);
    else if (trumps.least == trumps.most)
        kb_text_add(out, kb_tr(lang, "Trumps that %s holds: %d\n"), name, trumps.least);
    else
        kb_text_add(out, kb_tr(lang, "Trumps that %s holds: about %s (from %d to %d)\n"), name,
                    kb_decimal_of(trumps.mean, 1, lang).chars, trumps.least, trumps.most);
}

static void write_plan(const kb_plan *plan, const kb_view *view, const kb_style *style,
                       kb_text *out) {
    const kb_game *game = view->seen.setup.game;
    if (!plan->turns)
        return;
    kb_text_add(out, kb_tr(style->lang, "Your plan (turns: %d): "), plan->turns);
    for (int i = 0; i < plan->turns; i++) {
        kb_text_add(out, "%s", i ? " | " : "");
        game->notation->write_move(&view->seen.state, plan->groups[i], style, out);
    }
    kb_text_add(out, "%s", plan->spare_count ? kb_tr(style->lang, "; you may keep ") : "");
    kb_write_faces(game, plan->spare, plan->spare_count, style, out);
    kb_text_add(out, "\n");
}

void kb_write_beaten(const kb_counter *counter, const kb_view *view, kb_move move,
                     const kb_style *style, kb_text *out) {
    const kb_game *game = view->seen.setup.game;
    const kb_beaten *beaten = kb_counter_beaten(counter, game, move);
    if (!beaten)
        return;
    kb_text name = {0};
    game->notation->write_move(&view->seen.state, move, style, &name);
    kb_text_add(out, "  ");
    kb_text_add(out, kb_tr(style->lang, "Chance that they can beat %s: %.0f%%"),
                kb_text_string(&name), 100 * beaten->chance);
    if (beaten->cheaply > 0 && lroundf(100 * beaten->cheaply) < lroundf(100 * beaten->chance))
        kb_text_add(out,
                    counter->notes.trumps ? kb_tr(style->lang, " (without a trump: %.0f%%)")
                                          : kb_tr(style->lang, " (without a bomb: %.0f%%)"),
                    100 * beaten->cheaply);
    kb_text_add(out, "\n");
    out->failed |= name.failed;
    kb_text_free(&name);
}

void kb_counter_write(const kb_counter *counter, const kb_view *view, const kb_viewer *viewer,
                      kb_text *out) {
    const kb_setup *setup = &view->seen.setup;
    const kb_style *style = &viewer->style;
    uint8_t faces[KB_MAX_CARDS];
    kb_text_add(out, kb_tr(style->lang, "Cards still out: %d\n"),
                kb_counter_faces(counter->out, faces));
    if (setup->game->coach->suits)
        write_by_suit(counter->out, setup->game, style, out);
    else
        write_by_rank(counter->out, setup, style, out);
    write_notes(counter, style->lang, out);
    for (int seat = 0; seat < setup->options.seats; seat++) {
        int count = kb_counter_faces(counter->known[seat], faces);
        if (count) {
            kb_text_add(out, kb_tr(style->lang, "%s is known to hold: "), viewer->names[seat]);
            kb_write_faces(setup->game, faces, count, style, out);
            kb_text_add(out, "\n");
        }
        write_likely(counter, seat, setup->game, viewer, out);
        if (seat != view->seat && setup->game->cards->hand(&view->seen.state, seat, faces))
            write_threats(counter, seat, setup->game, viewer, out);
    }
    write_plan(&counter->plan, view, style, out);
}
