/* A dot in the colour that a member or combiner has in every chart. */
#pragma once

#include "engine/inference/comparison.h"

#include <gtk/gtk.h>

#define TUTTI_TYPE_SWATCH (tutti_swatch_get_type())
G_DECLARE_FINAL_TYPE(TuttiSwatch, tutti_swatch, TUTTI, SWATCH, GtkWidget)

void tutti_swatch_set_entry(TuttiSwatch *self, const TuttiEntry *entry);
