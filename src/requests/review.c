// `review`: each choice of a seat, judged from what that seat could see at the time.
#include "requests/kind.h"

#include "follow/review_parts.h"
#include "requests/review_summary.h"

static json_t *remarks_of(kb_request *request, const kb_verdict *it, kb_lang lang) {
    json_t *list = json_array();
    for (int i = 0; i < kb_remark_count(it->explanation); i++) {
        kb_text text = {0};
        kb_remark remark = kb_remark_write(it, i, &(kb_style){.screen = true, .lang = lang}, &text);
        kb_reply_append(request, list,
                        json_pack("{ss sb so so so}", "kind", remark.kind, "certain",
                                  remark.certain, "text", kb_json_text(&text), "share",
                                  kb_json_figure(remark.shares[KB_PLAYED]), "better_share",
                                  kb_json_figure(remark.shares[KB_BETTER])));
    }
    return list;
}

static json_t *movers_of(kb_request *request, const kb_record *deal, const kb_shown_line *line) {
    const kb_rules *rules = deal->setup.game->rules;
    kb_state state = deal->state;
    json_t *list = json_array();
    for (int i = 0; i < line->length; i++) {
        kb_reply_append(request, list, kb_json_seat(kb_mover(rules, &state, line->moves[i])));
        rules->apply(&state, line->moves[i]);
    }
    return list;
}

static json_t *shown_of(kb_request *request, const kb_explanation *e) {
    static const char *const keys[][2] = {{"line", "seats"}, {"better", "better_seats"}};
    json_t *shown = json_pack("{so so si sb}", "record", kb_json_record(&e->deal), "share",
                              kb_json_figure(e->share), "deals", e->deals, "exact", e->exact);
    for (int i = 0; i < 2; i++) {
        const kb_shown_line *line = &e->lines[i];
        kb_reply_set(request, shown, keys[i][0],
                     kb_json_variation(request, e->deal.setup.game, &e->deal.state, line->moves,
                                       line->length));
        kb_reply_set(request, shown, keys[i][1], movers_of(request, &e->deal, line));
    }
    return shown;
}

static void add_explanation(kb_request *request, json_t *choice, const kb_verdict *it,
                            kb_lang lang) {
    const kb_explanation *e = it->explanation;
    const char *costs = it->costs_points ? "points" : "win";
    kb_reply_set(request, choice, "costs", e ? json_string(costs) : json_null());
    kb_reply_set(request, choice, "kind", e ? json_string(e->mistake.kind) : json_null());
    kb_reply_set(request, choice, "kind_name",
                 e ? json_string(kb_tr(lang, e->mistake.name)) : json_null());
    kb_reply_set(request, choice, "why", e ? remarks_of(request, it, lang) : json_null());
    kb_reply_set(request, choice, "shown", e ? shown_of(request, e) : json_null());
}

static json_t *choice_of(kb_request *request, const kb_game *game, const kb_verdict *it,
                         kb_lang lang) {
    json_t *choice = json_pack("{si so so so ss?}", "ply", it->ply + 1, "move",
                               kb_json_move(game, &it->state, it->move), "best",
                               kb_json_move(game, &it->state, it->best), "loss",
                               kb_json_figure(it->loss), "mark", kb_mark_name(it->mark));
    kb_reply_set(request, choice, "error", kb_json_figure(it->error));
    kb_reply_set(request, choice, "win", kb_json_figure(it->win));
    kb_reply_set(request, choice, "points", kb_json_figure(it->points));
    kb_reply_set(request, choice, "points_loss", kb_json_figure(it->points - it->move_points));
    kb_reply_set(request, choice, "value", kb_json_value(it->best_value));
    kb_reply_set(request, choice, "line",
                 it->length ? kb_json_variation(request, game, &it->state, it->line, it->length)
                            : json_null());
    kb_reply_set(request, choice, "reason", kb_json_reason(game, &it->reason, lang));
    kb_reply_set(request, choice, "fault",
                 it->mark ? kb_json_reason(game, &it->fault, lang) : json_null());
    add_explanation(request, choice, it, lang);
    return choice;
}

static void write_review(kb_request *request, json_t *reply, const kb_game *game,
                         const kb_review *review, kb_lang lang) {
    json_t *moves = json_array();
    for (int i = 0; i < review->count; i++)
        kb_reply_append(request, moves, choice_of(request, game, &review->choices[i], lang));
    kb_reply_set(request, reply, "moves", moves);
    kb_reply_set(request, reply, "summary", kb_json_summary(review, lang));
    kb_reply_set(request, reply, "turning_point",
                 kb_json_count(review->turning_point ? review->turning_point->ply + 1 : -1));
}

// A ply counts the moves of one record, so each earlier part has an object of its own.
static bool write_part(void *context, const kb_record *part, const kb_review *review,
                       kb_error *error) {
    kb_request *request = context;
    if (part == &request->record) {
        write_review(request, request->reply, part->setup.game, review, error->lang);
        return true;
    }
    json_t *object = json_object();
    kb_reply_set(request, object, "record", kb_json_record(part));
    write_review(request, object, part->setup.game, review, error->lang);
    kb_reply_append(request, json_object_get(request->reply, "earlier"), object);
    return true;
}

// `left_out` has room for the plies of any record.
static bool read_stand_ins(const kb_request *request, bool *left_out, kb_error *error) {
    const json_t *plies = kb_request_field(request, "stand_in");
    bool ok = !plies || json_is_array(plies);
    for (size_t i = 0; ok && i < json_array_size(plies); i++) {
        json_int_t ply = json_integer_value(json_array_get(plies, i));
        ok = ply >= 1 && ply <= request->record.count;
        if (ok)
            left_out[ply - 1] = true;
    }
    return ok || kb_refuse(error, "\"stand_in\" must be a list of plies from 1 to %d",
                           request->record.count);
}

static bool answer(kb_request *request, kb_error *error) {
    bool left_out[KB_MAX_RECORD_MOVES] = {0};
    kb_review_ask ask = {.seat = kb_shown_seat(&request->record),
                         .left_out = left_out,
                         .host = &request->responder->host,
                         .stop = request->responder->stop};
    const char *text = NULL;
    if (!kb_request_text(request, "record", &text, error) ||
        !kb_request_seat(request, &ask.seat, error) || !read_stand_ins(request, left_out, error) ||
        !kb_request_seed(request, &ask.seed, error) ||
        !kb_request_int(request, "ms", 1, KB_MAX_REVIEW_MS, &ask.ms, error))
        return false;
    if (ask.seat == KB_NOBODY)
        return kb_refuse(error, "the request needs \"seat\"");
    kb_reply_set(request, request->reply, "seat", kb_json_seat(ask.seat));
    kb_reply_set(request, request->reply, "earlier", json_array());
    return kb_review_parts(text, &request->record, &ask, write_part, request, error);
}

const kb_request_kind kb_review_request = {
    "review", {"record", "seat", "seed", "ms", "stand_in"}, answer};
