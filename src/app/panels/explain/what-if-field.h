/* One cell of the chosen row, to be changed: a list of categories, or an entry and a slider.
 *
 * Signal "edited" (const char *column, const char *text): as for tutti_what_if_change(). */
#pragma once

#include "engine/data/dataset.h"

#include <gtk/gtk.h>

#define TUTTI_TYPE_WHAT_IF_FIELD (tutti_what_if_field_get_type())
G_DECLARE_FINAL_TYPE(TuttiWhatIfField, tutti_what_if_field, TUTTI, WHAT_IF_FIELD, GtkBox)

/* `column` must outlive it. The slider stops at values that `rows` have. */
GtkWidget *tutti_what_if_field_new(const TuttiColumn *column, TuttiRows rows);
void tutti_what_if_field_show(TuttiWhatIfField *self, gsize row, const char *changes);
