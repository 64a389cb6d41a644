/* A cell of a lesson's table. Each keystroke that leaves a number in range takes effect at once;
 * other text is marked, and put right with a word of why when the cell is left. The up and down
 * keys and the wheel step it. */
#pragma once

#include <gtk/gtk.h>

/* For numbers that are no probabilities. */
#define TUTTI_FIELD_LARGEST 1e9

/* `value` has been changed. */
typedef void (*TuttiFieldFunc)(gpointer data, double *value);

GtkWidget *tutti_number_field_new(TuttiFieldFunc changed, gpointer data);

/* Shows `value` and edits it from now on. It must outlive the field. */
void tutti_number_field_bind(GtkWidget *field, double *value, double min, double max, double step);

/* The multiple of `step` that is nearest, as a person would type it. */
double tutti_round_to_step(double value, double step);
