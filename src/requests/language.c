#include "requests/language.h"

#include "base/bits.h"
#include <string.h>

static const char *const codes[] = {[KB_ENGLISH] = "en", [KB_RUSSIAN] = "ru", [KB_CHINESE] = "zh"};

bool kb_read_lang(const char *code, kb_lang *lang, kb_error *error) {
    for (int i = 0; i < KB_COUNT(codes); i++)
        if (strcmp(code, codes[i]) == 0) {
            *lang = (kb_lang)i;
            return true;
        }
    return kb_refuse(error, "\"lang\" must be \"en\", \"ru\" or \"zh\"");
}

const char *kb_lang_code(kb_lang lang) {
    return codes[lang];
}
