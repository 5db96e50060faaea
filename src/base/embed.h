// Puts a file's bytes in the program, from `name` up to `name_end`. For generated sources.
#pragma once

// The assembler includes a file at once, where a compiler needs a minute for it as an array.
#define KB_EMBED(name, path)                                                                       \
    __asm__(".pushsection .rodata\n" #name ":\n.incbin \"" path "\"\n" #name "_end:\n"             \
            ".popsection");                                                                        \
    extern const char name[] __attribute__((visibility("hidden"))), /* NOLINT(bugprone-macro-*) */ \
        name##_end[] __attribute__((visibility("hidden")))
