// Nim as people type and see it.
#include "games/nim/state.h"
#include "interface/display.h"
#include <ctype.h>
#include <stdlib.h>

// Moves past a number and the spaces after it. Gives -1 if there is none.
static long read_digits(const char **cursor) {
    if (!isdigit((unsigned char)**cursor))
        return -1;
    char *end;
    long number = strtol(*cursor, &end, 10);
    *cursor = end + strspn(end, " ");
    return number;
}

// Editors turn a hyphen into a dash, and people leave it out.
static void skip_dash(const char **cursor) {
    if (kb_skip(cursor, "-") || kb_skip(cursor, "–") || kb_skip(cursor, "—") ||
        kb_skip(cursor, "−"))
        *cursor += strspn(*cursor, " ");
}

static bool check_taking(const nim_state *nim, long heap, long taken, kb_error *error) {
    if (heap < 1 || heap > nim->heap_count)
        return kb_refuse(error, "there is no such heap; heaps are 1 to %d", nim->heap_count);
    if (nim->heaps[heap - 1] == 0)
        return kb_refuse(error, "heap %ld is empty", heap);
    if (taken < 1)
        return kb_refuse(error, "take at least one object");
    return taken <= nim->heaps[heap - 1] ||
           kb_refuse(error, "heap %ld holds only %d", heap, nim->heaps[heap - 1]);
}

static bool read_move(const kb_state *state, const char *typed, const kb_style *style,
                      kb_move *move, kb_error *error) {
    (void)style;
    const char *cursor = typed;
    long heap = read_digits(&cursor);
    skip_dash(&cursor);
    long taken = read_digits(&cursor);
    if (heap < 0 || taken < 0 || *cursor)
        return kb_refuse(error, "\"%.40s\" is not a move; 3-2 takes two from heap 3", typed);
    if (!check_taking(nim_of(state), heap, taken, error))
        return false;
    *move = nim_move((int)heap - 1, (int)taken);
    return true;
}

static bool check_move(const kb_state *state, kb_move move, const kb_style *style,
                       kb_error *error) {
    (void)style;
    return check_taking(nim_of(state), nim_heap(move) + 1, nim_taken(move), error);
}

static void write_move(const kb_state *state, kb_move move, const kb_style *style, kb_text *out) {
    (void)state, (void)style;
    kb_text_add(out, "%d-%d", nim_heap(move) + 1, nim_taken(move));
}

const kb_notation kb_nim_notation = {
    .read_move = read_move, .check_move = check_move, .write_move = write_move};

static void draw(const kb_state *state, int viewer, const char *const *names, const kb_style *style,
                 kb_text *out) {
    (void)viewer, (void)names;
    const nim_state *nim = nim_of(state);
    for (int heap = 0; heap < nim->heap_count; heap++) {
        kb_text_add(out, kb_tr(style->lang, "Heap %d: "), heap + 1);
        for (int i = 1; i <= nim->heaps[heap]; i++)
            kb_text_add(out, i % 5 && i < nim->heaps[heap] ? "|" : "| ");
        kb_text_add(out, "(%d)\n", nim->heaps[heap]);
    }
    kb_text_add(out, "%s\n",
                nim->misere ? kb_tr(style->lang, "The last object loses.")
                            : kb_tr(style->lang, "The last object wins."));
}

static void narrate(const kb_state *state, kb_move move, const char *const *names,
                    const kb_style *style, kb_text *out) {
    kb_text_add(out, kb_tr(style->lang, "%s: %d from heap %d"), names[nim_of(state)->next],
                nim_taken(move), nim_heap(move) + 1);
    kb_text_add(out, "\n");
}

static json_t *describe(const kb_state *state, int viewer) {
    (void)viewer;
    const nim_state *nim = nim_of(state);
    json_t *heaps = json_array();
    for (int heap = 0; heap < nim->heap_count; heap++)
        json_array_append_new(heaps, json_integer(nim->heaps[heap]));
    return json_pack("{s:o}", "heaps", heaps);
}

static const kb_house_rule house_rules[] = {
    {"heaps", KB_TR("Heaps"), {0}},
    {"misere", KB_TR("The last object loses"), {0}},
    {0},
};

const kb_display kb_nim_display = {
    .draw = draw,
    .narrate = narrate,
    .help = KB_TR("Take as many objects as you like from one heap: 3-2 takes two from heap 3.\n"
                  "Whoever takes the last object wins or, under misere=on, loses.\n"),
    .describe = describe,
    .title = KB_TR("Nim"),
    .house_rules = house_rules,
};
