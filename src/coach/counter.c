#include "coach/counter.h"

#include "coach/reason.h"
#include "search/belief/card_odds.h"

#define DOUBT 0.01F    // so that only a certainty is printed as 0% or 100%
#define LIKELY 0.6F    // the least chance that is shown
#define MOST_LIKELY 6  // cards shown for a seat
#define RANK_COLUMNS 3 // at least

// Moves the view's placeholder cards from `known` to `out`.
static void remove_placeholders(const kb_view *view, kb_counter *counter) {
    const kb_filled *filled = &view->seen.filled;
    bool exact = kb_view_is_exact(view);
    for (uint64_t rest = filled->loose; rest;) {
        int slot = kb_pop_lowest(&rest);
        int face = filled->deal.face[slot], pile = kb_view_pile(view, slot);
        bool other = pile < KB_MAX_SEATS && pile != view->seat;
        if (other && exact)
            continue;
        counter->out[face]++;
        if (other)
            counter->known[pile][face]--;
    }
}

static float printable(float chance) {
    return chance > 0 && chance < 1 ? fminf(fmaxf(chance, DOUBT), 1 - DOUBT) : chance;
}

void kb_counter_of(const kb_view *view, const kb_advice *advice, kb_counter *counter) {
    const kb_setup *setup = &view->seen.setup;
    *counter = (kb_counter){0};
    if (!setup->game->cards)
        return;
    for (int seat = 0; seat < setup->options.seats; seat++) {
        uint8_t faces[KB_MAX_CARDS];
        int count =
            seat == view->seat ? 0 : setup->game->cards->hand(&view->seen.state, seat, faces);
        for (int i = 0; i < count; i++)
            counter->known[seat][faces[i]]++;
    }
    remove_placeholders(view, counter);
    if (setup->game->coach && setup->game->coach->counter_notes)
        counter->notes = setup->game->coach->counter_notes(&view->seen.state);
    kb_card_odds odds;
    if (advice && advice->has_cards)
        odds = advice->cards;
    else
        kb_blind_card_odds(view, &odds);
    for (int seat = 0; seat < setup->options.seats; seat++) {
        for (int face = 0; seat != view->seat && face < KB_MAX_FACES; face++) {
            counter->chance[seat][face] = printable(odds.of[seat][face]);
            counter->out[face] += counter->known[seat][face];
        }
    }
}

int kb_counter_faces(const uint8_t *counts, uint8_t *faces) {
    int count = 0;
    for (int face = 0; face < KB_MAX_FACES; face++)
        for (int i = 0; i < counts[face]; i++)
            faces[count++] = (uint8_t)face;
    return count;
}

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
        kb_text_add(out, " (%.0f%%)", 100 * chance[likeliest]);
    }
    kb_text_add(out, "\n");
}

void kb_counter_write(const kb_counter *counter, const kb_setup *setup, const kb_viewer *viewer,
                      kb_text *out) {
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
    }
}
