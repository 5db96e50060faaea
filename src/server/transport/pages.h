// The files of web/, which the build embeds in the program (cmake/pages.cmake).
#pragma once

typedef struct {
    const char *path; // such as "/index.html"; NULL ends the table
    const char *hash; // of the bytes
    const char *bytes, *end;
    const char *gzipped, *gzipped_end;
} kb_page;

extern const kb_page kb_pages[];
