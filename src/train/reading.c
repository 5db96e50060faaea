#include "train/reading.h"

#define MOST_ODDS 30 // keeps the product over all the faces within a double

// The weights of the hands that can be made of some faces, by their number of cards.
typedef struct {
    double of[KB_READ_CARDS + 1];
} by_size;

// The weight of each number of a face's cards: the ways to be dealt them, times the reader's odds.
static void weigh_face(const kb_holding *holding, const kb_hand_odds *odds, int face,
                       double *weights) {
    int loose = holding->loose[face];
    double ways = 1;
    for (int dealt = 0; dealt <= loose; dealt++) {
        int held = holding->known[face] + dealt;
        weights[held] = ways * expf(fminf(fmaxf(odds->of[face][held], -MOST_ODDS), MOST_ODDS));
        ways *= (double)(loose - dealt) / (dealt + 1);
    }
}

static by_size with_face(const by_size *hands, const double *weights, int size) {
    by_size more = {0};
    for (int held = 0; held <= KB_READ_COPIES; held++)
        for (int cards = held; weights[held] > 0 && cards <= size; cards++)
            more.of[cards] += hands->of[cards - held] * weights[held];
    return more;
}

static double joined(const by_size *low, const by_size *high, int size) {
    double total = 0;
    for (int cards = 0; cards <= size; cards++)
        total += low->of[cards] * high->of[size - cards];
    return total;
}

// A slope is the chance of holding that copy, less whether it is held.
void kb_reading_slopes(const kb_holding *holding, const kb_hand_odds *odds, float *slopes) {
    double weights[KB_READ_FACES][KB_READ_COPIES + 1] = {{0}};
    by_size below[KB_READ_FACES + 1] = {{{1}}}, above = {{1}};
    int size = 0;
    for (int face = 0; face < KB_READ_FACES; face++)
        size += holding->held[face];
    for (int face = 0; face < KB_READ_FACES; face++) {
        weigh_face(holding, odds, face, weights[face]);
        below[face + 1] = with_face(&below[face], weights[face], size);
    }
    for (int face = KB_READ_FACES - 1; face >= 0; face--) {
        double weight = 0;
        for (int copy = KB_READ_COPIES; copy > 0; copy--) {
            weight += weights[face][copy] * joined(&below[face], &above, size - copy);
            slopes[kb_reader_output(face, copy)] =
                (float)(weight / below[KB_READ_FACES].of[size] - (holding->held[face] >= copy));
        }
        above = with_face(&above, weights[face], size);
    }
}
