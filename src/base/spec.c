#include "base/spec.h"

#include "base/bits.h"
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool kb_spec_is(const char *spec, const char *name) {
    spec += strspn(spec, " \t");
    size_t length = strlen(name);
    if (strncasecmp(spec, name, length) != 0)
        return false;
    char next = spec[length + strspn(spec + length, " \t")];
    return next == ':' || next == '\0';
}

// The word at `index` in "a|b|c", or NULL.
static const char *nth_word(const char *words, int index, int *length) {
    for (; index > 0 && words; index--)
        if ((words = strchr(words, '|')))
            words++;
    if (words)
        *length = (int)strcspn(words, "|");
    return words;
}

// Also reads the American spelling of a word such as "neighbours".
static bool is_spelling(const char *typed, const char *word, int length) {
    for (int i = 0; i < length; i++) {
        if (strncasecmp(typed, word + i, 1) == 0)
            typed++;
        else if (i < 2 || strncmp(word + i - 1, "our", 3) != 0)
            return false;
    }
    return !*typed;
}

static bool read_choice(const kb_option *option, const char *typed, int *index, kb_error *error) {
    int length;
    const char *word;
    for (*index = 0; (word = nth_word(option->words, *index, &length)); ++*index)
        if (is_spelling(typed, word, length))
            return true;
    return kb_refuse(error, "%s takes %s, not \"%.40s\"", option->name, option->words, typed);
}

static bool read_int(const kb_option *option, const char *typed, int *value, kb_error *error) {
    uint64_t number;
    if (!kb_read_number(typed, &number) || number < (uint64_t)option->min ||
        number > (uint64_t)option->max)
        return kb_refuse(error, "%s takes a whole number from %d to %d, not \"%.40s\"",
                         option->name, option->min, option->max, typed);
    *value = (int)number;
    return true;
}

static bool read_real(const kb_option *option, const char *typed, double *value, kb_error *error) {
    char *end;
    *value = strtod(typed, &end);
    if (end != typed && !*end && *value >= option->min && *value <= option->max)
        return true;
    return kb_refuse(error, "%s takes a number from %d to %d, not \"%.40s\"", option->name,
                     option->min, option->max, typed);
}

static bool read_flags(const kb_option *option, char *typed, int *flags, kb_error *error) {
    *flags = 0;
    for (char *rest = *typed ? typed : NULL; rest;) {
        int index;
        if (!read_choice(option, kb_split(&rest, "+"), &index, error))
            return false;
        *flags |= 1 << index;
    }
    return true;
}

static bool read_list(const kb_option *option, char *typed, kb_option_list *list, kb_error *error) {
    *list = (kb_option_list){0};
    while (typed) {
        int item;
        if (list->count == KB_OPTION_LIST_SIZE)
            return kb_refuse(error, "%s takes at most %d numbers", option->name,
                             KB_OPTION_LIST_SIZE);
        if (!read_int(option, kb_split(&typed, "-"), &item, error))
            return false;
        list->items[list->count++] = (uint8_t)item;
    }
    return true;
}

static bool read_text(const kb_option *option, const char *typed, char *value, kb_error *error) {
    size_t length = strlen(typed);
    if (length == 0 || length >= KB_OPTION_TEXT_SIZE)
        return kb_refuse(error, "%s takes 1 to %d bytes", option->name, KB_OPTION_TEXT_SIZE - 1);
    memcpy(value, typed, length + 1);
    return true;
}

static bool read_value(const kb_option *option, char *typed, void *value, kb_error *error) {
    switch (option->kind) {
    case KB_OPTION_INT:
        return read_int(option, typed, value, error);
    case KB_OPTION_REAL:
        return read_real(option, typed, value, error);
    case KB_OPTION_CHOICE:
        return read_choice(option, typed, value, error);
    case KB_OPTION_FLAGS:
        return read_flags(option, typed, value, error);
    case KB_OPTION_LIST:
        return read_list(option, typed, value, error);
    default:
        return read_text(option, typed, value, error);
    }
}

static bool refuse_unknown(const char *name, const kb_option *table, kb_error *error) {
    if (!table->name)
        return kb_refuse(error, "unknown option \"%.40s\"; there are none", name);
    kb_text names = {0};
    for (const kb_option *option = table; option->name; option++)
        kb_text_add(&names, "%s%s", option == table ? "" : kb_tr(error->lang, ", "), option->name);
    kb_refuse(error, "unknown option \"%.40s\"; there are: %s", name, kb_text_string(&names));
    kb_text_free(&names);
    return false;
}

static bool read_pairs(char *pairs, const kb_option *table, void *values, kb_error *error) {
    uint64_t given = 0;
    while (pairs) {
        char *typed = kb_split(&pairs, ",");
        const char *name = kb_split(&typed, "=");
        if (!*name && !typed)
            continue;
        int i = 0;
        while (table[i].name && strcasecmp(table[i].name, name) != 0)
            i++;
        if (!table[i].name)
            return refuse_unknown(name, table, error);
        if (!typed)
            return kb_refuse(error, "%s needs = and a value", table[i].name);
        if (given & kb_bit(i))
            return kb_refuse(error, "%s is given twice", table[i].name);
        given |= kb_bit(i);
        if (!read_value(&table[i], kb_trim(typed), (char *)values + table[i].offset, error))
            return false;
    }
    return true;
}

bool kb_spec_read(const char *spec, const kb_option *table, void *values, kb_error *error) {
    const char *colon = strchr(spec, ':');
    if (!colon)
        return true;
    char *pairs = strdup(colon + 1);
    if (!pairs)
        return kb_no_memory(error);
    bool ok = read_pairs(pairs, table, values, error);
    free(pairs);
    return ok;
}

static void write_words(const kb_option *option, uint64_t chosen, kb_text *out) {
    for (const char *joint = ""; chosen; joint = "+") {
        int length = 0;
        const char *word = nth_word(option->words, kb_pop_lowest(&chosen), &length);
        kb_text_add(out, "%s%.*s", joint, length, word ? word : "");
    }
}

void kb_option_write(const kb_option *option, const void *value, kb_text *out) {
    const int *number = value;
    const kb_option_list *list = value;
    switch (option->kind) {
    case KB_OPTION_INT:
        kb_text_add(out, "%d", *number);
        break;
    case KB_OPTION_REAL:
        kb_text_add(out, "%.15g", *(const double *)value);
        break;
    case KB_OPTION_CHOICE:
        write_words(option, *number < 0 ? 0 : kb_bit(*number), out);
        break;
    case KB_OPTION_FLAGS:
        write_words(option, (uint64_t)*number, out);
        break;
    case KB_OPTION_LIST:
        for (int i = 0; i < list->count; i++)
            kb_text_add(out, "%s%d", i ? "-" : "", list->items[i]);
        break;
    default:
        kb_text_add(out, "%s", (const char *)value);
    }
}

static bool differs(const kb_option *option, const char *value, const char *usual) {
    if (option->kind == KB_OPTION_TEXT)
        return strcmp(value, usual) != 0;
    size_t size = option->kind == KB_OPTION_REAL   ? sizeof(double)
                  : option->kind == KB_OPTION_LIST ? sizeof(kb_option_list)
                                                   : sizeof(int);
    return memcmp(value, usual, size) != 0;
}

void kb_spec_write(const char *name, const kb_option *table, const void *values,
                   const void *defaults, kb_text *out) {
    kb_text_add(out, "%s", name);
    char joint = ':';
    for (const kb_option *option = table; option->name; option++) {
        const char *value = (const char *)values + option->offset;
        if (!differs(option, value, (const char *)defaults + option->offset))
            continue;
        kb_text_add(out, "%c%s=", joint, option->name);
        kb_option_write(option, value, out);
        joint = ',';
    }
}
