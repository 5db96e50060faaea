// Whose connection it is: the address that its share of the server is counted by.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/socket.h>

#define KB_ADDRESS_SIZE 46 // as text

// Each writes an address in one form, in which an IPv4 address inside an IPv6 one is itself.
// False, and empty, if the text is no address.
bool kb_address_read(const char *text, char *address);
void kb_address_of_peer(const struct sockaddr_storage *peer, char *address);
// The last of an X-Forwarded-For header, which the proxy wrote. The visitor may have made up
// others.
bool kb_address_forwarded(char *header, char *address);

// Cuts an IPv6 address to its /64, since one household has all of those.
void kb_address_to_network(char *address);
