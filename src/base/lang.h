// Translated messages. The English text is the key; the tables are built from po/.
#pragma once

typedef enum { KB_ENGLISH, KB_RUSSIAN, KB_CHINESE } kb_lang;

typedef struct {
    const char *english, *translated;
} kb_translation;

extern const kb_translation kb_translations_ru[], kb_translations_zh[];

// Marks a message that is translated later, where it is shown.
#define KB_TR(english) english

// The message in that language, or `english` itself if it has no translation.
__attribute__((format_arg(2))) const char *kb_tr(kb_lang lang, const char *english);
