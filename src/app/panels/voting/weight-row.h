#pragma once

#include "app/core/session.h"

#include <gtk/gtk.h>

#define TUTTI_TYPE_WEIGHT_ROW (tutti_weight_row_get_type())
G_DECLARE_FINAL_TYPE(TuttiWeightRow, tutti_weight_row, TUTTI, WEIGHT_ROW, GtkBox)

/* `session` must outlive the row. */
GtkWidget *tutti_weight_row_new(TuttiSession *session);

/* `largest` is the largest weight of any voter. */
void tutti_weight_row_show(TuttiWeightRow *self, const TuttiEntry *voter, double largest);

/* Turns the view to the rule that the sliders set. */
void tutti_weights_show_arithmetic(TuttiSession *session);
