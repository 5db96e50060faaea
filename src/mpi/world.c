// The ranks of an MPI job as a kb_cluster. MPI ends the job itself if one of its calls fails.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity
#include "host/cluster.h"

#include "base/bits.h"
#include "base/clock.h"
#include "base/threads.h"
#include "host/files.h"
#include <mpi.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

// MPI waits by spinning, which robs any thread that shares the core. Here a wait sleeps instead,
// for a share of the time that it has lasted. The main thread first spins through the usual wait
// of a training step: no other is at work then, and a virtual core that sleeps comes back slowly.
#define SPIN_SECONDS 1e-4
#define MAIN_SPIN_SECONDS 0.03
#define SLEEP_SHARE 0.03
#define LONGEST_SLEEP 0.02

typedef enum { LEAVE, MOST, BROADCAST, GATHER, SUM, CALLS } call;

static kb_cluster world;
static bool ended; // by a rank's failure, which is then in `failure`
static kb_error failure;
static int *tables; // room for four numbers for each rank
static float *received;
static size_t received_size;

static void sleep_until_done(MPI_Request request) {
    double start = kb_now();
    int is_main;
    MPI_Is_thread_main(&is_main);
    for (int done; MPI_Request_get_status(request, &done, MPI_STATUS_IGNORE), !done;) {
        double waited = kb_now() - start;
        double seconds =
            waited * SLEEP_SHARE < LONGEST_SLEEP ? waited * SLEEP_SHARE : LONGEST_SLEEP;
        if (is_main && waited < MAIN_SPIN_SECONDS)
            sched_yield(); // to another rank, if they share a core
        else if (waited > SPIN_SECONDS)
            nanosleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL);
    }
}

static void end_with_failure_of(int rank) {
    MPI_Bcast(&failure, sizeof failure, MPI_BYTE, rank, MPI_COMM_WORLD);
    if (rank > 0)
        kb_error_place(&failure, "rank %d", rank);
    ended = true;
}

// Every call begins with this all-reduce, so that all ranks notice when one has `failed` or makes
// a different call. It also finds the highest `value`.
static bool synchronise(call what, size_t size, bool failed, int *value, kb_error *error) {
    if (!ended) {
        int64_t signature = (int64_t)size * CALLS + what;
        int64_t most[] = {failed ? world.size - world.rank : 0, signature, -signature, *value};
        MPI_Request request;
        MPI_Iallreduce(MPI_IN_PLACE, most, KB_COUNT(most), MPI_INT64_T, MPI_MAX, MPI_COMM_WORLD,
                       &request);
        sleep_until_done(request);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        *value = (int)most[3];
        failure = *error;
        if (most[0] > 0) {
            end_with_failure_of(world.size - (int)most[0]);
        } else if (most[1] != -most[2]) {
            kb_fail(&failure, "the ranks disagree: all must run the same command and version");
            ended = true;
        }
    }
    if (ended)
        *error = failure;
    return !ended;
}

static bool begin(call what, size_t size, kb_error *error) {
    return synchronise(what, size, false, &(int){0}, error);
}

static bool most(int *value, kb_error *error) {
    return synchronise(MOST, 0, false, value, error);
}

static bool broadcast(void *bytes, size_t size, kb_error *error) {
    if (!begin(BROADCAST, size, error))
        return false;
    MPI_Bcast(bytes, (int)size, MPI_BYTE, 0, MPI_COMM_WORLD);
    return true;
}

// Lists the ranks' slices, and returns a type for one item, which the caller frees.
static MPI_Datatype lay_out(size_t count, size_t item_bytes, int *counts, int *starts) {
    for (int rank = 0; rank < world.size; rank++) {
        starts[rank] = (int)kb_slice_start(count, rank, world.size);
        counts[rank] = (int)kb_slice_start(count, rank + 1, world.size) - starts[rank];
    }
    MPI_Datatype item;
    MPI_Type_contiguous((int)item_bytes, MPI_BYTE, &item);
    MPI_Type_commit(&item);
    return item;
}

static bool gather(void *items, size_t count, size_t item_bytes, kb_error *error) {
    if (!begin(GATHER, count * item_bytes, error))
        return false;
    int *counts = tables, *starts = counts + world.size;
    MPI_Datatype item = lay_out(count, item_bytes, counts, starts);
    MPI_Allgatherv(MPI_IN_PLACE, 0, item, items, counts, starts, item, MPI_COMM_WORLD);
    MPI_Type_free(&item);
    return true;
}

static bool reserve_received(size_t size, kb_error *error) {
    if (size <= received_size)
        return true;
    free(received);
    received = malloc(size * sizeof *received);
    received_size = received ? size : 0;
    return received || kb_no_memory(error);
}

// MPI_Reduce_scatter sends as much, but leaves the order of adding, and so the rounding, open.
static bool sum(float *rows, size_t count, size_t width, kb_error *error) {
    size_t first = kb_slice_start(count, world.rank, world.size);
    size_t own = kb_slice_start(count, world.rank + 1, world.size) - first, length = own * width;
    if (!reserve_received(length * (size_t)(world.size - 1), error) ||
        !begin(SUM, count * width, error))
        return false;
    int *counts = tables, *starts = counts + world.size;
    int *counts_in = starts + world.size, *starts_in = counts_in + world.size;
    MPI_Datatype row = lay_out(count, width * sizeof *rows, counts, starts);
    for (int rank = 0; rank < world.size; rank++) {
        counts_in[rank] = (int)own;
        starts_in[rank] = (int)own * (rank - (rank > world.rank));
    }
    counts[world.rank] = counts_in[world.rank] = 0;
    MPI_Alltoallv(rows, counts, starts, row, received, counts_in, starts_in, row, MPI_COMM_WORLD);
    MPI_Type_free(&row);

    float *total = rows + first * width;
    for (size_t other = 0; other < (size_t)world.size - 1; other++)
        for (size_t i = 0; i < length; i++)
            total[i] += received[other * length + i];
    memset(rows, 0, first * width * sizeof *rows);
    memset(total + length, 0, (count - first - own) * width * sizeof *rows);
    return true;
}

static char *read_file(const char *path, size_t limit, size_t *size, kb_error *error) {
    char *bytes = NULL;
    *size = 0;
    if (world.rank == 0 && !(bytes = kb_read_file(path, limit, size, error)))
        return NULL;
    bool ok = broadcast(size, sizeof *size, error);
    if (ok && !bytes && !(bytes = malloc(*size + 1)))
        ok = kb_no_memory(error);
    if (ok && broadcast(bytes, *size + 1, error))
        return bytes;
    free(bytes);
    return NULL;
}

// A launcher may bind several ranks to the same cores, or none to any.
static int count_own_cores(void) {
    cpu_set_t allowed = {0};
    int lowest = 0, sharing;
    sched_getaffinity(0, sizeof allowed, &allowed);
    while (lowest < CPU_SETSIZE && !CPU_ISSET(lowest, &allowed))
        lowest++;
    MPI_Comm machine, neighbours;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_split(machine, lowest, 0, &neighbours);
    MPI_Comm_size(neighbours, &sharing);
    MPI_Comm_free(&neighbours);
    MPI_Comm_free(&machine);
    int cores = kb_max(kb_cores() / sharing, 1);
    MPI_Allreduce(MPI_IN_PLACE, &cores, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    return cores;
}

const kb_cluster *kb_cluster_join(void) {
    int level;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &level);
    world = (kb_cluster){.cores = count_own_cores(),
                         .most = most,
                         .broadcast = broadcast,
                         .gather = gather,
                         .sum = sum,
                         .read_file = read_file};
    MPI_Comm_rank(MPI_COMM_WORLD, &world.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &world.size);
    tables = calloc(4 * (size_t)world.size, sizeof *tables);
    kb_error error = {0};
    bool ok = level < MPI_THREAD_SERIALIZED ? kb_fail(&error, "this MPI does not allow threads")
                                            : tables || kb_no_memory(&error);
    synchronise(MOST, 0, !ok, &(int){0}, &error); // a failure shows at the next call
    return world.size > 1 ? &world : NULL;
}

bool kb_cluster_leave(bool ok, kb_error *error) {
    ok = synchronise(LEAVE, 0, !ok, &(int){0}, error);
    free(tables);
    free(received);
    MPI_Finalize();
    return ok;
}
