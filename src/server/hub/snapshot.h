// A snapshot is the `room` event: all that one seat, or a spectator, may know of a room. The cards
// come only through the `state` request, which works from that seat's view.
#pragma once

#include "server/hub/state.h"

// Sends a snapshot to everyone in each marked room. Call it before replying to a message, since
// clients rely on having seen its effect by then.
void kb_send_snapshots(kb_hub *hub);
