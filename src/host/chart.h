// A line chart as a self-contained SVG image.
#pragma once

#include "base/text.h"

typedef struct {
    double x, y;       // a point with either not finite is left out
    double error;      // a bar this far above and below; 0 or NAN for none
    const char *label; // if the first point has one, the x axis shows these in place of numbers
} kb_chart_point;

typedef struct {
    const char *title, *x_name, *y_name; // any UTF-8 text
    const kb_chart_point *points;        // joined in this order
    int count;
    bool log_x; // every x is above 0
} kb_chart;

void kb_chart_write(const kb_chart *chart, kb_text *out);
