/* The text encodings that the import dialog offers. */
#pragma once

#include <adwaita.h>

/* What most files that are not UTF-8 have where the user lives, or NULL. It is listed first. */
const char *tutti_encodings_get_local(void);

/* Lists them in `row` and selects `encoding`, which is added if it is not among them. */
void tutti_encodings_show(AdwComboRow *row, const char *encoding);

/* The iconv name of the selected one; NULL for UTF-8. */
char *tutti_encodings_dup_selected(AdwComboRow *row);
