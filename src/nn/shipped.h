// The net files that the build embeds from nets/.
#pragma once

typedef struct {
    const char *name; // of the file, without its ending
    const char *bytes, *end;
} kb_shipped_net;

// Ends with a NULL name.
extern const kb_shipped_net kb_shipped_nets[];
