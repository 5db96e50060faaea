// The plain program is one process. kibitz-mpi has src/mpi in place of this file.
#include "host/cluster.h"

const kb_cluster *kb_cluster_join(void) {
    return NULL;
}

bool kb_cluster_leave(bool ok, kb_error *error) {
    (void)error;
    return ok;
}
