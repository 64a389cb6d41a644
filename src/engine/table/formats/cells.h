/* How each kind of value is spelled in a grid. */
#pragma once

#include "engine/table/formats/grid.h"

#define TUTTI_SECONDS_PER_DAY 86400.0

void tutti_grid_add_number(TuttiGrid *self, TuttiPlace place, double value);

/* A number that the file spells out. What is none is taken as text. */
void tutti_grid_add_digits(TuttiGrid *self, TuttiPlace place, const char *digits, gsize length);

/* A whole number with zeros in front. */
void tutti_grid_add_padded(TuttiGrid *self, TuttiPlace place, double value, int width);

/* In seconds: since 1970, and since midnight. */
void tutti_grid_add_date(TuttiGrid *self, TuttiPlace place, double seconds);
void tutti_grid_add_time(TuttiGrid *self, TuttiPlace place, double seconds);

void tutti_grid_add_iso_date(TuttiGrid *self, TuttiPlace place, const char *text);
void tutti_grid_add_boolean(TuttiGrid *self, TuttiPlace place, gboolean value);

/* A spreadsheet's error, such as #DIV/0!. Every one counts as missing. */
void tutti_grid_add_error(TuttiGrid *self, TuttiPlace place, const char *text);

/* Text that may not be UTF-8. If it is not, the grid fails as tutti_fail_encoding() does. */
void tutti_grid_add_unchecked(TuttiGrid *self, TuttiPlace place, const char *text, gsize length);
gboolean tutti_fail_encoding(const char *name, GError **error);
