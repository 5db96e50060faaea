#include "search/mcts/tree_write.h"
#include "games/registry.h"
#include "search/mcts/inspect.h"

static const char style[] =
    ":root{color-scheme:light dark;--line:#8884;--bar:#3b82f6;--more:#f59e0b}\n"
    "body{font:15px/1.45 system-ui,sans-serif;max-width:62em;margin:2em auto;padding:0 1em}\n"
    "h1{font-size:1.4em}\n"
    "pre{font:13px/1.15 ui-monospace,monospace;margin:.3em 0 .5em 1.2em;overflow-x:auto}\n"
    "details details{margin-left:.5em;padding-left:.6em;border-left:1px solid var(--line)}\n"
    "summary,.head{display:flex;gap:.8em;align-items:center;padding:.1em 0;white-space:nowrap}\n"
    "summary{cursor:pointer}summary:hover{background:var(--line)}\n"
    "summary:before{content:'\\25B8';width:.4em}[open]>summary:before{content:'\\25BE'}\n"
    ".end>summary:before{content:'\\B7'}\n"
    ".head{font-weight:600;border-bottom:1px solid var(--line);position:sticky;top:0;"
    "background:Canvas}\n"
    ".move{flex:1}.move small,.rest{opacity:.7}.rest{margin:0 0 .3em 1.2em;font-size:.9em}\n"
    ".n{flex:none;width:6.5em;text-align:right;font-variant-numeric:tabular-nums}\n"
    ".bar{flex:none;display:flex;width:10em;height:.7em;overflow:hidden}\n"
    ".bar i{flex:none;background:var(--bar)}.bar i+i{background:var(--more)}\n"
    "@media(max-width:44em){.bar{display:none}}\n";

#define BAR_EMS 4.0 // the width of a score of 1

static void add_escaped(kb_text *out, const kb_text *text, kb_tree_format format) {
    for (const char *at = kb_text_string(text); *at; at++) {
        if (format == KB_TREE_HTML && strchr("<>&", *at))
            kb_text_add(out, "&#%d;", *at);
        else if (format == KB_TREE_DOT && strchr("\"\\\n", *at))
            kb_text_add(out, "\\%c", *at == '\n' ? 'l' : *at); // \l ends a line set to the left
        else
            kb_text_add(out, "%c", *at);
    }
}

static void write_row(const kb_shown_node *node, kb_text *out) {
    kb_text_add(out, "<summary><span class=move><small>seat %d:</small> <b>", node->seat + 1);
    add_escaped(out, &node->move, KB_TREE_HTML);
    kb_text_add(out, "%s</b>", node->node == KB_ROOT ? "to move" : "");
    if (node->proof)
        kb_text_add(out, " <small>proven %s</small>", node->proof);
    kb_text_add(out, "</span><span class=n>%lld</span>", (long long)node->visits);
    if (isnan(node->mean))
        kb_text_add(out, "<span class=n></span><span class=n></span><span class=bar>");
    else
        kb_text_add(out,
                    "<span class=n>%.3f</span><span class=n>%.3f</span><span class=bar>"
                    "<i style=width:%.2fem></i><i style=width:%.2fem></i>",
                    node->mean, node->exploration, BAR_EMS * node->mean,
                    BAR_EMS * node->exploration);
    kb_text_add(out, "</span></summary>");
}

static void write_branch(const kb_shown_node *shown, int at, kb_text *out) {
    const kb_shown_node *node = &shown[at];
    kb_text_add(out, "<details%s>", at == 0 ? " open" : node->first_child ? "" : " class=end");
    write_row(node, out);
    if (node->board.length) {
        kb_text_add(out, "<pre>");
        add_escaped(out, &node->board, KB_TREE_HTML);
        kb_text_add(out, "</pre>");
    }
    kb_text_add(out, "\n");
    for (int i = node->first_child; i; i = shown[i].next_sibling)
        write_branch(shown, i, out);
    if (node->left_out)
        kb_text_add(out, "<p class=rest>Moves with few visits, not shown: %d</p>", node->left_out);
    kb_text_add(out, "</details>");
}

static void write_legend(const kb_mcts_worker *worker, kb_text *out) {
    kb_text_add(out,
                "<p>Click a move to unfold it. <b>Mean</b> is the average score, from 0 to 1, of "
                "the seat that made the move. Each iteration follows the move with the highest "
                "mean plus <b>exploration</b>, %s with c = %.3g, where n is its visits and N ",
                worker->settings.guide ? "c × prior × √N / (1 + n)" : "c × √(ln N / n)",
                worker->settings.c);
    if (worker->many_worlds)
        kb_text_add(out, "how often it was legal. What is hidden is drawn afresh for each "
                         "iteration, so a node stands for many positions and has no board.");
    else
        kb_text_add(out, "those of the node above.");
    kb_text_add(out, " The bot plays the move with the most visits.</p>\n");
}

void kb_tree_write_html(const kb_mcts_worker *worker, const kb_shown_node *shown, kb_text *out) {
    kb_text game = {0};
    kb_write_game_spec(&worker->question->view->seen.setup, &game);
    kb_text_add(out,
                "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n"
                "<meta name=viewport content=\"width=device-width,initial-scale=1\">\n"
                "<title>Kibitz search tree</title>\n<style>\n%s</style>\n<h1>Search tree: ",
                style);
    add_escaped(out, &game, KB_TREE_HTML);
    kb_text_free(&game);
    kb_text_add(out, "</h1>\n");
    write_legend(worker, out);
    kb_text_add(out, "<div class=head><span class=move>move</span><span class=n>visits</span>"
                     "<span class=n>mean</span><span class=n>exploration</span>"
                     "<span class=bar></span></div>\n");
    write_branch(shown, 0, out);
    kb_text_add(out, "\n</html>\n");
}

static void write_vertex(const kb_shown_node *shown, int at, kb_text *out) {
    const kb_shown_node *node = &shown[at];
    kb_text_add(out, "  n%d [label=\"seat %d%s", at, node->seat + 1, at ? ": " : " to move");
    add_escaped(out, &node->move, KB_TREE_DOT);
    kb_text_add(out, "\\l");
    add_escaped(out, &node->board, KB_TREE_DOT);
    kb_text_add(out, "visits %lld\\l", (long long)node->visits);
    if (!isnan(node->mean))
        kb_text_add(out, "mean %.3f\\lexploration %.3f\\l", node->mean, node->exploration);
    if (node->proof)
        kb_text_add(out, "proven %s\\l", node->proof);
    kb_text_add(out, "\"];\n");
    for (int i = node->first_child; i; i = shown[i].next_sibling) {
        double share = (double)shown[i].visits / (double)shown->visits;
        kb_text_add(out, "  n%d -> n%d [penwidth=%.2f];\n", at, i, 0.5 + 6 * sqrt(share));
        write_vertex(shown, i, out);
    }
}

void kb_tree_write_dot(const kb_shown_node *shown, kb_text *out) {
    kb_text_add(out, "digraph search {\n  rankdir=LR;\n  edge [arrowhead=none, color=steelblue];\n"
                     "  node [shape=box, fontname=monospace, fontsize=10];\n");
    write_vertex(shown, 0, out);
    kb_text_add(out, "}\n");
}
