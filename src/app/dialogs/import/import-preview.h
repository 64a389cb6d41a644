/* Shows what a file's cells were taken to mean, or why it could not be read. */
#pragma once

#include "engine/table/table.h"

#include <adwaita.h>

#define TUTTI_TYPE_IMPORT_PREVIEW (tutti_import_preview_get_type())
G_DECLARE_FINAL_TYPE(TuttiImportPreview, tutti_import_preview, TUTTI, IMPORT_PREVIEW, AdwBin)

/* Unless it is `whole`, the table holds only the file's first rows. */
void tutti_import_preview_show_table(TuttiImportPreview *self, TuttiTable *table, gboolean whole);
void tutti_import_preview_show_problem(TuttiImportPreview *self, const char *message);
