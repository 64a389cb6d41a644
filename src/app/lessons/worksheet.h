/* The card with a lesson's table of numbers. */
#pragma once

#include "app/lessons/lesson.h"

/* Adds the card to the stage. It scrolls where the window is too low for it. */
GtkGrid *tutti_worksheet_new(TuttiLesson *frame);

/* Each returns the new cell. `style` is a CSS class, or NULL. */
gpointer tutti_worksheet_put(GtkGrid *sheet, int column, int row, gpointer widget);
GtkLabel *tutti_worksheet_write(GtkGrid *sheet, int column, int row, const char *text,
                                const char *style);

/* Shows the cells for which `is_shown` holds, and hides the others. */
void tutti_worksheet_filter(GtkGrid *sheet,
                            gboolean (*is_shown)(gpointer data, int column, int row),
                            gpointer data);
