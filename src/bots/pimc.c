// `pimc`: alpha-beta on guesses at the hidden cards.
#include "search/solver/pimc.h"
#include "bots/kind.h"

#define DEFAULT_MS 1000
#define DEFAULT_DEALS 1000

static const kb_option options[] = {
    KB_SEARCH_OPTIONS,
    KB_BOT_OPTION(deals, KB_OPTION_INT, 1, 1000000, NULL),
    {0},
};

static bool open_pimc(kb_bot *bot, const char *spec, const kb_host *host, kb_error *error) {
    (void)spec, (void)host;
    if (bot->settings.deals < 0)
        bot->settings.deals = DEFAULT_DEALS;
    kb_setup setup = {.game = bot->game, .options = bot->options};
    size_t memory = (size_t)bot->settings.memory << 20;
    bot->own = kb_pimc_open(&setup, bot->settings.threads, memory, error);
    return bot->own != NULL;
}

static void close_pimc(kb_bot *bot) {
    kb_pimc_close(bot->own);
}

static bool advise(kb_bot *bot, const kb_question *question, kb_advice *advice, kb_error *error) {
    (void)error;
    kb_pimc_advise(bot->own, bot->settings.deals, question, advice);
    return true;
}

const kb_bot_kind kb_pimc_bot = {.name = "pimc",
                                 .options = options,
                                 .default_ms = DEFAULT_MS,
                                 .open = open_pimc,
                                 .advise = advise,
                                 .close = close_pimc};
