/* Lays its children out two to a line where there is room, else one. Hidden children leave no gap,
 * and a child alone on the last line fills it. */
#pragma once

#include <gtk/gtk.h>

#define TUTTI_TYPE_CARD_GRID (tutti_card_grid_get_type())
G_DECLARE_FINAL_TYPE(TuttiCardGrid, tutti_card_grid, TUTTI, CARD_GRID, GtkWidget)
