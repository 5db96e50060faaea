#include "support/nets.h"

#include "games/registry.h"
#include "nn/shipped.h"
#include "support/records.h"

kb_model shipped_model(const char *game, const char *name) {
    const kb_shipped_net *net = kb_shipped_nets;
    while (strcmp(net->name, name) != 0)
        net++;
    kb_setup setup;
    kb_tensor_file file;
    kb_model model;
    kb_error error = {0};
    assert_true(kb_setup_from_spec(game, &setup, &error));
    assert_true(kb_tensors_open(&file, net->bytes, (size_t)(net->end - net->bytes), KB_NET_FORMAT,
                                KB_PACKED_NET_VERSION, &error));
    assert_true(kb_model_read(&model, setup.game, &file, &error));
    kb_tensors_close(&file);
    return model;
}
