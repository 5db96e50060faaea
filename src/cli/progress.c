// The progress bar.
#include "cli/cli.h"

#include <stdarg.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_WIDTH = 20, DEFAULT_COLUMNS = 80 };
static const double REDRAW_SECONDS = 0.1;

static int columns(void) {
    struct winsize size;
    bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return known ? size.ws_col : DEFAULT_COLUMNS;
}

void kb_progress_show(kb_progress *progress, double done, const char *format, ...) {
    double now = kb_now();
    if (progress->started == 0)
        progress->started = now;
    if (now - progress->drawn < REDRAW_SECONDS)
        return;
    progress->drawn = now;
    if (!isatty(STDERR_FILENO))
        return;

    done = fmin(fmax(done, 0), 1);
    char bar[BAR_WIDTH + 1] = {0}, left[32] = "", text[200], line[300];
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < (int)(done * BAR_WIDTH) ? '#' : '.';
    double spent = now - progress->started;
    if (spent > 1 && done > 0) {
        int seconds = (int)fmin(spent / done - spent, 1e8);
        snprintf(left, sizeof left, " %d:%02d left", seconds / 60, seconds % 60);
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    snprintf(line, sizeof line, "[%s] %3d%%%s  %s", bar, (int)(100 * done), left, text);
    fprintf(stderr, "\r%.*s\033[K", columns() - 1, line); // a line that wraps cannot be redrawn
}

void kb_progress_clear(kb_progress *progress) {
    if (progress->drawn > 0 && isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
    progress->drawn = 0;
}
