// The net files that the build embeds from nets/. WebAssembly has only their names, and its host
// fetches the one that a bot needs.
#pragma once

typedef struct {
    const char *name;        // of the file, without its ending
    const char *bytes, *end; // NULL if the file is not embedded
} kb_shipped_net;

// Ends with a NULL name.
extern const kb_shipped_net kb_shipped_nets[];
