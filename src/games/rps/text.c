// Rock, paper, scissors as people type and see it.
#include "games/rps/state.h"
#include "interface/display.h"

static const char *const words[RPS_SIGNS] = {KB_TR("rock"), KB_TR("paper"), KB_TR("scissors")};

// A sign is its word in any language, or the start of that word.
static bool read_move(const kb_state *state, const char *typed, const kb_style *style,
                      kb_move *move, kb_error *error) {
    (void)state, (void)style;
    for (kb_lang lang = KB_ENGLISH; *typed && lang <= KB_CHINESE; lang++)
        for (*move = 0; *move < RPS_SIGNS; ++*move)
            if (strncmp(kb_tr(lang, words[*move]), typed, strlen(typed)) == 0)
                return true;
    return kb_refuse(error, "\"%.40s\" is not rock, paper or scissors", typed);
}

static bool check_move(const kb_state *state, kb_move move, const kb_style *style,
                       kb_error *error) {
    (void)state, (void)move, (void)style, (void)error;
    return true;
}

static const char *word_for(kb_move sign, const kb_style *style) {
    return kb_tr(style->screen ? style->lang : KB_ENGLISH, words[sign]);
}

static void write_move(const kb_state *state, kb_move move, const kb_style *style, kb_text *out) {
    (void)state;
    kb_text_add(out, "%s", word_for(move, style));
}

const kb_notation kb_rps_notation = {
    .read_move = read_move, .check_move = check_move, .write_move = write_move};

static void write_seat(const rps_state *rps, int viewer, int seat, const char *const *names,
                       const kb_style *style, kb_text *out) {
    const char *shown = rps_sees(rps, viewer, seat) ? word_for(rps->sign[seat], style)
                        : seat < rps->made          ? kb_tr(style->lang, "a hidden sign")
                                                    : "...";
    kb_text_add(out, "%s%s%s\n", names[seat], kb_tr(style->lang, ": "), shown);
}

static void draw(const kb_state *state, int viewer, const char *const *names, const kb_style *style,
                 kb_text *out) {
    for (int seat = 0; seat < 2; seat++)
        write_seat(rps_of(state), viewer, seat, names, style, out);
}

static void narrate(const kb_state *state, kb_move move, const char *const *names,
                    const kb_style *style, kb_text *out) {
    rps_state after = *rps_of(state);
    int seat = after.made++;
    after.sign[seat] = (uint8_t)move;
    write_seat(&after, KB_NOBODY, seat, names, style, out);
}

static json_t *describe(const kb_state *state, int viewer) {
    const rps_state *rps = rps_of(state);
    json_t *signs = json_array();
    for (int seat = 0; seat < rps->made; seat++)
        json_array_append_new(
            signs, json_string(rps_sees(rps, viewer, seat) ? words[rps->sign[seat]] : "?"));
    return json_pack("{s:o}", "signs", signs);
}

const kb_display kb_rps_display = {
    .draw = draw,
    .narrate = narrate,
    .help = KB_TR("Rock beats scissors, scissors beat paper, and paper beats rock.\n"
                  "Type rock, paper or scissors. Seat 2 does not see seat 1's move.\n"),
    .describe = describe,
    .title = KB_TR("Rock, paper, scissors"),
};
