// The bytes of a net file or of a checkpoint. The samples are all for tic-tac-toe.
#include "bots/bot.h"
#include "check.h"
#include "train/checkpoint.h"

static const uint8_t *file_bytes;
static size_t file_size;

static char *read_input(const char *path, size_t limit, size_t *size, kb_error *error) {
    (void)path, (void)limit, (void)error;
    char *bytes = malloc(file_size + !file_size);
    REQUIRE(bytes);
    *size = file_size;
    return memcpy(bytes, file_bytes, file_size);
}

static void check_bot(const char *spec, const kb_record *record) {
    const kb_host host = {.read_file = read_input, .threads = 1};
    kb_error error = {0};
    kb_bot *bot = kb_bot_open(spec, &record->setup, &host, &error);
    if (!accepted(bot, &error))
        return;
    kb_move move;
    REQUIRE(kb_bot_choose(bot, record, 1, NULL, &move, &error));
    REQUIRE(record->setup.game->notation->check_move(&record->state, move, &(kb_style){0}, &error));
    kb_bot_close(bot);
}

// The checkpoint as it would be saved again, or NULL if it is refused.
static char *rewrite(const char *bytes, size_t *size, const kb_setup *setup) {
    kb_error error = {0};
    kb_run run = {.trainer.options = {.setup = *setup, .threads = 1}};
    char *again = NULL;
    if (accepted(kb_checkpoint_read(&run, bytes, *size, &error), &error)) {
        again = kb_checkpoint_write(&run, size, &error);
        REQUIRE(again);
    }
    kb_run_free(&run);
    return again;
}

static void check_checkpoint(const char *bytes, size_t size, const kb_setup *setup) {
    char *once = rewrite(bytes, &size, setup);
    if (!once)
        return;
    size_t size_again = size;
    char *twice = rewrite(once, &size_again, setup);
    REQUIRE(twice && size_again == size && memcmp(once, twice, size) == 0);
    free(once);
    free(twice);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    kb_record record;
    REQUIRE(kb_record_read(&record, "game: tictactoe; moves: 4, 0", &(kb_error){0}));
    file_bytes = data;
    file_size = size;
    check_bot("net:file=input", &record);
    check_bot("uct:net=input,iterations=20,memory=1", &record);
    check_checkpoint((const char *)data, size, &record.setup);
    kb_record_free(&record);
    return 0;
}
