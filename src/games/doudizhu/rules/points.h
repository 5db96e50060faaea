// What a game is worth. Each peasant settles with the landlord alone. All of this is only for a
// game that has a landlord.
#pragma once

#include "games/doudizhu/rules/state.h"

// Whether the game is over, and doubled for a spring.
KB_INLINE bool ddz_ended_in_spring(const ddz_state *s) {
    int own = s->plays[s->landlord], all = s->plays[0] + s->plays[1] + s->plays[2];
    return s->spring && s->turn == KB_NOBODY && (ddz_landlord_won(s) ? all == own : own <= 1);
}

// Of the hands that lie open only the largest factor counts.
KB_INLINE int ddz_show_factor(const ddz_state *s) {
    if (!s->may_show)
        return 1;
    return kb_max(kb_max(1, s->shown[0]), kb_max(s->shown[1], s->shown[2]));
}

// The part of the points that is the same for both peasants, before any spring.
KB_INLINE int ddz_shared_stake(const ddz_state *s) {
    return s->stake * ddz_show_factor(s) << s->bombs;
}

// The peasant's own factor, times the landlord's if that counts against him.
KB_INLINE int ddz_doubling_factor(const ddz_state *s, int peasant) {
    int own = kb_max(1, s->factor[peasant]);
    bool counts = s->doubling != DDZ_DOUBLE_REDOUBLE || own > 1;
    return counts ? own * kb_max(1, s->factor[s->landlord]) : own;
}

KB_INLINE int ddz_peasant_stake(const ddz_state *s, int peasant, int shared) {
    int points = s->doubling ? shared * ddz_doubling_factor(s, peasant) : shared;
    return s->cap ? kb_min(points, s->cap) : points;
}

// What the seat stands to win or lose as things are; at the end, what it has.
static inline int ddz_points_at_stake(const ddz_state *s, int seat) {
    int shared = ddz_shared_stake(s) << ddz_ended_in_spring(s), total = 0;
    for (int other = ddz_next(s, s->landlord); other != s->landlord; other = ddz_next(s, other))
        total += seat == other || seat == s->landlord ? ddz_peasant_stake(s, other, shared) : 0;
    return total;
}
