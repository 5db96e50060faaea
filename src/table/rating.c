#include "table/rating.h"

#include "interface/hidden.h"
#include "interface/practice.h"
#include <math.h>

#define ELO_SCALE 173.7178   // 400 / ln 10: the lead that multiplies the odds by e
#define DRIFT 8.0            // of deviation, before each game, since people improve
#define LEAST_SHRINK 0.25    // of a variance, in one game
#define LEVEL_STEP 200       // where a game has not measured its levels
#define PUZZLE_DEVIATION 150 // since a puzzle's rating is an estimate
#define MAX_POINTS 1e5

const char *const kb_level_words[] = {"novice", "casual", "strong", "expert", NULL};

kb_rating kb_level_rating(const kb_game *game, int level) {
    const int *leads = game->practice ? game->practice->level_leads : NULL;
    return (kb_rating){KB_NEW_RATING.points + (leads ? leads[level] : LEVEL_STEP * level), 0};
}

typedef struct {
    int count;
    const kb_rated_seat *seats;
    unsigned sides[KB_MAX_SEATS];
    kb_result result;
    unsigned waited_for; // the seats that still had to play
} outcome;

typedef struct {
    int size;
    double points, variance, score; // of the mean
} side;

static double variance_of(kb_rating rating) {
    return rating.deviation > 0 ? rating.deviation * rating.deviation + DRIFT * DRIFT : 0;
}

static side side_of(const outcome *game, int seat) {
    side sum = {0};
    for (int i = 0; i < game->count; i++)
        if (game->sides[seat] >> i & 1) {
            sum.size++;
            sum.points += game->seats[i].before.points;
            sum.variance += variance_of(game->seats[i].before);
            sum.score += game->result.score[i];
        }
    double size = sum.size;
    return (side){sum.size, sum.points / size, sum.variance / (size * size), sum.score / size};
}

static bool is_draw(const outcome *game) {
    for (int i = 1; i < game->count; i++)
        if (game->result.score[i] != game->result.score[0])
            return false;
    return true;
}

static kb_rating update(const outcome *game, int seat, bool forfeits) {
    side own = side_of(game, seat);
    double variance = variance_of(game->seats[seat].before), gain = 0, information = 0;
    unsigned met = game->sides[seat];
    for (int i = 0; i < game->count; i++) {
        side other = side_of(game, i);
        // Two who both escaped being the fool have shown nothing against each other.
        if (met >> i & 1 || (own.score == other.score && !forfeits && !is_draw(game)))
            continue;
        met |= game->sides[i];
        double spread = sqrt(own.variance + other.variance + ELO_SCALE * ELO_SCALE);
        double expected = 1 / (1 + exp((other.points - own.points) / spread));
        double score = forfeits || own.score < other.score ? 0 : own.score > other.score ? 1 : 0.5;
        double slope = 1 / (own.size * spread);
        gain += variance * slope * (score - expected);
        information += variance * slope * slope * expected * (1 - expected);
    }
    return (kb_rating){game->seats[seat].before.points + gain,
                       sqrt(variance * fmax(1 - information, LEAST_SHRINK))};
}

bool kb_is_rating(kb_rating rating) {
    return fabs(rating.points) <= MAX_POINTS && rating.deviation >= 0 &&
           rating.deviation <= MAX_POINTS;
}

kb_rating kb_rate_puzzle(kb_rating person, int puzzle, bool solved) {
    const kb_rated_seat seats[] = {{.before = person}, {.before = {puzzle, PUZZLE_DEVIATION}}};
    const outcome game = {2, seats, .sides = {1, 2}, .result.score = {solved, !solved}};
    return update(&game, 0, false);
}

// Plays an unfinished game on at random, which gives a seat that is already out its result.
static void settle(const kb_record *record, outcome *game) {
    const kb_rules *rules = record->setup.game->rules;
    const kb_cards *cards = record->setup.game->cards;
    kb_state state = record->state;
    kb_rng rng = kb_rng_from(0);
    for (int seat = 0; seat < game->count; seat++) {
        uint8_t faces[KB_MAX_CARDS];
        game->sides[seat] = kb_bidding(rules, &state) ? 1U << seat : kb_side(rules, &state, seat);
        if (rules->turn(&state) != KB_NOBODY && (!cards || cards->hand(&state, seat, faces)))
            game->waited_for |= 1U << seat;
    }
    for (int turn = rules->turn(&state); turn != KB_NOBODY; turn = rules->playout(&state, &rng, 1))
        game->waited_for |= 1U << turn;
    rules->result(&state, &game->result);
}

void kb_rate_game(const kb_record *record, kb_rated_seat *seats) {
    outcome game = {.count = record->setup.options.seats, .seats = seats};
    bool over = kb_record_turn(record) == KB_NOBODY;
    settle(record, &game);
    for (int i = 0; i < game.count; i++) {
        kb_rated_seat *it = &seats[i];
        bool walked = it->conduct == KB_WALKED_OUT;
        it->rated =
            it->before.deviation > 0 && (over ? !kb_thrown_in(&game.result, game.count) : walked);
        it->after =
            it->rated ? update(&game, i, walked && (over || game.waited_for >> i & 1)) : it->before;
        if (it->conduct == KB_ASSISTED && it->after.points > it->before.points)
            it->after = it->before;
    }
}
