// Why a marked move is wrong: what is certain, what tends to follow, and a deal that shows it. Like
// the verdict, it comes from the seat's view alone.
#pragma once

#include "coach/finding.h"
#include "coach/verdict.h"

typedef struct {
    kb_move moves[KB_MAX_SHOWN]; // moves of the game: one that is out of turn has its seat
    int length;
    bool ends; // the game is over after it
} kb_shown_line;

typedef struct kb_explanation {
    kb_mistake mistake;
    kb_reason fact; // certain, unlike the findings; its kind may be NULL
    kb_finding findings[KB_MAX_FINDINGS];
    int finding_count;
    int deals; // that were played out

    kb_record deal;         // a typical one, with every card named, before the move
    kb_shown_line lines[2]; // in it, after KB_PLAYED and KB_BETTER
    float share;            // of the deals that go as it does after the played move
    bool exact, solved;     // no other deal fits the view; and both lines are best play
} kb_explanation;

typedef struct {
    int deals;        // to play out; three times as many if they show nothing
    kb_limits limits; // `iterations` are the solver's nodes
    uint64_t seed;
} kb_explain_ask;

// Gives a marked verdict its explanation, and any verdict the points that it lacks.
bool kb_explain(kb_verdict *verdict, const kb_view *view, kb_bot *expert, const kb_explain_ask *ask,
                kb_error *error);
void kb_explanation_free(kb_explanation *explanation);

// One sentence of an explanation.
typedef struct {
    const char *kind;
    bool certain;
    float shares[2]; // of the deals, after KB_PLAYED and KB_BETTER; NAN if there is no such figure
} kb_remark;

// At least one.
int kb_remark_count(const kb_explanation *explanation);
// Writes the sentence with that index, for a verdict that has an explanation.
kb_remark kb_remark_write(const kb_verdict *verdict, int index, const kb_style *style,
                          kb_text *out);
