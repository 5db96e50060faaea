// The text of a record.
#include "check.h"
#include "interface/hidden.h"
#include "table/show.h"

// A view names no card of another hand or of the deck, unless all have seen it or the seat drew it.
static void check_named_cards(const kb_view *view) {
    const kb_deal *deal = &view->seen.setup.deal;
    for (int slot = 0; slot < deal->size && !view->seen.setup.options.open; slot++) {
        bool closed = deal->place[slot] < KB_MAX_SEATS || deal->place[slot] == KB_IN_DECK;
        bool own = view->seat != KB_NOBODY && view->seen.trace.holder[slot] == view->seat;
        bool laid_open = view->seen.trace.open_hands >> deal->place[slot] & 1;
        REQUIRE(deal->face[slot] == KB_UNSEEN || !closed || own || laid_open ||
                deal->shown >> slot & 1);
    }
}

// Another whole game that fits the view must give the same view, or the view tells too much.
static void check_hides(const kb_view *view) {
    kb_rng rng = kb_rng_from(1);
    kb_error error = {0};
    kb_world world;
    kb_view_sample(view, &rng, &world);
    kb_record other;
    REQUIRE(kb_record_begin(&other, &world.setup, &error));
    for (int i = 0; i < view->seen.count; i++)
        REQUIRE(kb_record_play(&other, view->seen.moves[i], &(kb_style){0}, &error));
    // The world also names what the seat has seen and the record has left as `?`.
    const kb_deal *deal = &view->seen.setup.deal;
    uint64_t own = kb_trace_held(&view->seen.trace, deal, view->seat, view->seen.count);
    if (!(kb_deal_unseen(deal) & own) && !deal->missed && !deal->narrow_faces &&
        kb_check_facts(other.setup.game, &view->seen.state, &error)) {
        kb_view again;
        REQUIRE(kb_view_of(&again, &other, view->seat, &error));
        require_same_text(written(&view->seen), written(&again.seen));
        kb_view_free(&again);
    }
    kb_record_free(&other);
}

static void check_view(const kb_record *record, int seat) {
    kb_error error = {0};
    kb_view view;
    REQUIRE(kb_view_of(&view, record, seat, &error));
    kb_text text = written(&view.seen);
    REQUIRE(!strstr(kb_text_string(&text), "seed"));
    check_reads_back(&view.seen);
    check_named_cards(&view);
    check_hides(&view);
    const kb_viewer viewer = {seat, {"A", "B", "C", "D", "E", "F"}, {.screen = true}};
    REQUIRE(kb_show_table(record, &viewer, &text, &error));
    REQUIRE(kb_show_story(record, 0, &viewer, &text, &error));
    kb_text_free(&text);
    kb_view_free(&view);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size);
    kb_error error = {.lang = (kb_lang)(size % (KB_CHINESE + 1))};
    kb_record record;
    if (accepted(kb_record_read(&record, text, &error), &error)) {
        check_reads_back(&record);
        for (int seat = KB_NOBODY; seat < record.setup.options.seats; seat++)
            check_view(&record, seat);
    }
    kb_record_free(&record);
    free(text);
    return 0;
}
