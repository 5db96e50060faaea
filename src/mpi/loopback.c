// Preloaded into mpirun by the tests and the benchmark, and no part of kibitz-mpi. Open MPI 4
// listens on every interface whatever oob_tcp_if_include says; this turns "any address" into the
// loopback.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for syscall

#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int bind(int descriptor, const struct sockaddr *address, socklen_t size) {
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    } own = {0};
    if (size > sizeof own)
        return (int)syscall(SYS_bind, descriptor, address, size);
    memcpy(&own, address, size);
    if (own.any.sa_family == AF_INET && own.v4.sin_addr.s_addr == htonl(INADDR_ANY))
        own.v4.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    if (own.any.sa_family == AF_INET6 && IN6_IS_ADDR_UNSPECIFIED(&own.v6.sin6_addr))
        own.v6.sin6_addr = in6addr_loopback;
    return (int)syscall(SYS_bind, descriptor, &own, size);
}
