#include "base/lang.h"

#include <string.h>

const char *kb_tr(kb_lang lang, const char *english) {
    if (lang == KB_ENGLISH || !*english)
        return english;
    const kb_translation *entry = lang == KB_RUSSIAN ? kb_translations_ru : kb_translations_zh;
    for (; entry->english; entry++)
        if (*entry->translated && strcmp(entry->english, english) == 0)
            return entry->translated;
    return english;
}
