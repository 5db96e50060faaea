#include "server/transport/address.h"

#include "base/text.h"
#include <arpa/inet.h>
#include <string.h>

static void write_six(const struct in6_addr *six, char *address) {
    if (IN6_IS_ADDR_V4MAPPED(six))
        inet_ntop(AF_INET, six->s6_addr + 12, address, KB_ADDRESS_SIZE);
    else
        inet_ntop(AF_INET6, six, address, KB_ADDRESS_SIZE);
}

bool kb_address_read(const char *text, char *address) {
    struct in_addr four;
    struct in6_addr six;
    address[0] = '\0';
    if (inet_pton(AF_INET, text, &four) == 1)
        inet_ntop(AF_INET, &four, address, KB_ADDRESS_SIZE);
    else if (inet_pton(AF_INET6, text, &six) == 1)
        write_six(&six, address);
    return address[0];
}

void kb_address_of_peer(const struct sockaddr_storage *peer, char *address) {
    if (peer->ss_family == AF_INET6)
        write_six(&((const struct sockaddr_in6 *)peer)->sin6_addr, address);
    else
        inet_ntop(AF_INET, &((const struct sockaddr_in *)peer)->sin_addr, address, KB_ADDRESS_SIZE);
}

bool kb_address_forwarded(char *header, char *address) {
    char *comma = strrchr(header, ',');
    return kb_address_read(kb_trim(comma ? comma + 1 : header), address);
}

void kb_address_to_network(char *address) {
    struct in6_addr six;
    if (inet_pton(AF_INET6, address, &six) != 1)
        return;
    memset(six.s6_addr + 8, 0, 8);
    inet_ntop(AF_INET6, &six, address, KB_ADDRESS_SIZE);
}
