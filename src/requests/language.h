// The codes of the languages, as in a request's `lang`.
#pragma once

#include "base/error.h"

bool kb_read_lang(const char *code, kb_lang *lang, kb_error *error);
const char *kb_lang_code(kb_lang lang);
