// The engine's requests, answered on other threads and within the server's limits.
#pragma once

#include "server/hub/state.h"

// Queues the call's own message as a request to the engine.
bool kb_engine_job_request(kb_call *call, kb_error *error);
// Queues a request for a hint or just the card counter, from the view of the caller's seat.
bool kb_engine_job_hint(kb_call *call, bool counter_only, kb_error *error);
// Stops the client's jobs. Their answers are thrown away.
void kb_engine_jobs_cancel(kb_client *client);
