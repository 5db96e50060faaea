#include "host/chart.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

// The image, and the edges of the plot inside it, in pixels.
enum { WIDTH = 720, HEIGHT = 440, LEFT = 72, RIGHT = 690, TOP = 52, BOTTOM = 376 };
#define TICKS 6        // about so many on an axis
#define MARGIN 0.05    // of the data's range, left free at each end
#define MAX_DOTS 60    // more points than this are drawn as a bare line
#define TITLE_BYTES 76 // a longer title is set smaller
#define INK "#1f5fa8"

typedef struct {
    double low, high; // of the values, or of their logarithms
    int from, to;     // pixels
    bool log;
} axis;

static void extend_axis(axis *a, double value) {
    value = a->log ? log10(value) : value;
    a->low = fmin(a->low, value);
    a->high = fmax(a->high, value);
}

static void add_margins(axis *a) {
    if (a->low > a->high)
        a->low = a->high = 0;
    double range = a->high - a->low, size = fmax(fabs(a->high), 1);
    double margin = (range > size * 1e-9 ? range : size) * MARGIN;
    a->low -= margin;
    a->high += margin;
}

static double pixel(const axis *a, double value) {
    value = a->log ? log10(value) : value;
    return a->from + (value - a->low) / (a->high - a->low) * (a->to - a->from);
}

static bool is_drawn(const kb_chart_point *point) {
    return isfinite(point->x) && isfinite(point->y);
}

static double bar_of(const kb_chart_point *point) {
    return isfinite(point->error) ? point->error : 0;
}

// XML allows neither control characters nor broken UTF-8, even escaped.
static void write_text(double x, double y, const char *attributes, const char *text, kb_text *out) {
    kb_text_add(out, "<text x='%.1f' y='%.1f'%s>", x, y, attributes);
    while (*text) {
        utf8proc_int32_t code;
        int length = (int)utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code);
        if (length < 0 || code < ' ' || code == 0xfffe || code == 0xffff)
            kb_text_add(out, " ");
        else if (code == '<' || code == '>' || code == '&')
            kb_text_add(out, "&#%d;", code);
        else
            kb_text_add(out, "%.*s", length, text);
        text += length < 0 ? 1 : length;
    }
    kb_text_add(out, "</text>\n");
}

// A grid line, labelled with its value unless there is a label.
static void write_tick(const axis *a, double value, const char *label, kb_text *out) {
    char number[32];
    snprintf(number, sizeof number, "%.10g", value);
    double at = pixel(a, value);
    if (a->from == LEFT) {
        kb_text_add(out, "<path d='M%.1f %dV%d' stroke='#e4e4e4'/>\n", at, TOP, BOTTOM);
        write_text(at, BOTTOM + 20, "", label ? label : number, out);
    } else {
        kb_text_add(out, "<path d='M%d %.1fH%d' stroke='#e4e4e4'/>\n", LEFT, at, RIGHT);
        write_text(LEFT - 8, at + 4, " text-anchor='end'", number, out);
    }
}

// The least of 1, 2 and 5 times a power of ten that is at least `rough`.
static double round_step(double rough) {
    double power = pow(10, floor(log10(rough)));
    return power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
}

static void write_ticks(const axis *a, kb_text *out) {
    // A logarithmic axis has ticks at powers of ten, if it is sure to hold two.
    bool powers = a->log && a->high - a->low >= 2, unlog = a->log && !powers;
    double low = unlog ? pow(10, a->low) : a->low, high = unlog ? pow(10, a->high) : a->high;
    double step = fmax(round_step((high - low) / TICKS), powers ? 1 : 0);
    for (int64_t i = (int64_t)ceil(low / step); (double)i * step <= high; i++)
        write_tick(a, powers ? pow(10, (double)i * step) : (double)i * step, NULL, out);
}

static void write_points(const kb_chart *chart, const axis *x, const axis *y, kb_text *out) {
    kb_text_add(out, "<polyline fill='none' stroke='" INK "' stroke-width='2' points='");
    for (const kb_chart_point *p = chart->points; p < chart->points + chart->count; p++)
        if (is_drawn(p))
            kb_text_add(out, "%.1f,%.1f ", pixel(x, p->x), pixel(y, p->y));
    kb_text_add(out, "'/>\n");
    for (const kb_chart_point *p = chart->points; p < chart->points + chart->count; p++) {
        if (!is_drawn(p))
            continue;
        double at = pixel(x, p->x);
        if (bar_of(p) > 0)
            kb_text_add(out,
                        "<path d='M%.1f %.1fh8m-4 0V%.1fm-4 0h8' fill='none' stroke='" INK "'/>\n",
                        at - 4, pixel(y, p->y + p->error), pixel(y, p->y - p->error));
        if (chart->count <= MAX_DOTS)
            kb_text_add(out, "<circle cx='%.1f' cy='%.1f' r='3.5' fill='" INK "'/>\n", at,
                        pixel(y, p->y));
    }
}

static void write_axes_and_titles(const kb_chart *chart, kb_text *out) {
    kb_text_add(out, "<path d='M%d %dV%dH%d' fill='none' stroke='#555'/>\n", LEFT, TOP, BOTTOM,
                RIGHT);
    char size[32];
    snprintf(size, sizeof size, " font-size='%.1f'",
             16 * fmin(1, TITLE_BYTES / (strlen(chart->title) + 1.0)));
    write_text(WIDTH / 2.0, 30, size, chart->title, out);
    write_text((LEFT + RIGHT) / 2.0, HEIGHT - 16, "", chart->x_name, out);
    write_text(-(TOP + BOTTOM) / 2.0, 20, " transform='rotate(-90)'", chart->y_name, out);
}

void kb_chart_write(const kb_chart *chart, kb_text *out) {
    axis x = {INFINITY, -INFINITY, LEFT, RIGHT, chart->log_x};
    axis y = {INFINITY, -INFINITY, BOTTOM, TOP, false};
    for (const kb_chart_point *p = chart->points; p < chart->points + chart->count; p++) {
        if (!is_drawn(p))
            continue;
        extend_axis(&x, p->x);
        extend_axis(&y, p->y - bar_of(p));
        extend_axis(&y, p->y + bar_of(p));
    }
    add_margins(&x);
    add_margins(&y);
    kb_text_add(
        out,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
        "font-family='sans-serif' font-size='13' text-anchor='middle' fill='#222'>\n"
        "<rect width='100%%' height='100%%' fill='#fff'/>\n",
        WIDTH, HEIGHT, WIDTH, HEIGHT);
    write_ticks(&y, out);
    if (chart->count > 0 && chart->points[0].label) {
        for (int i = 0; i < chart->count; i++)
            if (is_drawn(&chart->points[i]))
                write_tick(&x, chart->points[i].x, chart->points[i].label, out);
    } else {
        write_ticks(&x, out);
    }
    write_axes_and_titles(chart, out);
    write_points(chart, &x, &y, out);
    kb_text_add(out, "</svg>\n");
}
