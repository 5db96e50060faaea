#include "follow/entries.h"

#include "follow/story.h"
#include <stdlib.h>

typedef enum { MEND, INSERT, DROP } change_kind;

static size_t keep_string(kb_follower *follower, const char *string) {
    size_t offset = follower->strings.length;
    kb_text_add(&follower->strings, "%s%c", string, '\0');
    return offset;
}

// An entry that has yet to be read.
static bool new_entry(kb_follower *follower, const char *line, kb_follow_entry *entry,
                      kb_error *error) {
    size_t offset = keep_string(follower, line);
    *entry = (kb_follow_entry){.line = offset, .text = offset};
    return !follower->strings.failed || kb_no_memory(error);
}

// Makes room for one more entry beside `count`.
static bool make_room(kb_follower *follower, int count, kb_error *error) {
    if (count == KB_MAX_FOLLOWED_LINES)
        return kb_refuse(error, "a game is followed for at most %d lines", KB_MAX_FOLLOWED_LINES);
    kb_follow_entries *entries = &follower->entries;
    size_t size = entries->count + 1U;
    kb_follow_entry *items = realloc(entries->items, size * sizeof *items);
    entries->items = items ? items : entries->items;
    return items || kb_no_memory(error);
}

// Takes out `removed` entries at `index`, and puts `added` there unless it is NULL.
static void splice(kb_follow_entries *entries, int index, int removed,
                   const kb_follow_entry *added) {
    kb_follow_entry *at = entries->items + index;
    size_t later = (size_t)(entries->count - index - removed);
    if (later)
        memmove(at + (added != NULL), at + removed, later * sizeof *at);
    if (added)
        *at = *added;
    entries->count += (added != NULL) - removed;
}

// Reads an entry after the first `count`, and notes in it what it means there. Unless `anyhow`,
// that must be what it meant before. On success the caller frees next->record.
static bool read_entry(kb_follower *follower, int count, kb_follow_entry *entry, bool anyhow,
                       kb_follow_state *next, kb_error *error) {
    kb_follow_question asked = kb_follow_ask_after(follower, count);
    if (entry->ask && asked.key && strcmp(entry->ask, asked.key) != 0)
        return kb_refuse(error, "it answers another question than this one: %s", asked.text);
    kb_text text = {0};
    uint64_t sense = 0;
    bool ok = kb_follow_read(follower, count, entry, next, error) &&
              kb_follow_describe(follower, count, entry, next, &text, &sense, error) &&
              (anyhow || !entry->ask || sense == entry->sense ||
               kb_refuse(error, "it would now mean: %s", kb_text_string(&text)));
    size_t offset = ok ? keep_string(follower, kb_text_string(&text)) : 0;
    ok = ok && (!follower->strings.failed || kb_no_memory(error));
    if (ok)
        *entry = (kb_follow_entry){entry->line, offset, asked.key, sense, entry->legacy};
    else
        kb_record_free(&next->record);
    kb_text_free(&text);
    return ok;
}

static bool would_read(kb_follower *follower, int count, kb_follow_entry entry, bool anyhow,
                       kb_error *error) {
    kb_follow_state next;
    if (!read_entry(follower, count, &entry, anyhow, &next, error))
        return false;
    kb_record_free(&next.record);
    return true;
}

// Makes room for one more state after `count`.
static bool grow(kb_follow_state **states, int count, kb_error *error) {
    kb_follow_state *grown = realloc(*states, (count + 1U) * sizeof *grown);
    *states = grown ? grown : *states;
    return grown || kb_no_memory(error);
}

// Puts the entry in the game. The caller sees to its place in the list.
static bool make(kb_follower *follower, kb_follow_entry *entry, bool anyhow, kb_error *error) {
    kb_follow_state next;
    int made = follower->entries.made;
    if (!grow(&follower->before, made, error) ||
        !read_entry(follower, made, entry, anyhow, &next, error))
        return false;
    follower->before[follower->entries.made++] = follower->now;
    follower->now = next;
    return true;
}

// Goes on up to entry `end`, for as long as the entries fit. The rest wait.
static void catch_up(kb_follower *follower, int end) {
    kb_follow_entries *entries = &follower->entries;
    kb_error misfit = {.lang = follower->style.lang};
    while (entries->made < end && make(follower, &entries->items[entries->made], false, &misfit))
        follower->replayed++;
    entries->waiting = entries->made < entries->count;
}

static void forget_undone(kb_follower *follower) {
    while (follower->undone_count)
        kb_record_free(&follower->undone[--follower->undone_count].record);
}

static bool add(kb_follower *follower, const char *line, bool legacy, kb_error *error) {
    kb_follow_entries *entries = &follower->entries;
    int listed = kb_follow_listed(follower), index = entries->made;
    kb_follow_entry entry;
    if (!make_room(follower, listed, error) || !new_entry(follower, line, &entry, error))
        return false;
    entry.legacy = legacy;
    if (!make(follower, &entry, true, error))
        return false;
    entries->count = listed;
    splice(entries, index, 0, &entry);
    forget_undone(follower);
    follower->change = KB_NO_CHANGE;
    return true;
}

static bool check_replayed(const kb_follower *follower, kb_error *error) {
    return follower->replayed < KB_MAX_REPLAYED_LINES ||
           kb_refuse(error, "this game has been changed too often: save it, and open that record");
}

// Undoes the last change, or makes it again.
static bool swap_entries(kb_follower *follower, kb_error *error) {
    if (!check_replayed(follower, error))
        return false;
    kb_follow_entries left = follower->entries, wanted = follower->other;
    kb_follow_rewind(follower, 0);
    follower->entries = (kb_follow_entries){.items = wanted.items, .count = wanted.count};
    follower->other = left;
    catch_up(follower, wanted.made);
    follower->entries.waiting = wanted.waiting;
    follower->change = follower->change == KB_CHANGE_MADE ? KB_CHANGE_UNDONE : KB_CHANGE_MADE;
    return true;
}

static bool shorten_record(kb_follower *follower, kb_error *error) {
    kb_follow_state shorter = {0};
    if (!grow(&follower->undone, follower->undone_count, error) ||
        !kb_follow_shorten(follower, &shorter, error)) {
        kb_record_free(&shorter.record);
        return false;
    }
    follower->undone[follower->undone_count++] = follower->now;
    follower->now = shorter;
    return true;
}

static bool undo(kb_follower *follower, kb_error *error) {
    if (follower->change == KB_CHANGE_MADE)
        return swap_entries(follower, error);
    if (follower->entries.made)
        kb_follow_rewind(follower, follower->entries.made - 1);
    else if (!shorten_record(follower, error))
        return false;
    follower->change = KB_NO_CHANGE;
    return true;
}

static bool redo(kb_follower *follower, kb_error *error) {
    kb_follow_entries *entries = &follower->entries;
    if (follower->change == KB_CHANGE_UNDONE)
        return swap_entries(follower, error);
    if (follower->undone_count) {
        kb_record_free(&follower->now.record);
        follower->now = follower->undone[--follower->undone_count];
        return true;
    }
    if (entries->made == entries->count)
        return kb_refuse(error, "there is nothing to redo");
    if ((entries->waiting && !check_replayed(follower, error)) ||
        !make(follower, &entries->items[entries->made], true, error))
        return false;
    if (entries->waiting)
        catch_up(follower, entries->count);
    follower->change = KB_NO_CHANGE;
    return true;
}

// Keeps the entries for `undo`, and splices them. `added` is known to be accepted.
static bool change_entries(kb_follower *follower, int index, int removed,
                           const kb_follow_entry *added, kb_error *error) {
    kb_follow_entries *entries = &follower->entries;
    size_t size = (size_t)entries->count * sizeof *entries->items;
    kb_follow_entry *copy = realloc(follower->other.items, size);
    if (!copy)
        return kb_no_memory(error);
    follower->other = *entries;
    follower->other.items = memcpy(copy, entries->items, size);
    follower->change = KB_CHANGE_MADE;
    forget_undone(follower);
    entries->count = kb_follow_listed(follower);
    kb_follow_rewind(follower, index);
    splice(entries, index, removed, added);
    catch_up(follower, entries->count);
    return true;
}

// `typed` is what follows the command's word.
static bool change(kb_follower *follower, change_kind kind, char *typed, kb_error *error) {
    int listed = kb_follow_listed(follower), made = follower->entries.made;
    uint64_t number = 0;
    if (!check_replayed(follower, error))
        return false;
    if (kind == DROP && !*typed && listed > made)
        return change_entries(follower, made, listed - made, NULL, error);
    if (!listed)
        return kb_refuse(error, "there are no entries yet");
    if (!kb_read_number(kb_trim_stop(kb_split(&typed, " \t")), &number) || number < 1 ||
        number > (uint64_t)listed || (kind == DROP && typed))
        return kb_refuse(error, "name an entry by its number, from 1 to %d", listed);
    int index = (int)number - 1;
    if (kind == DROP)
        return change_entries(follower, index, 1, NULL, error);
    if (!typed)
        return kb_refuse(error, "after the number, type what happened, or a dot for Enter");
    kb_follow_entry entry;
    const char *line = kb_trim(typed);
    bool dot = strcmp(line, ".") == 0 || strcmp(line, "。") == 0;
    return make_room(follower, listed - (kind == MEND), error) &&
           new_entry(follower, dot ? "" : line, &entry, error) &&
           (index > made || would_read(follower, index, entry, true, error)) &&
           change_entries(follower, index, kind == MEND, &entry, error);
}

static bool run(kb_follower *follower, char *line, bool legacy, kb_error *error) {
    static const char *const words[] = {[MEND] = "mend", [INSERT] = "insert", [DROP] = "drop"};
    for (int kind = 0; kind < KB_COUNT(words); kind++) {
        size_t length = strlen(words[kind]);
        if (strncmp(line, words[kind], length) == 0 && strchr(" \t", line[length]))
            return change(follower, (change_kind)kind, kb_trim(line + length), error);
    }
    if (strcmp(line, "redo") == 0)
        return redo(follower, error);
    return strcmp(line, "undo") == 0 ? undo(follower, error) : add(follower, line, legacy, error);
}

bool kb_follow_input(kb_follower *follower, const char *line, kb_error *error) {
    char *folded = kb_fold(line, error);
    bool ok = folded && run(follower, kb_trim(folded), false, error);
    free(folded);
    return ok;
}

bool kb_follow_set_aside(kb_follower *follower, const char *line, bool legacy, kb_error *error) {
    kb_follow_entries *entries = &follower->entries;
    kb_follow_entry entry;
    entries->count = kb_follow_listed(follower);
    if (strcmp(line, "undo") == 0) {
        entries->count -= entries->waiting;
    } else if (make_room(follower, entries->count, error) &&
               new_entry(follower, line, &entry, error)) {
        entry.legacy = legacy;
        splice(entries, entries->count, 0, &entry);
    } else {
        return false;
    }
    entries->waiting = entries->count > entries->made;
    return true;
}

bool kb_follow_restore(kb_follower *follower, const char *line, kb_error *error) {
    char *folded = kb_fold(line, error);
    if (!folded)
        return false;
    char *trimmed = kb_trim(folded);
    bool ok = (!follower->entries.waiting && run(follower, trimmed, true, error)) ||
              kb_follow_set_aside(follower, trimmed, true, error);
    free(folded);
    return ok;
}

bool kb_follow_can_undo(const kb_follower *follower) {
    return follower->change == KB_CHANGE_MADE || follower->entries.made ||
           follower->now.record.count || follower->now.earlier;
}

bool kb_follow_can_redo(kb_follower *follower) {
    const kb_follow_entries *entries = &follower->entries;
    return follower->change == KB_CHANGE_UNDONE || follower->undone_count ||
           (entries->made < entries->count &&
            would_read(follower, entries->made, entries->items[entries->made], true,
                       &(kb_error){0}));
}

bool kb_follow_check_waiting(kb_follower *follower, kb_error *error) {
    const kb_follow_entries *entries = &follower->entries;
    return would_read(follower, entries->made, entries->items[entries->made], false, error);
}
