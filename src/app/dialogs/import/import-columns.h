/* The part of Import Options that is about one column: its type, and its codes for missing values.
 * It edits the options that it is shown, and then emits “changed”. */
#pragma once

#include "engine/table/read.h"

#include <adwaita.h>

#define TUTTI_TYPE_IMPORT_COLUMNS (tutti_import_columns_get_type())
G_DECLARE_FINAL_TYPE(TuttiImportColumns, tutti_import_columns, TUTTI, IMPORT_COLUMNS, AdwBin)

/* Takes `table`, which was read with `options`. Those must outlive the widget. */
void tutti_import_columns_show(TuttiImportColumns *self, TuttiTable *table,
                               TuttiReadOptions *options);
