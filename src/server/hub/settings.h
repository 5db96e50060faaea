// What a hub is opened with: its folder, its limits, and how it reaches the sockets.
#pragma once

#include <stddef.h>

// The limits that --limits can change.
typedef struct {
    int rooms, connections;
    int rate;     // messages a second on one connection
    int analysis; // searches that run or wait
    int idle;     // seconds without a visitor, after which a room expires
    int share;    // the percentage of rooms and connections that one address may hold
} kb_server_limits;

#define KB_DEFAULT_SERVER_LIMITS                                                                   \
    {                                                                                              \
        .rooms = 20000, .connections = 4000, .rate = 30, .analysis = 16, .idle = 3 * 24 * 3600,    \
        .share = 5                                                                                 \
    }

typedef struct {
    const char *data; // the folder of the database; NULL keeps it in memory
    kb_server_limits limits;
    // Hands a message to the `peer` of a client. It must not call the hub.
    void (*send)(void *peer, const char *text, size_t length);
    // Called from any thread when kb_hub_run has work. May be NULL.
    void (*wake)(void *context);
    void *context;
} kb_hub_settings;
