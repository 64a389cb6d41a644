/* One column in the mapping dialog. It emits `changed` after writing an edit into the roles. */
#pragma once

#include "engine/import/roles/outputs.h"

#include <gtk/gtk.h>

#define TUTTI_TYPE_MAPPING_ROW (tutti_mapping_row_get_type())
G_DECLARE_FINAL_TYPE(TuttiMappingRow, tutti_mapping_row, TUTTI, MAPPING_ROW, GtkListBoxRow)

/* Borrows `column`. `roles` must have an entry for it. */
GtkWidget *tutti_mapping_row_new(const TuttiColumn *column, GHashTable *roles);

/* Shows the column's role again, after something else has changed it. */
void tutti_mapping_row_refresh(TuttiMappingRow *self);
