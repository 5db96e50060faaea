#include "nn/reader.h"

bool kb_read_hand(kb_judge *judge, const kb_position *position, kb_hand_odds *odds) {
    const kb_reading *reading = judge->model->game->features->reading;
    if (!reading || !reading->describe(position, judge->sparring, &judge->reader_input))
        return false;
    kb_net_run(&judge->model->reader, &judge->reader_sums, &judge->reader_input, &judge->pass);
    for (int face = 0; face < KB_READ_FACES; face++) {
        float *own = odds->of[face];
        own[0] = 0;
        for (int copy = 1; copy <= KB_READ_COPIES; copy++)
            own[copy] = own[copy - 1] + judge->pass.outputs[kb_reader_output(face, copy)];
    }
    return true;
}
