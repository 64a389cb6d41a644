/* The text encodings that the import dialog offers. */
#pragma once

#include <adwaita.h>

/* Lists them in `row` and selects `encoding`, which is added if it is not among them. */
void tutti_encodings_show(AdwComboRow *row, const char *encoding);

/* The iconv name of the selected one; NULL for UTF-8. */
char *tutti_encodings_dup_selected(AdwComboRow *row);
